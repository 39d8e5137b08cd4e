"""What shops call columns and statuses. The names themselves are in `data/order_names.toml`."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from typing import Any

from support_tools.domain.orders import OrderStatus
from support_tools.paths import DATA

NAMES = tomllib.loads((DATA / "order_names.toml").read_text(encoding="utf-8"))


@lru_cache(4096)
def name_key(name: str) -> str:
    """What stays the same however a name is spelled: "Order #", "order_number" and "ORDER NO." are one."""
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.replace("_", " "))).casefold()
    bare = re.sub(r"number|nummer|numero|\b(num|nro|n°|n(?= ))(?![a-z])|nr\b|#", "no", bare)
    return re.sub(r"\b(of|de|del|du|la|d|l)\b|\W", "", bare)


def _meanings(section: str) -> dict[str, Any]:
    """Maps each name's key to its meaning, in the file's order."""
    return {
        name_key(name): meaning
        for meaning, languages in NAMES[section].items()
        for names in languages.values()
        for name in names.split(",")
    }


COLUMNS = _meanings("columns")
_STATUSES: dict[str, OrderStatus] = _meanings("statuses")
_MARKS: dict[str, str] = _meanings("marks")


def status(name: str) -> OrderStatus | None:
    return _STATUSES.get(name_key(name).removeprefix("wc"))


def mark(name: str) -> str | None:
    """Returns "yes", "no" or "void" for a word that means one of those."""
    return _MARKS.get(name_key(name))
