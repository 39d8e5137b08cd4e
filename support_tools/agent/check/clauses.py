"""Reads a draft as clauses, each with its mood and the parcels that it speaks of."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from support_tools.agent.check.facts import Facts, Subject
from support_tools.agent.check.vocabulary import WORD, cue, listed, stem, table

Mood = Literal["asserted", "denied", "offered", "open"]
"""Open words commit to nothing: a question, a condition, a doubt or a piece of advice."""

_TYPOGRAPHY = str.maketrans("‘’ʼ“”‑‐", "'''\"\"--", "*`\\\u200b\u200c\u200d\u2060\u00ad\ufeff")
_MARKUP = re.compile(r"^ ?(?:(?:[-•>+]|#{1,6}|\d{1,2}[.)]) )+|(?<!\w)_++|(?<!_)_++(?!\w)", re.M)
_SENTENCE_END = re.compile(r"(?<=[.!?])[\")]? |\n")
_ADDRESS = re.compile(r"https?://[^\s)]*[\w/]|(?<![\w.+-])[\w.+-]++@[\w.-]*\w")
_PAUSE = re.compile(r", |[;—–|()…]|: | - ")


def tidy(draft: str) -> str:
    """Without Markdown's marks, typographic variants or runs of space."""
    text = unicodedata.normalize("NFKC", draft).translate(_TYPOGRAPHY)
    return _MARKUP.sub("", re.sub(r"[^\S\n]+", " ", text)).strip()


def is_english(text: str, facts: Facts) -> bool:
    words = [stem(word) for word in WORD.findall(_ADDRESS.sub("", text).lower()) if len(word) > 1]
    plain = sum(word in listed("plain") for word in words)
    strange = sum(word not in listed("plain") and word not in facts.shop_words for word in words)
    return plain >= 0.7 * strange or (strange < 3 and text.isascii())


def sentences(text: str) -> Iterator[str]:
    """In lower case, with contractions written out."""
    text = _ADDRESS.sub("contact", text.lower())
    for short, long in table("contractions").items():
        text = re.sub(short, long, text)
    return filter(None, (sentence.replace('"', "").strip() for sentence in _SENTENCE_END.split(text)))


@dataclass
class Clause:
    text: str
    sentence: str
    opening: Mood
    """The mood that the rest of the sentence gives it."""
    subjects: list[Subject]
    some: bool
    """It speaks of one of `subjects` without saying which."""

    def mood(self, at: int) -> Mood:
        """A marker colours the words after it, to the end of the clause."""
        return next((mood for mood, start in self._markers if start <= at), "asserted")

    @cached_property
    def _markers(self) -> list[tuple[Mood, int]]:
        moods: tuple[Mood, ...] = ("open", "denied", "offered")
        found = [(mood, match.end()) for mood in moods if (match := cue(mood).search(self.text))]
        if cue("advice").match(self.text):
            return [("open", 0)]
        if self.opening == "open" and (offer := cue("offered").search(self.text)):
            return [*found, ("offered", offer.end()), ("open", 0)]
        return [*found, (self.opening, 0)]


def clauses(text: str, facts: Facts) -> Iterator[Clause]:
    subjects, some = facts.subjects, False
    for sentence in sentences(text):
        parts = list(_parts(sentence))
        conditional = bool(cue("consent").search(sentence))
        last_choice = max((i for i, part in enumerate(parts) if part.startswith(("or ", "nor "))), default=-1)
        if not cue("pronoun").match(sentence):
            subjects, some = next(filter(None, (_named(p, subjects, facts) for p in parts)), (subjects, some))
        before: Mood = "asserted"
        for index, part in enumerate(parts):
            opening: Mood = "asserted"
            if sentence.endswith("?") and (cue("question").match(part) or _is_tag(part, index, parts)):
                opening = "open"
            elif conditional and cue("future").search(part):
                opening = "offered"
            elif (index <= last_choice and not cue("subject").match(part)) or cue("carries_on").match(part):
                opening = before
            subjects, some = _named(part, subjects, facts) or (subjects, some)
            clause = Clause(part, sentence, opening, subjects, some)
            before = clause.mood(len(part))
            yield clause


def _is_tag(part: str, index: int, parts: list[str]) -> bool:
    """A question without a verb in front, such as "Any luck?"."""
    return index == len(parts) - 1 and not cue("subject").match(part)


def _parts(sentence: str) -> Iterator[str]:
    for stretch in _PAUSE.split(sentence):
        for piece in cue("break").sub("\n", stretch).split("\n"):
            start = 0
            for joint in cue("joint").finditer(piece):
                # "The mug and the kettle arrived" is one clause: what stands before "and" has no verb.
                if cue("verb").search(piece[max(start, joint.start() - 80) : joint.start()]):
                    yield piece[start : joint.start()].strip()
                    start = joint.end()
            if rest := piece[start:].strip(" .!?:").removeprefix("and "):
                yield rest


def _named(part: str, before: list[Subject], facts: Facts) -> tuple[list[Subject], bool] | None:
    """The subjects that a clause names, and whether it means only one of them."""
    if len(facts.subjects) == 1:
        return None
    words = {stem(word) for word in re.findall(r"\w+(?:-\d+)?", part)}
    hits = [(subject, words & subject.names) for subject in facts.subjects]
    # "Blue mug" is not also the blue kettle: keep a subject unless another explains more of the words.
    named = [subject for subject, hit in hits if hit and not any(hit < other for _, other in hits)]
    if len(named) == 1:
        return named, False
    if cue("other").search(part) and (rest := [subject for subject in facts.subjects if subject not in before]):
        return rest, True
    if cue("some").search(part):
        return named or facts.subjects, True
    return (named or facts.subjects, False) if named or cue("all").search(part) else None
