"""What the classifier sees of a sentence. Training and reading both come through here."""

import re
import unicodedata
from itertools import pairwise

LONGEST = 300
"""Characters of a sentence that are read."""

_EMAIL = re.compile(r"(?<![^\s,;(<])[^\s,;(<@]*@[^\s,;]*")
_NUMBER = re.compile(r"(?<![\w#-])#?(?=[a-z_-]*+\d[\w/-]{2})[a-z\d_/-]+", re.IGNORECASE)
_WORD = re.compile(r"\w+|[^\w\s.,;:!\"()-]")


def masked(sentence: str) -> str:
    """With every email address and every number alike, since which one it is says nothing of the meaning."""
    return _NUMBER.sub("000", _EMAIL.sub("@", sentence[:LONGEST])).lower().strip()


def n_grams(sentence: str) -> set[str]:
    """Runs of two to five letters, which survive typos, and pairs of words, which hold a "not" to its verb."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", masked(sentence)) if not unicodedata.combining(c))
    words = _WORD.findall(re.sub(r"['’`]", "", bare))
    padded = [f" {word} " for word in words]
    letters = {word[at : at + n] for word in padded for n in (2, 3, 4, 5) for at in range(len(word) - n + 1)}
    return letters | set(padded) | {f"{one}+{other}" for one, other in pairwise(["^", *words, "$"])}
