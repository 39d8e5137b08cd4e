"""Checking the whole of a file, without touching the database."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import BinaryIO
from zoneinfo import ZoneInfo

from support_tools.domain.records import OrderRecord, Shipment
from support_tools.orders.files.collecting import Collector
from support_tools.orders.files.headers import Table, find_table
from support_tools.orders.files.questions import Answers, BadFile, Field, Layout
from support_tools.orders.files.rows import first_few
from support_tools.orders.files.sheets import Unreadable, sheets

Progress = Callable[[float], None]
"""It is called with the share of the work that is done, from 0 to 1."""

MOST_PROBLEMS = 5000
_WORTH_HAVING: dict[Field, str] = {
    "email": "email",
    "item": "items",
    "quantity": "quantity (so each item counts once)",
    "total": "total",
    "currency": "currency",
    "postcode": "postcode",
    "tracking_number": "tracking number",
}


@dataclass(frozen=True)
class OrderFile:
    """A file without problems. It has either `orders` or `shipments`, by order key."""

    name: str
    layout: Layout
    orders: dict[str, OrderRecord] = field(repr=False)
    shipments: dict[str, list[Shipment]] = field(repr=False)
    voided: dict[str, set[str]] = field(repr=False)
    """The tracking numbers of labels that were cancelled."""
    notes: list[str]
    """What the owner may not expect, though it stops nothing."""


def no_progress(share: float) -> None:
    """The `Progress` for a caller that shows none."""


def read(
    name: str,
    data: BinaryIO,
    *,
    zone: ZoneInfo,
    answers: Answers | None = None,
    remembered: Mapping[str, Answers] | None = None,
    progress: Progress = no_progress,
) -> OrderFile:
    """Raises `BadFile`. `data` must be seekable, and `zone` is the shop's."""
    try:
        table = find_table(sheets(data), answers or Answers(), remembered or {})
    except Unreadable as error:
        raise BadFile(name, [str(error)]) from None
    if (problems := list(table.problems())) or table.questions():
        raise BadFile(name, problems, table.questions(), table.layout())

    found = Collector(table, zone)
    try:
        _collect(table, found, progress)
    except Unreadable as error:
        problems.append(str(error))
    problems[:0] = [problem for _, problem in sorted(found.findings.problems)]
    if not (problems or found.orders or found.shipments):
        wanted = "orders" if table.holds == "orders" else "tracking numbers"
        problems.append(f"There are no {wanted} below the header. Check which period was exported.")
    if problems or found.findings.questions:
        raise BadFile(name, problems, list(found.findings.questions.values()), table.layout())
    progress(1)
    notes = [*_notes(table), *found.findings.notes]
    return OrderFile(name, table.layout(), found.orders, found.shipments, found.voided, notes)


def _collect(table: Table, found: Collector, progress: Progress) -> None:
    with closing(table.sheet.rows(progress)) as rows:
        for number, values in islice(enumerate(rows, 1), table.row, None):
            found.add(number, values)
            if len(found.findings.problems) >= MOST_PROBLEMS:
                raise Unreadable(f"The rows after row {number:,} were not checked.")
    found.finish()


def _notes(table: Table) -> Iterator[str]:
    if table.sheet.note:
        yield table.sheet.note
    if table.remembered != Answers():
        yield "Answers that were given for an earlier file with these columns were used again."
    wanted: dict[Field, str] = _WORTH_HAVING if table.holds == "orders" else {"carrier": "carrier"}
    if absent := [name for field, name in wanted.items() if not table.has(field)]:
        yield f"No column was found for: {', '.join(absent)}."
        if table.unread and not table.export.name:
            yield f"Columns that were not read: {first_few(table.unread)}."
