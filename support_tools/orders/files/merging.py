"""Putting what a file says of an order together with what we already know of it."""

from collections import defaultdict
from dataclasses import replace

from support_tools.domain.orders import OrderStatus
from support_tools.domain.records import Line, OrderRecord, Shipment

_STAGE: dict[OrderStatus, int] = {
    "processing": 0, "on_hold": 0, "partly_shipped": 1, "ready_for_pickup": 1, "shipped": 2, "nothing_to_ship": 2,
    "cancelled": 3, "refunded": 3,
}  # fmt: skip
_KEPT_IF_BLANK = (
    "email", "postcode", "currency", "total", "lines", "refunds", "confirmation", "source_id", "admin_link",
)  # fmt: skip


def is_behind(old: OrderRecord, new: OrderRecord) -> bool:
    """Whether the file has an earlier status than we do, or only some of our parcels."""
    return _STAGE[new.status] < _STAGE[old.status] or set() < numbers(new.shipments) < numbers(old.shipments)


def merged(old: OrderRecord, new: OrderRecord, *, backwards: bool) -> OrderRecord:
    """The file's order, with what we know wherever the file is blank or out of date."""
    keeps_ours = not backwards and is_behind(old, new)
    if keeps_ours and _STAGE[new.status] <= _STAGE[old.status]:
        return old
    kept = {name: getattr(old, name) for name in _KEPT_IF_BLANK if getattr(new, name) in (None, [], ())}
    order = replace(new, **kept)
    if keeps_ours or not new.shipments:
        order.shipments, order.lines = old.shipments, _in_known_parcels(order.lines, old.lines)
    else:
        order.shipments = _with_known_details(new.shipments, old)
    return order


def may_be_correction(old: OrderRecord, listed: list[Shipment], voided: set[str]) -> bool:
    """Whether a shipment file brings a new tracking number, and says nothing of one that the order has."""
    unlisted, added = numbers(old.shipments) - numbers(listed), numbers(listed) - numbers(old.shipments)
    # An order that has partly shipped is waiting for another parcel, so there is nothing to ask.
    return bool(unlisted and added) and not unlisted & voided and old.current_status != "partly_shipped"


def with_shipments(old: OrderRecord, listed: list[Shipment], removed: set[str]) -> OrderRecord:
    """A parcel that is both listed and removed stays."""
    parcels = {each.tracking_number: each for each in (*old.shipments, *_with_known_details(listed, old))}
    return replace(old, shipments=list(parcels.values())).without_parcels(removed - numbers(listed))


def numbers(shipments: list[Shipment]) -> set[str]:
    return {each.tracking_number for each in shipments}


def units(lines: list[Line]) -> dict[str, float]:
    """How many there are of each item, whichever parcels they are in."""
    counts: dict[str, float] = defaultdict(float)
    for line in lines:
        counts[line.name] += line.quantity
    return counts


def _with_known_details(listed: list[Shipment], old: OrderRecord) -> list[Shipment]:
    known = {each.tracking_number: each for each in old.shipments}
    pairs = ((new, known.get(new.tracking_number, new)) for new in listed)
    return [ours._replace(carrier=new.carrier or ours.carrier, link=new.link or ours.link) for new, ours in pairs]


def _in_known_parcels(lines: list[Line], stored: list[Line]) -> list[Line]:
    """An item keeps its stored lines, which name their parcels, as long as its quantity is the same."""
    now, before = units(lines), units(stored)
    same = {line.name for line in stored if line.tracking_number and now.get(line.name) == before[line.name]}
    if same and now == before:
        return stored
    return [line for line in stored if line.name in same] + [line for line in lines if line.name not in same]
