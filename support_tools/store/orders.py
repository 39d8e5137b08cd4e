"""Orders with their items and parcels, and how current they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from support_tools.domain.orders import order_key
from support_tools.domain.records import Feed, Line, OrderRecord, Shipment
from support_tools.store import tables as t
from support_tools.store.database import put, upsert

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


def save(db: Connection, records: Sequence[OrderRecord]) -> None:
    """Insert or replace whole orders. An order that comes with no shipments keeps the parcels already known."""
    by_key = {order_key(record.number): record for record in records}
    if not by_key:
        return
    fields = ("number", "status", "placed_on", "email", "postcode", "currency", "total")
    put(db, t.orders, *({"key": key} | {name: getattr(r, name) for name in fields} for key, r in by_key.items()))
    db.execute(delete(t.items).where(t.items.c.order_key.in_(by_key)))
    lines = [
        {"order_key": key, "position": position, **line._asdict()}
        for key, record in by_key.items()
        for position, line in enumerate(record.lines)
    ]
    if lines:
        db.execute(insert(t.items), lines)
    shipped = {key: record.shipments for key, record in by_key.items() if record.shipments}
    db.execute(delete(t.parcels).where(t.parcels.c.order_key.in_(shipped)))
    _add_parcels(db, shipped)


def _add_parcels(db: Connection, shipments: Mapping[str, Iterable[Shipment]]) -> None:
    rows = [{"order_key": key, **shipment._asdict()} for key, each in shipments.items() for shipment in each]
    if rows:
        db.execute(upsert(db, t.parcels).on_conflict_do_nothing(), rows)


def feeds(db: Connection) -> list[Feed]:
    return [Feed(*row) for row in db.execute(_FEEDS)]


def save_feed(db: Connection, feed: Feed) -> None:
    put(db, t.feeds, asdict(feed))
