"""Orders with their items and parcels, and how current they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from operator import itemgetter
from typing import Literal

from sqlalchemy import Connection, Table, bindparam, delete, exists, func, select, update

from support_tools.domain.orders import order_key
from support_tools.domain.records import Feed, Line, OrderRecord, Shipment
from support_tools.store import tables as t
from support_tools.store.database import lock, put, upsert

_ORDER = select(t.orders).where(t.orders.c.key == bindparam("key"))
_LINES = select(t.items).where(t.items.c.order_key == bindparam("key")).order_by(t.items.c.position)
_SHIPMENTS = select(t.parcels).where(t.parcels.c.order_key == bindparam("key")).order_by(t.parcels.c.tracking_number)
_FEEDS = select(t.feeds)


def find(db: Connection, number: str) -> OrderRecord | None:
    key = {"key": order_key(number)}
    row = db.execute(_ORDER, key).first()
    if row is None:
        return None
    lines = [Line(item.name, item.quantity, item.tracking_number) for item in db.execute(_LINES, key)]
    shipments = [Shipment(parcel.tracking_number, parcel.carrier) for parcel in db.execute(_SHIPMENTS, key)]
    return OrderRecord(
        row.number, row.status, row.placed_on, row.email, row.postcode, row.currency, row.total, lines, shipments
    )


def of_customer(db: Connection, email: str, limit: int) -> list[OrderRecord]:
    """Newest first."""
    newest = select(t.orders.c.key).where(t.orders.c.email == email)
    keys = db.scalars(newest.order_by(t.orders.c.placed_on.desc(), t.orders.c.key.desc()).limit(limit)).all()
    return [order for key in keys if (order := find(db, key))]


def count(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(t.orders)) or 0


def known(db: Connection, numbers: Iterable[str]) -> set[str]:
    """The keys of those orders that we have."""
    return set(db.scalars(select(t.orders.c.key).where(t.orders.c.key.in_([order_key(n) for n in numbers]))))


def save(db: Connection, records: Sequence[OrderRecord], *, keep_parcels: bool = True) -> None:
    """Insert or replace whole orders.

    An order that comes with no shipments keeps the parcels already known, unless `keep_parcels` is false
    because its source would have listed any.
    """
    by_key = {order_key(record.number): record for record in records}
    if not by_key:
        return
    lock(db, "orders")
    if keep_parcels:
        by_key |= _with_known_parcels(db, {key: record for key, record in by_key.items() if not record.shipments})
    fields = ("number", "status", "placed_on", "email", "postcode", "currency", "total")
    put(db, t.orders, *({"key": key} | {name: getattr(r, name) for name in fields} for key, r in by_key.items()))
    db.execute(delete(t.items).where(t.items.c.order_key.in_(by_key)))
    lines = [(key, position, *line) for key, record in by_key.items() for position, line in enumerate(record.lines)]
    _insert(db, t.items, lines)
    replaced = [key for key, record in by_key.items() if record.shipments or not keep_parcels]
    db.execute(delete(t.parcels).where(t.parcels.c.order_key.in_(replaced)))
    _insert(db, t.parcels, [(key, *parcel) for key in replaced for parcel in dict(by_key[key].shipments).items()])


def add_shipments(db: Connection, shipments: Mapping[str, Sequence[Shipment]]) -> list[str]:
    """Add parcels by order number, so that an order being prepared has now shipped. Returns the unknown numbers."""
    lock(db, "orders")
    keys = known(db, shipments)
    rows = [
        {"order_key": key, **shipment._asdict()}
        for number, each in shipments.items()
        if (key := order_key(number)) in keys
        for shipment in each
    ]
    if rows:
        add = upsert(db, t.parcels)
        carrier = func.coalesce(add.excluded.carrier, t.parcels.c.carrier)
        db.execute(add.on_conflict_do_update(index_elements=t.parcels.primary_key, set_={"carrier": carrier}), rows)
        waiting = update(t.orders).where(t.orders.c.key.in_(keys), t.orders.c.status == "processing")
        db.execute(waiting.values(status="shipped"))
    return [number for number in shipments if order_key(number) not in keys]


def _with_known_parcels(db: Connection, records: Mapping[str, OrderRecord]) -> dict[str, OrderRecord]:
    """Those records whose orders have parcels, still shipped and with their items still in those parcels."""
    stored = db.execute(
        select(t.orders.c.key, t.orders.c.status, t.items.c.name, t.items.c.quantity, t.items.c.tracking_number)
        .select_from(t.orders.outerjoin(t.items))
        .where(t.orders.c.key.in_(records), exists().where(t.parcels.c.order_key == t.orders.c.key))
        .order_by(t.orders.c.key, t.items.c.position)
    )
    merged = {}
    for (key, status), rows in groupby(stored, itemgetter(0, 1)):
        record = records[key]
        outdated = record.status == "processing" and status in ("shipped", "partly_shipped")
        lines = _in_known_parcels(record.lines, [Line(*row[2:]) for row in rows])
        merged[key] = replace(record, status=status if outdated else record.status, lines=lines)
    return merged


def _in_known_parcels(lines: list[Line], stored: list[Line]) -> list[Line]:
    """An item keeps its stored lines, which name their parcels, as long as its quantity is the same."""

    def units(among: list[Line], name: str) -> int:
        return sum(line.quantity for line in among if line.name == name)

    packed = {line.name for line in stored if line.tracking_number}
    same = {name for name in packed if units(lines, name) == units(stored, name)}
    return [line for line in stored if line.name in same] + [line for line in lines if line.name not in same]


def _insert(db: Connection, table: Table, rows: Sequence[tuple[object, ...]]) -> None:
    """Rows of plain values go straight to the driver, which halves the time that an import holds the lock."""
    if rows:
        marks = ", ".join(["?" if db.dialect.name == "sqlite" else "%s"] * len(table.c))
        db.exec_driver_sql(f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) VALUES ({marks})", rows)


def feed(db: Connection, source: Literal["file", "shopify"]) -> Feed:
    return next((each for each in feeds(db) if each.source == source), Feed(source))


def feeds(db: Connection) -> list[Feed]:
    return [Feed(*row) for row in db.execute(_FEEDS)]


def save_feed(db: Connection, feed: Feed) -> None:
    put(db, t.feeds, asdict(feed))
