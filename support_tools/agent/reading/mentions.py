"""Finds order numbers, an email, a postcode and an emailed code.

A false order number counts as a wrong proof, so whatever else digits can be is struck out first, and a number that
nothing introduces is taken only where it could be nothing else.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from support_tools.agent.reading import shapes
from support_tools.agent.reading.shapes import PADDING, STRUCK_DIGIT, TAKEN_NUMBER, TAKEN_PROOF
from support_tools.domain.reading import Expecting

_AS_WORDS = str.maketrans({TAKEN_NUMBER: " <number> ", TAKEN_PROOF: " <proof> ", PADDING: "", STRUCK_DIGIT: "0"})
_BLANK = re.compile(rf"[\s<>{TAKEN_NUMBER}-{STRUCK_DIGIT}]+")

Found = dict[int, str]
"""Mentions by their place in the message."""


@dataclass(frozen=True)
class Mentions:
    text: str
    """The message, with `<number>` for each order number and `<proof>` for an email, postcode or code."""
    numbers: tuple[str, ...]
    email: str | None
    postcode: str | None
    code: str | None


class _Page:
    """A message from which mentions are taken. A mark as long as each one replaces it, so places never shift."""

    def __init__(self, message: str) -> None:
        self.text = self._typed = _BLANK.sub(" ", message.strip().replace("\n", ", "))

    def take(self, shape: re.Pattern[str], mark: str, when: Callable[[re.Match[str]], bool] = bool) -> Found:
        """Marks each match, and returns those that the shopper did not take back ("not 4521")."""
        found = {}
        for match in filter(when, shape.finditer(self.text)):
            start, end = match.span(match.lastindex or 0)
            self.text = self.text[:start] + mark.ljust(end - start, PADDING) + self.text[end:]
            if not self.stands_by(start, end, shapes.BEFORE_A_MISTAKE, shapes.AFTER_A_MISTAKE):
                found[start] = self._typed[start:end]
        return found

    def strike(self, shape: re.Pattern[str]) -> None:
        self.text = shape.sub(lambda match: re.sub(r"\d", STRUCK_DIGIT, match[0]), self.text)

    def stands_by(self, start: int, end: int, before: re.Pattern[str], after: re.Pattern[str]) -> bool:
        return bool(before.search(self._typed, max(0, start - 30), start) or after.match(self._typed, end))

    def is_only(self, shape: re.Pattern[str]) -> bool:
        return STRUCK_DIGIT not in self.text and not shapes.SMALL_TALK.sub("", shape.sub("", self.text))


def find_mentions(message: str, expecting: Expecting | None) -> Mentions:
    page = _Page(message)
    emails = page.take(shapes.EMAIL, TAKEN_PROOF)
    page.strike(shapes.LINK)
    postcodes = page.take(shapes.NAMED_POSTCODE, TAKEN_PROOF)
    page.strike(shapes.NAMED_OTHERWISE)
    codes = page.take(shapes.ANY_CODE if expecting == "code" else shapes.NAMED_CODE, TAKEN_PROOF)
    page.strike(shapes.MEASURE)
    if expecting == "address":  # Here a bare "#4" is a flat.
        numbers = page.take(shapes.INTRODUCED, TAKEN_NUMBER, lambda match: not match[0].startswith("#"))
    else:
        if not emails:
            postcodes |= page.take(shapes.NUMBER_THEN_POSTCODE, TAKEN_PROOF, _is_no_second_order)
        numbers = page.take(shapes.INTRODUCED, TAKEN_NUMBER)
        page.strike(shapes.HOUSE)
        postcodes |= page.take(shapes.SHAPED_POSTCODE, TAKEN_PROOF)
        if expecting == "proof" and not (emails or postcodes) and page.is_only(shapes.ANY_POSTCODE):
            postcodes = page.take(shapes.ANY_POSTCODE, TAKEN_PROOF)
        numbers |= _unintroduced(page, expecting, with_proof=bool(emails or postcodes))
        while listed := page.take(shapes.LISTED, TAKEN_NUMBER):
            numbers |= listed
    return Mentions(
        text=page.text.translate(_AS_WORDS),
        numbers=tuple(dict.fromkeys(numbers[place].upper() for place in sorted(numbers))),
        email=_last(emails).lower() or None,
        postcode=_last(postcodes).upper() or None,
        code=re.sub(r"\D", "", _last(codes)) or None,
    )


def _unintroduced(page: _Page, expecting: Expecting | None, *, with_proof: bool) -> Found:
    """Numbers with no "order" or "#" before them."""
    if expecting == "number" and page.is_only(shapes.DIGITS):
        return page.take(shapes.DIGITS, TAKEN_NUMBER)
    if page.is_only(shapes.CANDIDATE):
        if expecting == "code" and not with_proof:  # A mistyped code.
            return {}
        return page.take(shapes.CANDIDATE, TAKEN_NUMBER, lambda match: not shapes.PHONE.fullmatch(match[0]))

    def is_clear(match: re.Match[str]) -> bool:
        in_context = page.stands_by(*match.span(), shapes.BEFORE_AN_ORDER, shapes.AFTER_AN_ORDER)
        return bool(shapes.USUAL_NUMBER.fullmatch(match[0])) and (in_context or with_proof or expecting == "number")

    return page.take(shapes.CANDIDATE, TAKEN_NUMBER, is_clear)


def _is_no_second_order(match: re.Match[str]) -> bool:
    """Order numbers run in sequence, so the second of "4521 4522" is no postcode."""
    first, second = match.groups()
    return len(first) != len(second) or first[0] != second[0]


def _last(found: Found) -> str:
    return found[max(found)] if found else ""
