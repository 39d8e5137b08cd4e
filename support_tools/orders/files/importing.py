"""Importing files into the real shop, never the demo. Only `write` changes anything, or creates the database."""

import gc
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, Self, TypeVar, TypeVarTuple

from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.domain.orders import order_key
from support_tools.domain.records import Feed
from support_tools.domain.shop import Profile
from support_tools.orders.files import reading
from support_tools.orders.files.changes import Changes
from support_tools.orders.files.headers import RememberedAnswers, header_key
from support_tools.orders.files.questions import Answers, BadFile, Choices
from support_tools.orders.files.reading import OrderFile, Progress, no_progress
from support_tools.store import documents, orders
from support_tools.store.database import Database, lock, open_database

T = TypeVar("T")
Args = TypeVarTuple("Args")

BATCH = 1000
"""How many orders are written in one transaction."""
HEADERS_REMEMBERED = 50


class Importer:
    def __init__(self, location: Path | str) -> None:
        self._location = location
        self._stack = ExitStack()
        self._database: Database | None = None

    def __enter__(self) -> Self:
        if not isinstance(self._location, Path) or self._location.exists():
            self._open()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    def read(
        self, name: str, data: BinaryIO, answers: Answers | None = None, progress: Progress = no_progress
    ) -> OrderFile:
        """Raises `BadFile`."""
        shop = self._read(documents.profile) or Profile()
        remembered = self._read(_remembered)
        return reading.read(name, data, zone=shop.zone, answers=answers, remembered=remembered, progress=progress)

    def require_orders(self, file: OrderFile) -> None:
        """Raises `BadFile` for a shipment file that would make an empty shop of the demo."""
        if not file.orders and not self._read(orders.count):
            problem = "It was read as a list of shipments, and the shop has no orders yet. Import the orders first."
            raise BadFile(file.name, [problem], layout=file.layout)

    def compare(self, file: OrderFile, choices: Choices, after: Sequence[OrderFile] = ()) -> Changes:
        """What `write` would do, once the files in `after` have been written."""
        changes = Changes(file.name, list(file.notes), choices=choices)
        for keys in _batches(file):
            known = self._read(orders.by_key, keys) or {}
            for earlier in after:
                shared = [key for key in keys if key in (earlier.orders or earlier.shipments)]
                written = Changes(earlier.name, [], choices=choices).apply(earlier, shared, known)
                known |= {order_key(order.number): order for order in written}
            list(changes.apply(file, keys, known))
        return changes

    def write(self, file: OrderFile, choices: Choices, progress: Progress = no_progress) -> Changes:
        """Store the file a batch of whole orders at a time. If that is cut short, writing it again completes it."""
        database, changes = self._open(), Changes(file.name, list(file.notes), choices=choices)
        with database.writing() as db:
            before = _begin(db, file)
        if before.problem:
            changes.notes.append("The previous import had been interrupted. If it was of another file, run that again.")
        batches = list(_batches(file))
        for done, keys in enumerate(batches, 1):
            with database.writing() as db:
                began = time.monotonic()
                lock(db, "orders")
                orders.save(db, list(changes.apply(file, keys, orders.by_key(db, keys))))
            if database.path and done < len(batches):
                # A waiting SQLite writer polls: every 25 ms at first, later at under half the time it has waited.
                time.sleep(min(max(0.03, (time.monotonic() - began) / 2), 0.11))
            progress(done / len(batches))
        with database.writing() as db:
            _end(db, file, before)
        return changes

    def _read(self, query: Callable[[Connection, *Args], T], *args: *Args) -> T | None:
        """Returns None while the shop has no database."""
        if self._database is None:
            return None
        with self._database.reading() as db:
            return query(db, *args)

    def _open(self) -> Database:
        self._database = self._database or self._stack.enter_context(open_database(self._location))
        return self._database


def collect_garbage_rarely() -> None:
    """Call this in a process that only imports, where the search for cycles would take a fifth of the time."""
    gc.set_threshold(100_000)


def _batches(file: OrderFile) -> Iterator[list[str]]:
    keys = list(file.orders or file.shipments)
    return (keys[start : start + BATCH] for start in range(0, len(keys), BATCH))


def _remembered(db: Connection) -> dict[str, Answers]:
    return (documents.load(db, RememberedAnswers) or RememberedAnswers()).by_header


def _begin(db: Connection, file: OrderFile) -> Feed:
    """Leave a warning for staff, which stands if the import never ends. Returns the feed as it was."""
    before = orders.feed(db, "file")
    if not _orders_still_missing(before, file):
        problem = f"The import of {file.name} was interrupted, unless it is still running. Run it again to complete it."
        orders.save_feed(db, replace(before, problem=problem, cursor=file.layout.holds))
    if file.layout.answers != Answers():
        earlier = _remembered(db)
        earlier.pop(key := header_key(file.layout.header), None)
        latest = [*earlier.items(), (key, file.layout.answers)][-HEADERS_REMEMBERED:]
        documents.save(db, RememberedAnswers(by_header=dict(latest)))
    return before


def _end(db: Connection, file: OrderFile, before: Feed) -> None:
    if not _orders_still_missing(before, file):
        orders.save_feed(db, Feed("file", updated_at=now() if file.orders else before.updated_at))


def _orders_still_missing(before: Feed, file: OrderFile) -> bool:
    """Shipments can't make up for an import of orders that was cut short, so its warning stays."""
    return bool(before.problem) and before.cursor == "orders" and not file.orders
