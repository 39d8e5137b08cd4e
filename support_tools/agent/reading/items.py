"""Which of an order's items a shopper means. The order's own item names are all the vocabulary there is."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz

from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel

_WORD = re.compile(r"[^\W\d_]{3,}")
MOST_NAMES = 300


def item_in(text: str, names: Iterable[str]) -> str | None:
    """The one name that the text has most of. A name's last word counts double, since it says what the thing is."""
    said, scores = set(_WORD.findall(text.lower())[:200]), {}
    for name in list(dict.fromkeys(names))[:MOST_NAMES]:
        *kind, thing = _WORD.findall(re.split(r"[,(/]| - ", name.lower())[0]) or [""]
        scores[name] = 2 * _is_among(thing, said) + sum(len(word) > 3 and _is_among(word, said) for word in kind)
    best = max(scores.values(), default=0)
    fitting = [name for name, score in scores.items() if score == best]
    return fitting[0] if best and len(fitting) == 1 else None


def parcels_of(order: Order, item: str | None) -> tuple[Parcel, ...]:
    """Those that hold the item, or all of them where the shop's data doesn't say."""
    if item is None or not any(each.tracking_number for each in order.items):
        return order.parcels
    numbers = {each.tracking_number for each in order.items if each.name == item}
    holding = tuple(parcel for parcel in order.parcels if parcel.tracking_number in numbers)
    return holding if holding or (numbers and order.still_to_ship) else order.parcels


def _is_among(word: str, said: set[str]) -> bool:
    """A long word may have a typo, and any may be a plural."""
    least = 79 if len(word) >= 7 else 85
    return any(other[0] == word[:1] and fuzz.ratio(word, other) >= least for other in said)
