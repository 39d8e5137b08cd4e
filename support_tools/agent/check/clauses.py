"""Reads a draft as clauses, each with its mood and the parcels that it speaks of."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal

from support_tools.agent.check.facts import Facts, Subject
from support_tools.agent.check.vocabulary import WORD, cue, listed, stem, stems, table

Mood = Literal["asserted", "denied", "offered", "open"]
"""Open words commit to nothing: a question, a condition, a doubt or a piece of advice."""

_TYPOGRAPHY = str.maketrans("‘’ʼ“”‑‐", "'''\"\"--", "*`\\\u200b\u200c\u200d\u2060\u00ad\ufeff")
_MARKUP = re.compile(r"^ ?(?:(?:[-•>+]|#{1,6}|\d{1,2}[.)]) )+|(?<!\w)_++|(?<!_)_++(?!\w)", re.M)
_SENTENCE_END = re.compile(r"(?<=[.!?])[\")]? |\n")
_ADDRESS = re.compile(r"https?://[^\s)]*[\w/]|(?<![\w.+-])[\w.+-]++@[\w.-]*\w")
_ASIDE = re.compile(r"\(([^()]{1,60})\)")
_PAUSE = re.compile(r", |[;—–|()…]|: | - ")


def tidy(draft: str) -> str:
    """Without Markdown's marks, typographic variants or runs of space."""
    text = unicodedata.normalize("NFKC", draft).translate(_TYPOGRAPHY)
    return _MARKUP.sub("", re.sub(r"[^\S\n]+", " ", text)).strip()


def is_english(text: str, facts: Facts) -> bool:
    """Leans towards yes, since the rules for English are the stricter ones."""
    words = [stem(word) for word in WORD.findall(" ".join(sentences(_ADDRESS.sub("", text)))) if len(word) > 1]
    plain = sum(word in listed("plain") for word in words)
    strange = sum(word not in listed("plain") and word not in facts.shop_words for word in words)
    telltale = not listed("english").isdisjoint(set(words) - stems(facts.general))
    return plain >= (0.25 if telltale else 0.7) * strange or (strange < 3 and text.isascii())


@lru_cache(maxsize=64)
def sentences(text: str) -> tuple[str, ...]:
    """In lower case, with contractions written out."""
    text = _ADDRESS.sub("contact", text.lower())
    for short, long in table("contractions").items():
        text = re.sub(short, long, text)
    return tuple(filter(None, (sentence.replace('"', "").strip() for sentence in _SENTENCE_END.split(text))))


@dataclass
class Clause:
    text: str
    """With "item" for the name of anything ordered."""
    opening: Mood
    """The mood that the rest of the sentence gives it."""
    subjects: list[Subject]
    some: bool
    """It speaks of one of `subjects` without saying which."""
    dated: bool
    """It is told as news of an earlier time."""
    ours: bool
    """Its sentence is word for word one that the shop or our own code wrote."""

    def mood(self, at: int) -> Mood:
        """A marker colours the words after it, to the end of the clause."""
        return next(mood for mood, start in self._markers if start <= at)

    @cached_property
    def _markers(self) -> list[tuple[Mood, int]]:
        if cue("advice").match(self.text):
            return [("open", 0)]
        moods: tuple[Mood, ...] = ("open", "denied", "offered")
        found = [(mood, match.end()) for mood in moods if (match := cue(mood).search(self.text))]
        # In "a neighbour may have it", the doubt covers its own subject too.
        if (modal := cue("modal").search(self.text)) and not cue("verb").search(self.text, 0, modal.start()):
            found.insert(0, ("open", 0))
        return [*found, (self.opening, 0)]


def clauses(text: str, facts: Facts) -> Iterator[Clause]:
    ours = {subject: set(sentences(subject.told)) for subject in facts.subjects}
    policy = set(sentences(facts.policy))
    subjects, some, dated_above, suggesting = facts.subjects, False, False, False
    for sentence in sentences(text):
        parts = list(_parts(sentence))
        conditional = bool(cue("consent").search(sentence))
        dated = bool(cue("dates_sentence").search(sentence))
        last_choice = max((n for n, part in enumerate(parts) if cue("choice").search(part)), default=-1)
        if not cue("pronoun").match(sentence):
            subjects, some = next(filter(None, (_named(p, subjects, facts) for p in parts)), (subjects, some))
        before: Mood = "asserted"
        for index, part in enumerate(parts):
            opening: Mood = "asserted"
            bare = not cue("subject").match(part)
            asked = sentence.endswith("?") and (cue("question").match(part) or (bare and index == len(parts) - 1))
            # "Places to look:" makes advice of the list after it, up to the next verb or full stop.
            suggesting = suggesting and not cue("verb").search(part)
            if asked or suggesting:
                opening = "open"
            elif conditional and cue("future").search(part):
                opening = "offered"
            elif (bare and index <= last_choice) or cue("carries_on").match(part):
                opening = before
            subjects, some = _named(part, subjects, facts) or (subjects, some)
            dated = dated or bool(cue("dated").search(part))
            dated_above = dated_above or dated
            past = cue("past").search(part) or (dated_above and not cue("present").search(part))
            old = bool(dated or past) and not cue("now").search(part)
            repeated = sentence in policy or any(sentence in ours[subject] for subject in subjects)
            clause = Clause(_masked(part, facts), opening, subjects, some, old, repeated)
            before = clause.mood(len(clause.text))
            suggesting = suggesting or bool(cue("suggests").search(part))
            yield clause
        suggesting = suggesting and not sentence.endswith((".", "!", "?"))


def _masked(part: str, facts: Facts) -> str:
    """A name such as "lost key finder" makes no claim."""
    words: list[str] = []
    for named, group in groupby(part.split(), lambda word: frozenset() < stems(word) <= facts.item_words):
        run = " ".join(group)
        words.append("item" if named and stems(run) - listed("plain") else run)
    return " ".join(words)


def _parts(sentence: str) -> Iterator[str]:
    sentence = _ASIDE.sub(
        lambda aside: aside[0] if cue("verb").search(aside[1]) else aside[1].replace(",", ""), sentence
    )
    for stretch in _PAUSE.split(cue("cause").sub(r";\g<0>", sentence)):
        for piece in cue("break").split(stretch):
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
