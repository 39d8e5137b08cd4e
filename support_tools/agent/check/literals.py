"""What is written alike in every language: links, addresses, identifiers, amounts, and traces of our machinery."""

import re
from collections.abc import Iterator
from decimal import Decimal

from support_tools.agent.check.known import Known

# These go by ASCII, so that a literal is found where it touches Chinese or Japanese text.
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)++", re.ASCII)
_LINK = re.compile(
    r"(?<![\w.@-])(?:[a-z]++://[\w.:-]*\w|(?:[a-z0-9-]{2,}+\.)+[a-z]{2,}+(?![\w@]))(?:/[\w/?=&%#.~+-]*[\w=])?", re.ASCII
)
_MACHINERY = re.compile(
    r"\b(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|[A-Z][A-Za-z]{1,40}(?:Error|Exception)|Traceback \(most recent)\b",
    re.ASCII,
)
_IDENTIFIER = re.compile(r"\bPD-[A-Z0-9]++|\b(?=[A-Z]*+\d)[A-Z0-9]{6,}+\b", re.ASCII)
_NUMBER = r"(?<![\d.,])(?:\d{1,3}(?:[ \u00a0\u202f.,']\d{3}){1,4}|\d{1,15})(?:[.,]\d\d?)?(?!\d)"
_CURRENCY = r"(?:[$€£¥₹₩]|\b(?:USD|EUR|GBP|CAD|AUD|CHF)\b)"
_AMOUNT = re.compile(
    rf"{_CURRENCY}[ \u00a0]?(?P<after>{_NUMBER})|(?P<before>{_NUMBER})[ \u00a0\u202f]?{_CURRENCY}(?! ?\d)", re.ASCII
)


def unknown(draft: str, known: Known) -> Iterator[tuple[str, str]]:
    """The kind and the text of each literal that the evidence lacks."""
    for email in _EMAIL.findall(draft):
        if not _stands_in(known.text, email.lstrip("_")):
            yield "address", email
    for link in _LINK.findall(draft):
        if not _stands_in(known.text, re.sub(r"^(https?://)?(www\.)?", "", link)):
            yield "link", link
    for trace in _MACHINERY.findall(draft):
        if trace not in known.text:
            yield "technical detail", trace
    for amount in _AMOUNT.finditer(draft):
        value = _value(amount["after"] or amount["before"])
        if value and value not in map(_value, re.findall(_NUMBER, known.text, re.ASCII)):
            yield "amount", amount[0]
    for identifier in _IDENTIFIER.findall(draft):
        if _squeezed(identifier) not in _squeezed(known.text):  # A part will do: "the parcel ending in 556021".
            yield "identifier", identifier


def _stands_in(text: str, address: str) -> bool:
    return bool(re.search(rf"(?<![a-z0-9-]){re.escape(address.lower())}(?![a-z0-9-])", text.lower()))


def _squeezed(text: str) -> str:
    return text.upper().replace(" ", "").replace("-", "")


def _value(number: str) -> Decimal:
    """Reads 1,234.50, 1.234,50 and 1 234,50."""
    whole, cents = re.fullmatch(r"(.*?)(?:[.,](\d\d?))?", number).groups("0")  # type: ignore[union-attr]
    return Decimal(re.sub(r"\D", "", whole) + "." + cents)
