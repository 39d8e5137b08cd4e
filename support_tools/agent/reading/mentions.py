"""Finds the identifiers in a message.

An order number has no shape of its own, and each one that is tried in vain counts as a wrong proof. So whatever else
digits can be is struck out first, and of the rest only the clearest few are kept.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from support_tools.agent.reading import shapes
from support_tools.agent.reading.addresses import Expecting, address_in
from support_tools.domain.reading import Mentions, Need
from support_tools.domain.text import email_spans, emails_in

MOST_NUMBERS = 3
LONGEST_NUMBER = 64


@dataclass
class _Message:
    """What is struck out keeps its length, so places never shift."""

    text: str

    def strike(self, start: int, end: int) -> None:
        self.text = self.text[:start] + shapes.STRUCK * (end - start) + self.text[end:]

    def take(self, shape: re.Pattern[str]) -> str | None:
        """Strike out every match, and return the last: its group, if it has one."""
        matches = list(shape.finditer(self.text))
        for match in matches:
            self.strike(*match.span())
        return matches[-1][matches[-1].lastindex or 0] if matches else None


def mentions_in(
    typed: str, asked: Need | None, known: tuple[str, ...], *, expecting: Expecting, is_word: Callable[[str], bool]
) -> Mentions:
    """`known` are the numbers of the orders under discussion."""
    message = _Message(shapes.GLUED_TO_A_NUMBER.sub(r"\g<0> ", typed))
    emails = tuple(emails_in(typed))
    for span in email_spans(message.text):
        message.strike(span.start, span.stop)
    message.take(shapes.LINK)
    mistyped = bool(message.take(shapes.MISTYPED_EMAIL)) and not emails
    reference = message.take(shapes.REFERENCE)
    address = None
    if place := address_in(message.text, known, expecting):
        address = ", ".join(line.strip(" ,.") for line in message.text[place].splitlines() if line.strip())
        message.strike(place.start, place.stop)
    postcode = message.take(shapes.NAMED_POSTCODE) or message.take(shapes.SPACED_POSTCODE)
    if address and asked == "proof":
        postcode = postcode or next(reversed(shapes.POSTCODE.findall(address, 1)), None)
    named = [number for clarity, number in _numbers(message, asked, known, is_word) if clarity == 0]
    message.take(shapes.NAMED_OTHERWISE)
    message.take(shapes.MEASURE)
    code = message.take(shapes.CODE) if asked == "code" and not named and not emails else None
    if not (postcode or emails or named) and known and asked == "proof":
        postcode = message.take(shapes.POSTCODE)

    found = list(_numbers(message, asked, known, is_word, with_email=bool(emails)))
    numbers = [number for clarity, number in found if clarity == min(found)[0]]
    if not (postcode or emails) and (postcode := _postcode_among([number for _, number in found], known, asked)):
        numbers = [number for number in numbers if number != postcode]
    if len(numbers) == 2 and (spaced := " ".join(numbers)) in typed and numbers[0][:2] != numbers[1][:2]:
        numbers.insert(0, spaced)  # It may be one number, typed in groups.
    return Mentions(
        numbers=tuple(dict.fromkeys(number.upper() for number in numbers))[:MOST_NUMBERS],
        named=any(clarity == 0 for clarity, _ in found),
        emails=emails[-MOST_NUMBERS:],
        mistyped_email=mistyped,
        postcode=postcode and postcode.upper(),
        code=code and re.sub(r"\D", "", code),
        reference=reference and f"PD-{reference.upper()}",
        address=address,
    )


def alike(one: str, other: str) -> bool:
    """A shop numbers its orders in sequence, so two of them have as many digits."""
    return sum(map(str.isdigit, one)) == sum(map(str.isdigit, other))


def _numbers(
    message: _Message,
    asked: Need | None,
    known: tuple[str, ...],
    is_word: Callable[[str], bool],
    *,
    with_email: bool = False,
) -> Iterator[tuple[int, str]]:
    """What may be a number, and how clear that is: 0 after "order" or "#", and up to 3 for a bare word."""
    text, wanted = message.text, with_email or asked in ("number", "which")
    last_named, its_end = "", 0
    is_alone = len(shapes.NUMBER.findall(text)) <= 3
    for match in shapes.NUMBER.finditer(text):
        number, start = match[0], match.start()
        prefix, _, rest = number.partition(" ")
        if rest and prefix.isalpha() and is_word(prefix) and len(rest) > 2:  # "IS 4521", in a message in capitals
            number, start = rest, start + len(prefix) + 1
        digits = sum(map(str.isdigit, number))
        listed = last_named and alike(number, last_named) and shapes.BETWEEN_NUMBERS.fullmatch(text, its_end, start)
        named = listed or shapes.ends_before(shapes.BEFORE_A_NUMBER, text, start)
        if len(number) > LONGEST_NUMBER or shapes.ends_before(shapes.BEFORE_A_MISTAKE, text, start):
            continue
        if not digits:
            stands_out = number.isupper() and not text.isupper()
            if len(number) >= 5 and not is_word(number) and wanted and (stands_out or (named and is_alone)):
                yield 3, number
        elif named and (digits > 2 or not re.match(r"\s+[a-z]{4}", text[match.end() :]) or "#" in text[:start]):
            last_named, its_end = number, match.end()
            yield 0, number
        elif known and not (wanted or is_alone or digits >= 9 or any(alike(number, other) for other in known)):
            continue
        elif digits >= 4 or ((digits == 3 or (digits == 2 and number[0].isalpha())) and (wanted or is_alone)):
            yield 1, number
        elif wanted and is_alone and asked != "which":
            yield 2, number


def _postcode_among(found: list[str], known: tuple[str, ...], asked: Need | None) -> str | None:
    """A postcode that nothing names, such as the second of "1002 02134". The second of "4521 4522" is none."""
    match found:
        case [number, last] if not (alike(number, last) and number[0] == last[0]):
            return last if shapes.POSTCODE.fullmatch(last) else None
        case [only] if asked == "number" and known and not alike(only, known[0]):
            return only if len(only) >= 5 and shapes.POSTCODE.fullmatch(only) and only != known[0] else None
    return None
