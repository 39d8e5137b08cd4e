"""Making text from outside safe to store and send."""

import re
import unicodedata

CARD_REMOVED = "[card number removed]"
EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_DIGIT_GROUPS = re.compile(r"\d+(?:[\s.,/_\u2010-\u2015-]{1,3}\d+)*")
_USPS_LABEL = re.compile(r"9[2-5]\d\d(?: \d{4}){4} \d\d")
_ISSUER = re.compile(r"4|5[0-8]|2[2-7]|3[04-9]|6")
_SECURITY_CODE = re.compile(r"\b(cv[vc]2?|csc|security code)\b(\W{0,3}(?:is\W{1,3})?)\d{3,4}\b", re.IGNORECASE)


def printable(text: str) -> str:
    """Without control characters and lone surrogates, which databases and JSON refuse."""
    return _UNPRINTABLE.sub("", text).strip()


def safe_message(text: str) -> str:
    """A shopper's message as it is stored and sent: printable, and with no payment card in it."""
    text = _DIGIT_GROUPS.sub(lambda run: _without_cards(run[0]), unicodedata.normalize("NFKC", printable(text)))
    return _SECURITY_CODE.sub(r"\1\2[removed]", text).strip()


def _without_cards(run: str) -> str:
    """Remove every stretch of digit groups that is a card, since one may stand beside an order number or a date."""
    if _USPS_LABEL.fullmatch(run):
        return run
    groups = list(re.finditer(r"\d+", run))
    cards: list[list[int]] = []
    for first, start in enumerate(groups):
        digits = ""
        for end in groups[first : first + 19]:
            digits += end[0]
            if _is_card(digits):
                if cards and start.start() < cards[-1][1]:
                    cards[-1][1] = max(cards[-1][1], end.end())
                else:
                    cards.append([start.start(), end.end()])
    for begin, stop in reversed(cards):
        run = run[:begin] + CARD_REMOVED + run[stop:]
    return run


def _is_card(digits: str) -> bool:
    if not 13 <= len(digits) <= 19:
        return False
    values = [int(digit) for digit in digits]
    luhn = sum(values[-1::-2]) + sum(sum(divmod(2 * value, 10)) for value in values[-2::-2])
    return luhn % 10 == 0 and bool(_ISSUER.match(f"{values[0]}{values[1]}"))
