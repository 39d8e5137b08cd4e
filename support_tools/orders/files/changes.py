"""What a file does to the orders that we already have."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from babel.numbers import format_currency

from support_tools.domain.orders import OrderStatus
from support_tools.domain.records import Line, OrderRecord, Shipment, postcode_key
from support_tools.orders.files.questions import Choices, Question
from support_tools.orders.files.reading import OrderFile
from support_tools.orders.files.rows import some

EXAMPLES = 8

_STAGE: dict[OrderStatus, int] = {
    "processing": 0, "on_hold": 0, "partly_shipped": 1, "ready_for_pickup": 1, "shipped": 2, "nothing_to_ship": 2,
    "cancelled": 3, "refunded": 3,
}  # fmt: skip
_KEPT_IF_BLANK = (
    "email", "postcode", "currency", "total", "lines", "shipments", "refunds", "confirmation", "source_id",
    "admin_link",
)  # fmt: skip


@dataclass
class Changes:
    """What an import would do, or did. `apply` works out the orders to save, and counts them here."""

    name: str
    notes: list[str]
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    shipments: int = 0
    removed_parcels: int = 0
    closed: int = 0
    """Orders with neither an email nor a postcode."""
    unknown: list[str] = field(default_factory=list)
    """Orders that had shipments in the file, and that we don't have."""
    behind: list[str] = field(default_factory=list)
    """Orders that are further on in our records than in the file."""
    other_parcels: list[str] = field(default_factory=list)
    """Orders to which the file gives a new tracking number, without listing the one that they have."""
    new_orders: list[dict[str, str]] = field(default_factory=list)
    differences: list[tuple[str, str, str, str]] = field(default_factory=list)
    """Order, field, old value and new value. Both lists have only the first few, for the preview."""
    choices: Choices = field(default_factory=Choices)

    def apply(self, file: OrderFile, keys: list[str], known: Mapping[str, OrderRecord]) -> Iterator[OrderRecord]:
        for key in keys:
            old = known.get(key)
            if file.orders:
                new = self._merged(old, file.orders[key]) if old else file.orders[key]
                self.shipments += len(file.orders[key].shipments)
                self.closed += not (new.email or postcode_key(new.postcode))
            elif old:
                new = self._with_shipments(old, file.shipments[key], file.voided.get(key, set()))
                self.shipments += len(file.shipments[key])
            else:
                self.unknown.append(key)
                continue
            if self._count(old, new):
                yield new

    @property
    def parcels_question(self) -> str:
        orders = f"{_count(len(self.other_parcels), 'order')} ({some(self.other_parcels)})"
        return f"The file has a different tracking number for {orders}. Is it another parcel, or a correction?"

    @property
    def question(self) -> Question | None:
        """What has to be answered before the import."""
        return Question("parcels", self.parcels_question) if self.other_parcels and not self.choices.parcels else None

    @property
    def forecast(self) -> str:
        counts = {"add": self.added, "update": self.updated}
        deeds = " and ".join(f"{verb} {_count(number, 'order')}" for verb, number in counts.items() if number)
        rest = f" It leaves {self.unchanged:,} unchanged." if self.unchanged else ""
        return f"This would {deeds}.{rest}" if deeds else "This would change no order."

    @property
    def new_orders_table(self) -> tuple[list[str], list[list[str]]]:
        """Headings and rows, without the columns that are empty."""
        filled = [name for name in self.new_orders[0] if any(order[name] for order in self.new_orders)]
        return filled, [[order[name] for name in filled] for order in self.new_orders]

    @property
    def headline(self) -> str:
        unchanged = f", {self.unchanged:,} unchanged" if self.unchanged else ""
        counts = f"{_count(self.added, 'order')} added, {self.updated:,} updated{unchanged}"
        return f"{self.name}: {counts}, {_count(self.shipments, 'shipment')}."

    @property
    def warnings(self) -> list[str]:
        """Where the result is not what the file says, or not what the owner wants."""
        said = []
        if self.unknown:
            orders = f"{_count(len(self.unknown), 'unknown order')} ({some(self.unknown)})"
            said.append(f"Left out the shipments of {orders}. Import the orders, then this file again.")
        if self.behind and not self.choices.backwards:
            orders = f"{_count(len(self.behind), 'order')} ({some(self.behind)})"
            said.append(f"The file is behind our records for {orders}. We keep the status and parcels that we have.")
        if self.removed_parcels:
            said.append(f"Tracking numbers that are taken off their orders: {self.removed_parcels:,}.")
        if self.closed:
            said.append(f"Shoppers can't open {_count(self.closed, 'order')} with neither an email nor a postcode.")
        return said

    def in_full(self) -> str:
        """With the first few orders, for where there is no room for a table."""
        asked = [self.parcels_question] if self.question else []
        new = [f"  New: {' · '.join(filter(None, order.values()))}" for order in self.new_orders]
        changed = [f"  {order}, {what}: {old or 'none'} → {to or 'none'}" for order, what, old, to in self.differences]
        return "\n".join([f"{self.name}: {self.forecast}", *asked, *self.warnings, *self.notes, *new, *changed])

    def __str__(self) -> str:
        return "\n".join([self.headline, *self.warnings, *self.notes])

    def _merged(self, old: OrderRecord, new: OrderRecord) -> OrderRecord:
        """The file's order, with what we know wherever the file is silent or out of date."""
        silent = {name: getattr(old, name) for name in _KEPT_IF_BLANK if getattr(new, name) in (None, [], ())}
        merged = replace(new, **silent)
        if _STAGE[new.status] < _STAGE[old.status] or _numbers(merged.shipments) < _numbers(old.shipments):
            self.behind.append(old.number)
            if not self.choices.backwards:
                merged.status = max(new.status, old.status, key=_STAGE.__getitem__)
                if _numbers(merged.shipments) <= _numbers(old.shipments):
                    merged.shipments = old.shipments
        if merged.shipments is old.shipments:
            merged.lines = _in_known_parcels(merged.lines, old.lines)
        return merged

    def _with_shipments(self, old: OrderRecord, listed: list[Shipment], voided: set[str]) -> OrderRecord:
        parcels = {each.tracking_number: each for each in old.shipments}
        unlisted = parcels.keys() - _numbers(listed)
        gone = unlisted & voided
        # An order that has partly shipped is waiting for another parcel, so there is nothing to ask.
        if (
            unlisted - gone
            and _numbers(listed) - parcels.keys()
            and not gone
            and old.current_status != "partly_shipped"
        ):
            self.other_parcels.append(old.number)
            gone = unlisted if self.choices.parcels == "replace" else gone
        for new in listed:
            before = parcels.get(new.tracking_number, new)
            parcels[new.tracking_number] = before._replace(
                carrier=new.carrier or before.carrier, link=new.link or before.link
            )
        return replace(old, shipments=list(parcels.values())).without_parcels(gone)

    def _count(self, old: OrderRecord | None, new: OrderRecord) -> bool:
        """True if there is something to save."""
        if old is None:
            self.added += 1
            if len(self.new_orders) < EXAMPLES:
                self.new_orders.append(_described(new))
            return True
        if replace(new, shipments=old.shipments) == old and {*new.shipments} == {*old.shipments}:
            self.unchanged += 1
            return False
        self.updated += 1
        self.removed_parcels += len(_numbers(old.shipments) - _numbers(new.shipments))
        if len(self.differences) < EXAMPLES:
            before, after = _described(old), _described(new)
            self.differences += [
                (new.number, name, before[name], after[name]) for name in before if before[name] != after[name]
            ]
        return True


def _in_known_parcels(lines: list[Line], stored: list[Line]) -> list[Line]:
    """An item keeps its stored lines, which name their parcels, as long as its quantity is the same."""
    now, before = _units(lines), _units(stored)
    same = {line.name for line in stored if line.tracking_number and now[line.name] == before[line.name]}
    if same and now == before:
        return stored
    return [line for line in stored if line.name in same] + [line for line in lines if line.name not in same]


def _units(lines: list[Line]) -> defaultdict[str, float]:
    units: defaultdict[str, float] = defaultdict(float)
    for line in lines:
        units[line.name] += line.quantity
    return units


def _numbers(shipments: list[Shipment]) -> set[str]:
    return {each.tracking_number for each in shipments}


def _described(order: OrderRecord) -> dict[str, str]:
    currency = order.currency or ""
    amounts = {"Total": order.total, "Refunded": sum(refund.amount for refund in order.refunds) or None}
    return {
        "Order": order.number,
        "Placed": f"{order.placed_on.day} {order.placed_on:%b %Y}",
        "Status": order.current_status.replace("_", " "),
        "Email": order.email or "",
        "Postcode": order.postcode or "",
        **{
            name: "" if amount is None else format_currency(amount, currency, "0.00 ¤¤", "en").strip()
            for name, amount in amounts.items()
        },
        "Items": some([f"{line.quantity} × {line.name}" for line in order.lines]),
        "Parcels": some(sorted(f"{carrier or ''} {number}".strip() for number, carrier, *_ in order.shipments)),
    }


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
