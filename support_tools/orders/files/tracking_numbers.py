"""The parcels that one cell names. A note must never pass for a number, because a parcel makes its order shipped."""

import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from support_tools.domain.records import Shipment, shipment
from support_tools.orders.files.cells import BadCell, bare_code, says_nothing
from support_tools.tracking import carriers

_LINK = re.compile(r"(?:https?://|www\.)[^\s,;|]+", re.IGNORECASE)
_BETWEEN_LONG_NUMBERS = re.compile(r"(?<=\w{10})[ /](?=\w{10})")
_AFTER_A_NAME = re.compile(r"([A-Za-z][A-Za-z .]+)[: ][ -]*(.*\d.*)")
_NUMBER = re.compile(r"(?=.*\d)[A-Z0-9_./-]{4,64}")
_IN_GROUPS = re.compile(r"(?=(\D*\d){8})[A-Z0-9 ]+")
"""A label prints a long number in short groups."""
_WORD_OR_DATE = re.compile(r"(^| )[A-Z]{4,} | [A-Z]{4,}$|\w{7} [A-Z]{3}\b|^(\d{4}|\d\d?)([./-])\d\d?\3(\d{4}|\d\d?)$")


@lru_cache(16)
def shipments(text: str) -> list[Shipment]:
    """A cell may hold numbers, a carrier's name before them, and links. A link that shows no number is left out."""
    if not text.isalnum() and (links := _LINK.findall(text)):
        return [*shipments(_LINK.sub("", text).strip(" ,;|")), *filter(None, map(_linked, links))]
    code = bare_code(text.replace("\n", ";"))
    if len(code) < 5 and says_nothing(code):
        return []
    found, carrier = [], None
    for part in filter(None, map(str.strip, re.split(r"[,;|]| / ", code))):
        if (named := _AFTER_A_NAME.fullmatch(part)) and carriers.known(named[1]):
            carrier, part = _carrier_and_number(named[1], named[2])
        found += [Shipment(_number(each), carrier) for each in _BETWEEN_LONG_NUMBERS.split(part.upper())]
    return found


def _number(text: str) -> str:
    number = text.replace(" ", "")
    if not _NUMBER.fullmatch(number) or _WORD_OR_DATE.search(text) or (" " in text and not _IN_GROUPS.fullmatch(text)):
        raise BadCell("is not a tracking number. Give the number alone, or leave the cell empty")
    return number


def _carrier_and_number(letters: str, rest: str) -> tuple[str, str]:
    """In "Royal Mail AB 1234 5678 9GB" the two letters belong to the number."""
    name, _, last = letters.strip().rpartition(" ")
    return (name, f"{last} {rest}") if name and len(last) <= 3 and last.isupper() else (letters.strip(), rest)


def _linked(link: str) -> Shipment | None:
    with suppress(ValueError):
        address = urlsplit(link if "//" in link else f"https://{link}")
        parts = re.split(r"[/?&=#]", unquote(f"{address.path}?{address.query}#{address.fragment}").upper())
        found = {part for part in parts if re.fullmatch(r"(?=(.*?\d){7})[A-Z0-9]{9,40}", part)}
        carrier = next(filter(None, map(carriers.known, (address.hostname or "").split("."))), None)
        if len(found) == 1:
            return shipment(found.pop(), carrier and carrier.name, address.geturl())
    return None
