"""The small language of the rules in the vocabulary files. docs/understanding.md describes it.

A set of places in a sentence is one integer, a bit for each word, so a step of a pattern is an AND and a shift.
Nothing backtracks and nothing needs compiling.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

ANY_WORD = "_"
"""The tag of every word, but not of punctuation, so that a gap stays within its clause."""
_GAP = f" {ANY_WORD}? {ANY_WORD}? {ANY_WORD}? {ANY_WORD}? "


class Step(NamedTuple):
    tags: tuple[str, ...]
    optional: bool
    repeats: bool


class Pattern(NamedTuple):
    steps: tuple[Step, ...]
    wanted: bool


Rule = tuple[Pattern, ...]


def parse_rule(rule: str) -> Rule:
    parts = (part.strip() for part in rule.replace(" .. ", _GAP).split("&"))
    return tuple(Pattern(tuple(map(_step, part.lstrip("!").split())), not part.startswith("!")) for part in parts)


@cache
def _step(step: str) -> Step:
    return Step(tuple(step.rstrip("?*").split("|")), optional=step.endswith(("?", "*")), repeats=step.endswith("*"))


@dataclass(frozen=True)
class Sentence:
    places: Mapping[str, int]
    """For each tag (a word or a concept), where it stands."""

    @classmethod
    def of(cls, tagged_words: Iterable[Iterable[str]]) -> Self:
        places: dict[str, int] = {}
        for place, tags in enumerate(tagged_words):
            for tag in tags:
                places[tag] = places.get(tag, 0) | 1 << place
        return cls(places)

    def fits(self, rules: Iterable[Rule]) -> bool:
        return any(map(self._ends_of_rule, rules))

    def noting(self, finding: str) -> "Sentence":
        """The same sentence, in which rules also find `<finding>`."""
        return Sentence({**self.places, f"<{finding}>": 1})

    def without(self, rules: Iterable[Rule]) -> "Sentence":
        """The same sentence, with no meaning left in the last word of each match."""
        ends = 0
        for rule in rules:
            ends |= self._ends_of_rule(rule)
        return Sentence({tag: at if tag == ANY_WORD else at & ~(ends >> 1) for tag, at in self.places.items()})

    def _ends_of_rule(self, rule: Rule) -> int:
        """The places just after each match of the rule's first pattern, provided that the other patterns agree."""
        ends = self._ends(rule[0].steps)
        return ends if ends and all(bool(self._ends(steps)) == wanted for steps, wanted in rule[1:]) else 0

    def _ends(self, steps: tuple[Step, ...]) -> int:
        reached = -1  # Every bit: a match may start anywhere.
        for tags, optional, repeats in steps:
            here = 0
            for tag in tags:
                here |= self.places.get(tag, 0)
            after = (reached & here) << 1
            while repeats and (further := (after & here) << 1 & ~after):
                after |= further
            reached = reached | after if optional else after
            if not reached:
                break
        return reached
