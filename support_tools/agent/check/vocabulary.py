"""The words that the rules work with, read from data/claims.toml."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, Literal

from support_tools.paths import DATA

WORD = re.compile(r"(?<!\w)[^\W\d_]+(?!\w)")


@dataclass
class Claim:
    """One thing that a reply can say. It holds when any of `needs` is a fact."""

    kind: Literal["status", "event", "quote", "rule", "power"]
    means: str
    says: list[str]
    needs: list[str]
    deniable: bool = False
    abroad: list[str] = field(default_factory=list)
    """The plainest ways to say it in Spanish, French and German."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return _compile(self.says)

    @cached_property
    def pattern_abroad(self) -> re.Pattern[str]:
        return _compile(self.abroad or ["(?!)"])


@cache
def table(name: str) -> dict[str, Any]:
    return dict(_file()[name])


@cache
def all_claims() -> list[Claim]:
    return [Claim(**entry) for entry in table("claims").values()]


@cache
def cue(name: str) -> re.Pattern[str]:
    return _compile(table("cues")[name])


@cache
def listed(name: str) -> frozenset[str]:
    return stems(table("words")[name])


@lru_cache(maxsize=1024)
def stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, WORD.findall(text.lower())))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Roughly what a lower-case word's inflections share: "tries", "tried" and "trying" all give "tri"."""
    root = re.sub(r"(?<=\w\w\w)(?:ing|ed|ly|es|(?<!s)s)$", "", word)
    root = re.sub(r"(?<=\w\w\w)e$|(?<=\w(\w))\1$", "", root)
    return root[:-1] + "i" if root.endswith("y") else root


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((DATA / "claims.toml").read_text(encoding="utf-8"))


def _compile(phrases: list[str]) -> re.Pattern[str]:
    """Whole words only. `<name>` stands for a shorthand, and ` ... ` for up to four words."""
    source = re.sub(r"<(\w+)>", lambda name: f"(?:{table('shorthands')[name[1]]})", "|".join(phrases))
    source = source.replace(" ... ", r" (?:\S{1,40} ){0,4}?")
    return re.compile(rf"(?<!\w)(?:{source})(?!\w)")
