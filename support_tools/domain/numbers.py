"""Whether what a shopper typed names an order. Its prefix, suffix, separators and leading zeros may be left out."""

import re
from collections.abc import Iterable

from support_tools.domain.records import OrderRecord

_YEAR = re.compile(r"20[1-4]\d")
_GROUPS_OF_DIGITS = re.compile(r"\D*\d+(?:[\W_]+\d+)*\D*")


def bare(number: str) -> str:
    """Its letters and digits."""
    return re.sub(r"[\W_]", "", number).upper()


def may_be_a_tracking_number(number: str) -> bool:
    return len(bare(number)) >= 8


def digits_of(number: str) -> str:
    """What every spelling of a number has in common, and so what limits on guessing count by."""
    return re.sub(r"\D", "", number).lstrip("0") or bare(number)


def best_fits(typed: str, orders: Iterable[OrderRecord]) -> list[OrderRecord]:
    fits = [(fit, order) for order in orders if (fit := _fit(typed, order))]
    best = max((fit for fit, _ in fits), default=0)
    return [order for fit, order in fits if fit == best]


def _fit(typed: str, order: OrderRecord) -> int:
    whole = (order.number, order.confirmation or "", *(shipment.tracking_number for shipment in order.shipments))
    if bare(typed) and bare(typed) in map(bare, whole):
        return 3
    if digits_of(typed) not in _short_forms(order.number):
        return 0
    letters = re.findall(r"[^\W\d_]+", typed.upper())
    return 2 if all(run in order.number.upper() for run in letters) else 1


def _short_forms(number: str) -> set[str]:
    """The digits that stand for the whole. A code such as XPAV284CT has none, or guessing it would be easy."""
    runs = re.findall(r"\d+", number)
    forms = set()
    if _GROUPS_OF_DIGITS.fullmatch(number) and len(runs) > 1:
        forms |= {digits_of(number), "".join(run.lstrip("0") for run in runs)}
    serials = sorted([run for run in runs if not _YEAR.fullmatch(run)] or runs, key=len)
    if serials and [len(run) for run in serials].count(len(serial := serials[-1])) == 1:
        stands_apart = re.search(rf"(?:^|[\W_])[^\W\d]{{0,4}}{serial}(?:$|[\W_])", number)
        if stands_apart or len(serial) >= 4:
            forms.add(digits_of(serial))
    return forms
