"""What is written alike in every language: links, addresses, identifiers, amounts, and traces of our machinery."""

import re
from collections.abc import Iterator

from support_tools.agent.check.known import NUMBER, Known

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
_CURRENCY = r"(?:[$€£¥₹₩]|\b(?:USD|EUR|GBP|CAD|AUD|CHF)\b)"
_AMOUNT = re.compile(
    rf"{_CURRENCY}[ \u00a0]?(?P<after>{NUMBER})|(?P<before>{NUMBER})[ \u00a0\u202f]?{_CURRENCY}(?! ?\d)", re.ASCII
)


def unknown(draft: str, known: Known) -> Iterator[tuple[str, str]]:
    """The kind and the text of each literal that the evidence lacks."""
    for email in _EMAIL.findall(draft):
        if not known.has_address(email.lstrip("_")):  # Markdown's emphasis.
            yield "address", email
    for link in _LINK.findall(draft):
        if not known.has_address(re.sub(r"^(https?://)?(www\.)?", "", link)):
            yield "link", link
    for trace in _MACHINERY.findall(draft):
        if trace not in known.text:
            yield "technical detail", trace
    for amount in _AMOUNT.finditer(draft):
        if not known.has_number(amount["after"] or amount["before"]):
            yield "amount", amount[0]
    for identifier in _IDENTIFIER.findall(draft):
        if not known.has_identifier(identifier):
            yield "identifier", identifier
