"""Loads the words and rules under data/, and tags a message's words with the concepts that they stand for."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from support_tools.agent.reading.patterns import ANY_WORD, Rule, Sentence, parse_rule
from support_tools.agent.reading.spelling import Speller
from support_tools.domain.reading import Cue, Topic
from support_tools.paths import DATA

_TOKEN = re.compile(r"<[a-z]+>|[^\W\d_]+|\d+|[.,;:!?\n]+|[👍👎]")
_UNSPOKEN = re.compile(r"['’‘`\u0300-\u036f]")
_LONGEST_PHRASE = 5


class Vocabulary:
    def __init__(self, words: dict[str, Any], topics: dict[str, Any], cues: dict[Any, str]) -> None:
        self.topics: list[tuple[Topic, list[Rule]]] = [(t["topic"], _rules(t["rules"])) for t in topics["topics"]]
        self.cues: dict[Cue, list[Rule]] = {cue: _rules(rules) for cue, rules in cues.items()}
        self.street_address = _rules(topics["street_address"])
        self._not_meant = _rules(topics["not_meant"])
        self._fillers = set(_entries(words["fillers"]))
        self._short = {short: full.split() for full, shorts in words["short"].items() for short in _entries(shorts)}
        self.concepts: defaultdict[str, set[str]] = defaultdict(set)
        """The concepts of each word or phrase."""
        for concept, entries in words["concepts"].items():
            for entry in _entries(entries):
                self.concepts[entry].add(concept)
        rules = [
            *self._not_meant,
            *(r for _, rs in self.topics for r in rs),
            *(r for rs in self.cues.values() for r in rs),
        ]
        self.tags_in_rules = sorted({tag for rule in rules for steps, _ in rule for step in steps for tag in step.tags})
        known = [*" ".join(self.concepts).split(), *filter(str.islower, self.tags_in_rules), *sorted(self._fillers)]
        self._speller = Speller([*known, *self._short], left_alone=words["ordinary"].split())

    def tag(self, text: str) -> Sentence:
        tagged = [{"^", "BREAK"}, *map(self._tags, self._phrases(self._words(text))), {"$", "BREAK"}]
        return Sentence.of(tagged).without(self._not_meant)

    def _words(self, text: str) -> list[str]:
        plain = _UNSPOKEN.sub("", unicodedata.normalize("NFD", text.replace("&", " and ").casefold()))
        tokens = _TOKEN.findall(plain)
        repaired = (word for token in tokens for word in (self._speller.repair(token) if token.isalpha() else [token]))
        words = ("." if word[0] in ".,;:!?\n" else full for word in repaired for full in self._short.get(word, [word]))
        return " ".join(word for word in words if word not in self._fillers).strip(". ").split()

    def _phrases(self, words: list[str]) -> Iterator[str]:
        """The longest known phrase hides the words in it: "email address" is no address."""
        start = 0
        while start < len(words):
            ends = range(min(start + _LONGEST_PHRASE, len(words)), start + 1, -1)
            end = next((end for end in ends if " ".join(words[start:end]) in self.concepts), start + 1)
            yield " ".join(words[start:end])
            start = end

    def _tags(self, phrase: str) -> set[str]:
        if phrase == ".":
            return {"BREAK"}
        if phrase.isdigit():
            return {ANY_WORD, "DIGITS"}
        return {ANY_WORD, phrase.replace(" ", "-"), *self.concepts.get(phrase, ())}


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary(
        *(tomllib.loads((DATA / f"{name}.toml").read_text("utf-8")) for name in ("words", "topics", "cues"))
    )


def _rules(lines: str) -> list[Rule]:
    return [parse_rule(line) for line in map(str.strip, lines.splitlines()) if line and not line.startswith("#")]


def _entries(entries: str) -> Iterator[str]:
    """Entries are separated by spaces. Hyphens join a phrase, and "+" stands for the regular endings."""
    for entry in entries.split():
        stem, inflected, rest = entry.replace("-", " ").partition("+")
        yield stem + rest
        if inflected:
            yield from (form + rest for form in _inflections(stem))


def _inflections(stem: str) -> list[str]:
    if re.search("[^aeiou]y$", stem):
        return [stem[:-1] + "ies", stem[:-1] + "ied", stem + "ing"]
    root = stem.removesuffix("e")
    return [stem + ("es" if stem.endswith(("s", "ch", "sh", "x")) else "s"), root + "ed", root + "ing"]
