"""Order and shipment files: `read` checks all of one and changes nothing, then `write` stores it."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import BinaryIO, Literal
from zoneinfo import ZoneInfo

from babel.numbers import format_currency

from support_tools.domain.clock import now
from support_tools.domain.records import OrderRecord, Shipment, postcode_key
from support_tools.orders.headers import Table, find_table
from support_tools.orders.rows import Collector
from support_tools.orders.sheets import MAX_CSV_BYTES, MAX_XLSX_BYTES, Unreadable, sheets
from support_tools.store import orders
from support_tools.store.database import Database

__all__ = ["MAX_CSV_BYTES", "MAX_XLSX_BYTES", "BadFile", "OrderFile", "Summary", "read", "write"]

Progress = Callable[[float], None]
"""Told which share of the work is done, from 0 to 1."""

BATCH = 1000
"""Orders in one transaction."""
PROBLEMS_SHOWN = 50


class BadFile(Exception):
    """The text is the whole message for the owner. `problems` has every problem, also where the text is cut short."""

    def __init__(self, name: str, problems: list[str]) -> None:
        self.problems = problems
        lines = [f"{name} was not imported, and nothing was changed.", *problems[:PROBLEMS_SHOWN]]
        if len(problems) > PROBLEMS_SHOWN:
            lines.append(f"… and {len(problems) - PROBLEMS_SHOWN:,} more.")
        super().__init__("\n".join(lines))


@dataclass(frozen=True)
class OrderFile:
    """A file without problems. It has either `orders` or, by order number, `shipments`."""

    name: str
    layout: str
    orders: list[OrderRecord] = field(repr=False)
    shipments: dict[str, list[Shipment]] = field(repr=False)
    notes: list[str]
    """What the owner may not expect, though it stops nothing."""

    @property
    def order_count(self) -> int:
        return len(self.orders)

    @property
    def shipment_count(self) -> int:
        return sum(map(len, chain(self.shipments.values(), (order.shipments for order in self.orders))))

    def preview(self, n: int) -> list[dict[str, str]]:
        """The first orders as we understood them."""
        return [
            {
                "Order": order.number,
                "Placed": f"{order.placed_on.day} {order.placed_on:%b %Y}",
                "Status": order.status.replace("_", " "),
                "Email": order.email or "",
                "Postcode": order.postcode or "",
                "Total": _total(order),
                "Items": ", ".join(f"{line.quantity} × {line.name}" for line in order.lines),
                "Parcels": _parcels(order.shipments),
            }
            for order in self.orders[:n]
        ] or [{"Order": number, "Parcels": _parcels(each)} for number, each in islice(self.shipments.items(), n)]


@dataclass
class Summary:
    name: str
    added: int = 0
    updated: int = 0
    shipments: int = 0
    unknown: list[str] = field(default_factory=list)
    """Numbers of the orders that had shipments in the file, and that we don't have."""
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        counts = f"{_count(self.added, 'order')} added, {self.updated:,} updated, {_count(self.shipments, 'shipment')}"
        lines = [f"{self.name}: {counts}.", *self.notes]
        if self.unknown:
            numbers = ", ".join(self.unknown[:10]) + (", …" if self.unknown[10:] else "")
            lines.append(
                f"Left out the shipments of {_count(len(self.unknown), 'unknown order')} ({numbers}). "
                "Import the orders, then this file again."
            )
        return "\n".join(lines)


def _quiet(share: float) -> None: ...


def read(
    name: str,
    data: BinaryIO,
    *,
    zone: ZoneInfo,
    dates: Literal["day-first", "month-first"] | None = None,
    progress: Progress = _quiet,
) -> OrderFile:
    """Raises `BadFile`. `data` must be seekable, and `zone` is the shop's."""
    try:
        table = find_table(sheets(data))
    except Unreadable as error:
        raise BadFile(name, [str(error)]) from None
    found = Collector(table.layout, table.header, zone, dates)
    ending = []
    try:
        with closing(table.sheet.rows(progress)) as rows:
            for number, values in islice(enumerate(rows, 1), table.row, None):
                found.add(number, values)
        found.finish()
    except Unreadable as error:
        ending.append(str(error))
    if found.problems or ending:
        raise BadFile(name, [problem for _, problem in sorted(found.problems)] + ending)
    if not (found.orders or found.shipments):
        wanted = "orders" if table.layout.holds_orders else "tracking numbers"
        raise BadFile(name, [f"There are no {wanted} below the header. Check which period was exported."])
    progress(1)
    records = list(found.orders.values())
    return OrderFile(name, table.layout.name, records, found.shipments, list(_notes(table, records)))


def write(database: Database, file: OrderFile, progress: Progress = _quiet) -> Summary:
    """Store the file a batch of whole orders at a time. If that is cut short, writing it again completes it."""
    kind = "orders" if file.orders else "shipments"
    problem = f"The import of {file.name} was interrupted, unless it is still running. Run it again to complete it."
    with database.writing() as db:
        before = orders.feed(db, "file")
        # Shipments can't make up for orders that are missing, so that warning stays.
        stands = before.problem and before.cursor == "orders" and kind == "shipments"
        if not stands:
            orders.save_feed(db, replace(before, problem=problem, cursor=kind))
    summary = Summary(file.name, notes=list(file.notes))
    if before.problem:
        summary.notes.append("The previous import had been interrupted. If it was of another file, run that again.")

    shipments = list(file.shipments.items())
    size = len(file.orders or shipments)
    for start in range(0, size, BATCH):
        with database.writing() as db:
            began = time.monotonic()
            if batch := file.orders[start : start + BATCH]:
                known = len(orders.known(db, (order.number for order in batch)))
                orders.save(db, batch)
                summary.added += len(batch) - known
                summary.updated += known
            else:
                shipped = dict(shipments[start : start + BATCH])
                unknown = orders.add_shipments(db, shipped)
                summary.unknown += unknown
                summary.updated += len(shipped) - len(unknown)
        if database.path and start + BATCH < size:
            # A waiting SQLite writer polls: every 25 ms at first, later at under half the time it has waited.
            time.sleep(min(max(0.03, (time.monotonic() - began) / 2), 0.11))
        progress(min(start + BATCH, size) / size)
    summary.shipments = file.shipment_count - sum(len(file.shipments[number]) for number in summary.unknown)

    if not stands:
        with database.writing() as db:
            updated_at = now() if file.orders else before.updated_at
            orders.save_feed(db, replace(before, updated_at=updated_at, problem=None, cursor=None))
    return summary


def _notes(table: Table, records: list[OrderRecord]) -> Iterator[str]:
    if table.sheet.note:
        yield table.sheet.note
    places = table.layout.locate(table.header)
    expected = [field for field in table.layout.optional if field not in ("country", "payment", "shipment_status")]
    if absent := [table.layout.optional[field].split("|")[0] for field in expected if field not in places]:
        yield f"The file has no column {' or '.join(absent)}."
    if closed := sum(not (order.email or postcode_key(order.postcode)) for order in records):
        yield f"Shoppers can't open {_count(closed, 'order')} with neither an email nor a postcode."


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _parcels(shipments: list[Shipment]) -> str:
    return ", ".join(f"{carrier or ''} {number}".strip() for number, carrier, _ in shipments)


def _total(order: OrderRecord) -> str:
    return "" if order.total is None else format_currency(order.total, order.currency or "", "0.00 ¤¤", "en").strip()
