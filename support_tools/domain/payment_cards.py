"""Removing payment card numbers and security codes from a message, and leaving its other numbers alone."""

import re

CARD_REMOVED = "[card number removed]"
CODE_REMOVED = "[removed]"

_DIGIT_GROUPS = re.compile(r"\d+(?:[\s.,/_*|·•\u2010-\u2015-]{1,3}\d+)*")
_USPS_LABEL = re.compile(r"9[2-5]\d\d(?: \d{4}){4} \d\d")
_LONGEST = 19
_ISSUED = re.compile(
    r"""4\d{12} | 3[47]\d{13} | 3[0689]\d{12}                # old Visa, American Express, Diners Club
      | (?: 4\d | 5[0-8] | 2[2-7] | 3[05689] | 6\d ) \d{14,17}  # all the others""",
    re.VERBOSE,
)
_GROUPED_AS_A_CARD = re.compile(r"(?:[48] )+[1-48]|4 6 [45]|(?:2 )+[12]|(?:1 )+1|\d+")
"""This is matched against the lengths of the groups, such as "4 4 4 4"."""

_CODE_NAME = (
    r"(?<![a-z])(?:cv[vc]2?|csc|security (?:code|number)|c[oó]digo de seguridad|cryptogramme|code de s[eé]curit[eé]"
    r"|sicherheitscode|(?:karten)?pr[uü]f(?:nummer|ziffer))(?![a-z])"
)
_CODE = r"(?<!\d)\d{3,4}(?!\d)"
_CLAUSE = r"(?:(?!order|pedido|commande|bestell)[^\d.,;?!#]){0,40}"
_BEFORE_A_CODE = re.compile(
    rf"({_CODE_NAME}(?:[\s.,]{{0,3}}|{_CLAUSE})){_CODE}"
    rf"|({re.escape(CARD_REMOVED)}\W{{1,3}}(?:(?:exp\w*\W{{1,3}})?\d\d?/\d\d(?:\d\d)?\W{{1,3}})?)\d{{3}}(?![\d-])",
    re.IGNORECASE,
)
_BEFORE_ITS_NAME = re.compile(rf"{_CODE}(?= (?:is|es|est|ist) \w{{2,4}} {_CODE_NAME})", re.IGNORECASE)


def without_cards(text: str) -> str:
    text = _DIGIT_GROUPS.sub(lambda run: _without_numbers(run[0]), text)
    return _BEFORE_ITS_NAME.sub(CODE_REMOVED, _BEFORE_A_CODE.sub(rf"\1\2{CODE_REMOVED}", text))


def _without_numbers(run: str) -> str:
    """Remove every stretch of digit groups that is a card, since one may stand beside an order number or a date."""
    if len(run) < 13 or _USPS_LABEL.fullmatch(run):
        return run
    groups = list(re.finditer(r"\d+", run))
    cards: list[list[int]] = []
    for first, start in enumerate(groups):
        taken, digits = [], ""
        for end in groups[first : first + _LONGEST]:
            taken.append(end[0])
            if _ISSUED.fullmatch(digits := digits + end[0]) and _is_card(taken):
                if cards and start.start() < cards[-1][1]:
                    cards[-1][1] = max(cards[-1][1], end.end())
                else:
                    cards.append([start.start(), end.end()])
    for begin, stop in reversed(cards):
        run = run[:begin] + CARD_REMOVED + run[stop:]
    return run


def _is_card(groups: list[str]) -> bool:
    values = [int(digit) for digit in "".join(groups)]
    luhn = sum(values[-1::-2]) + sum(sum(divmod(2 * value, 10)) for value in values[-2::-2])
    lengths = " ".join(str(len(group)) for group in groups)
    return luhn % 10 == 0 and bool(_GROUPED_AS_A_CARD.fullmatch(lengths)) and not _are_order_numbers(groups)


def _are_order_numbers(groups: list[str]) -> bool:
    """One customer's orders are different numbers that lie close together."""
    numbers = {int(group) for group in groups if len(group) >= 4}
    return len(numbers) == len(groups) > 1 and max(numbers) - min(numbers) < 500
