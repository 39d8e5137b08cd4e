"""Finds the sentences of the shop's policies that answer a question."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from support_tools.agent.reading.classifier import classifier
from support_tools.agent.reading.encoder import Encoder, Vector
from support_tools.agent.reading.features import n_grams
from support_tools.domain.results import Passage, Policy

FITS, MAY_FIT = 0.45, 0.3
"""A sentence that scores between the two is quoted as the closest that we have."""
NAMES_A_SECTION = 0.55
AS_GOOD = 0.12
"""Sentences of the same section that score this close to the best are quoted with it."""
LONGEST_QUOTE = 450
MOST_SENTENCES = 400
ANY_QUESTION = "Can I order this from your online shop?"
"""What a question shares with this one, it shares with every policy, so that part counts for less."""

_HEADING = re.compile(r"^#{1,6}[ \t]*(\S.*)$", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[^a-z\d])|\s*\n\s*")
_JOINT = re.compile(r"[,&]|\b(?:and|y|et|und)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Meaning:
    """Three views of a text. Words and subjects serve where the encoder can't: in other languages, and without it."""

    vector: Vector | None
    grams: set[str]
    subjects: Vector
    """The chance of each subject that the examples name, such as opening hours."""

    def likeness(self, other: "_Meaning") -> float:
        words = len(self.grams & other.grams) / math.sqrt(len(self.grams) * len(other.grams) or 1)
        subjects = float(self.subjects @ other.subjects)
        roughly = 1.125 * words + 0.75 * subjects
        if self.vector is None or other.vector is None:
            return roughly
        return max(float(self.vector @ other.vector) + 0.2 * subjects, 0.64 * roughly)


class Policies:
    """One text of policies, made ready for questions."""

    def __init__(self, text: str, encoder: Encoder | None, reads_with: Encoder | None) -> None:
        """`reads_with` is the encoder too, if the classifier was trained on it."""
        self._encoder, self._reads_with = encoder, reads_with
        self._subjects = [heading for heading in classifier().headings if heading.startswith("policy: ")]
        self._anything = encoder.encode(ANY_QUESTION) if encoder else None
        self._sentences = list(_sentences(text))[:MOST_SENTENCES]
        self._meanings = [self._meaning(f"{each.title}: {each.text}") for each in self._sentences]
        self._titles = {title: self._meaning(title) for title in {each.title for each in self._sentences} if title}

    def search(self, question: str) -> Policy:
        parts = [part for part in _JOINT.split(question) if part.strip()][:4]
        if len(parts) > 1 and len(named := set(map(self._section_named, parts)) - {None}) > 1:
            return Policy(passages=tuple(self._quote(title) for title in self._in_order() if title in named))

        asked = self._asked(question)
        scores = [asked.likeness(meaning) for meaning in self._meanings]
        best = max(scores, default=0)
        if best < MAY_FIT:
            return Policy(passages=())
        title = self._sentences[scores.index(best)].title
        is_general = title in self._titles and asked.likeness(self._titles[title]) > best - AS_GOOD
        fitting = None if is_general else {n for n, score in enumerate(scores) if score > best - AS_GOOD}
        return Policy(passages=(self._quote(title, fitting),), certain=best >= FITS)

    def _section_named(self, words: str) -> str | None:
        asked = self._asked(words)
        scores = {title: asked.likeness(meaning) for title, meaning in self._titles.items()}
        return max(scores, key=scores.__getitem__) if max(scores.values(), default=0) >= NAMES_A_SECTION else None

    def _in_order(self) -> list[str]:
        return list(dict.fromkeys(each.title for each in self._sentences))

    def _quote(self, title: str, among: set[int] | None = None) -> Passage:
        """Whole sentences of a section, as many as make a short answer."""
        quote = ""
        for n, each in enumerate(self._sentences):
            if each.title == title and (among is None or n in among):
                if quote and len(quote) + len(each.text) > LONGEST_QUOTE:
                    break
                quote = f"{quote} {each.text}".strip()
        return Passage(title=title, text=quote)

    def _asked(self, question: str) -> _Meaning:
        """A question's subject is named in English, which the encoder reads. It sharpens the question, or stands in."""
        meaning = self._meaning(question)
        if not self._encoder or meaning.vector is None or self._anything is None:
            return meaning
        vector = meaning.vector if classifier().guess(question, None).languages["en"] > 0.2 else 0 * meaning.vector
        if (chance := meaning.subjects.max()) > 0.5:
            subject = self._subjects[meaning.subjects.argmax()].removeprefix("policy: ")
            vector = vector + 0.5 * chance * self._encoder.encode(subject)
        vector = vector / (np.linalg.norm(vector) or 1)
        return replace(meaning, vector=vector - self._anything * np.float32(vector @ self._anything / 2))

    def _meaning(self, text: str) -> _Meaning:
        chances = classifier().guess(text, self._reads_with).headings
        subjects = np.array([chances[subject] for subject in self._subjects], np.float32)
        subjects /= subjects.sum() + chances["policy"] + 0.05
        grams = {gram for gram in n_grams(text) if len(gram) == 5}
        return _Meaning(self._encoder.encode(text) if self._encoder else None, grams, subjects)


def _sentences(policies: str) -> Iterator[Passage]:
    """Each with the title of its section. What stands before the first heading has none."""
    lead, *rest = _HEADING.split(policies)
    for title, text in [("", lead), *zip(rest[::2], rest[1::2], strict=True)]:
        for sentence in _SENTENCE_END.split(text.strip()):
            if re.search(r"\w", sentence):
                yield Passage(title=title.strip(), text=sentence.lstrip("-*• "))
