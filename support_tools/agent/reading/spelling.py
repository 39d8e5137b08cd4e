"""Repairs typing: a slip of one or two letters, a held key, two words run together."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, column + row / 2) for row, keys in enumerate(_KEYBOARD) for column, key in enumerate(keys)}
_SOUND_ALIKE = ("aeiouy", "csz", "ckq", "dt", "bp", "vw", "fv", "gj")
_SHORTEST, _LONG, _LONGEST = 4, 8, 24


class Speller:
    def __init__(self, words: Iterable[str], left_alone: Iterable[str]) -> None:
        """`words` are what a slip is corrected to; of two that are equally near, the earlier wins."""
        self._targets = [word for word in dict.fromkeys(words) if word.isalpha()]
        self._known = {*self._targets, *left_alone}

    def repair(self, word: str) -> list[str]:
        if word in self._known or not _SHORTEST <= len(word) <= _LONGEST:
            return [word]
        word = re.sub(r"(.)\1{2,}", r"\1", word)
        return self._near(word, 1) or self._split(word) or (len(word) >= _LONG and self._near(word, 2)) or [word]

    def _near(self, word: str, slips: int) -> list[str]:
        if word in self._known:
            return [word]
        near = process.extract(word, self._targets, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return [target for target, _, _ in near if _is_likely_slip(word, target, slips)][:1]

    def _split(self, word: str) -> list[str]:
        halves = ([word[:cut], word[cut:]] for cut in range(1, len(word) - 1))
        return next((pair for pair in halves if len(word) > _SHORTEST and self._known.issuperset(pair)), [])


def _is_likely_slip(typed: str, meant: str, slips: int) -> bool:
    """Tells "ordet" from "older": a wrong letter is a neighbouring key, or sounds like the right one."""
    if slips > 1:
        return typed[0] == meant[0] and len(meant) >= _LONG - 1
    if len(typed) != len(meant):
        return typed[0] == meant[0] or min(len(typed), len(meant)) > _SHORTEST
    wrong = [(a, b) for a, b in zip(typed, meant, strict=True) if a != b]
    return len(wrong) == 2 or len(typed) >= _LONG or _are_confused(*wrong[0])


def _are_confused(a: str, b: str) -> bool:
    if any(a in group and b in group for group in _SOUND_ALIKE):
        return True
    return a in _KEYS and b in _KEYS and all(abs(x - y) <= 1 for x, y in zip(_KEYS[a], _KEYS[b], strict=True))
