"""What staff type into a search box, split the same way for tickets and for conversations."""

import string
from typing import NamedTuple

from support_tools.domain.text import emails_in, printable
from support_tools.domain.tickets import folded

MOST = 8


class Term(NamedTuple):
    typed: str
    word: str
    """Without case, accents and the punctuation around it."""
    address: str | None
    """If the term is an email address, which must match whole."""


def terms_in(text: str) -> list[Term]:
    return [
        Term(typed, folded(typed.strip(string.punctuation) or typed), next(iter(emails_in(typed)), None))
        for typed in printable(text).split()[:MOST]
    ]
