"""Quoting the shop's own policies."""

import re
import tomllib
from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from support_tools.domain import words
from support_tools.domain.results import Passage, Policy, Result
from support_tools.paths import DATA
from support_tools.tools.tool import Sentence, tool
from support_tools.tools.visit import Visit

QUOTED = 2


@tool(source="agent", step=words.READING_POLICIES)
async def look_up_policy(visit: Visit, question: Sentence) -> Result:
    """Find what the shop's policies say about shipping, returns, opening hours and the like. Ask in English, or in the
    policies' language. No passages means that nothing covers the question."""
    return Policy(passages=covering(question, visit.shop.policies))


def covering(question: str, policies: str) -> tuple[Passage, ...]:
    """A section covers a question that names its subject, or shares most of its words."""
    asked = _terms(question)
    scores = {}
    for passage, title, text in _sections(policies):
        in_title, in_all = _shared(asked, title), _shared(asked, title | text)
        if in_title or in_all * 2 > len(asked):
            scores[passage] = in_title + in_all
    best = max(scores.values(), default=0)
    return tuple(passage for passage, score in scores.items() if score == best)[:QUOTED]


@lru_cache(maxsize=4)
def _sections(policies: str) -> list[tuple[Passage, set[str], set[str]]]:
    lead, *rest = re.split(r"^#{1,6}[ \t]*(\S.*)$", policies, flags=re.MULTILINE)
    sections = [("General", lead), *zip(rest[::2], rest[1::2], strict=True)]
    return [
        (Passage(title=title.strip(), text=text.strip()), _terms(title), _terms(text))
        for title, text in sections
        if text.strip()
    ]


def _shared(asked: set[str], terms: set[str]) -> int:
    return sum(bool(process.extractOne(word, terms, scorer=fuzz.ratio, score_cutoff=85)) for word in asked)


def _terms(text: str) -> set[str]:
    filler, subjects = _vocabulary()
    said = [word for word in re.findall(r"[^\W\d_]{3,}", text.lower()) if word not in filler]
    return {subjects.get(stem, stem) for stem in map(_stem, said)}


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word)


@cache
def _vocabulary() -> tuple[frozenset[str], dict[str, str]]:
    data = tomllib.loads((DATA / "policy_words.toml").read_text(encoding="utf-8"))
    subjects = {_stem(word): subject for subject, each in data["subjects"].items() for word in each.split()}
    return frozenset(data["filler"].split()), subjects
