"""Orders with their items and parcels, and how current they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import date

from pydantic import TypeAdapter
from sqlalchemy import BindParameter, ColumnElement, Connection, Table, bindparam, delete, func, select, update

from support_tools.domain.orders import Refund, order_key
from support_tools.domain.records import Feed, FeedName, Line, OrderRecord, Shipment, postcode_key
from support_tools.store import tables as t
from support_tools.store.database import lock, put

_REFUNDS = TypeAdapter(tuple[Refund, ...])
_PLAIN = (
    "number", "status", "placed_on", "email", "postcode", "currency", "total", "confirmation", "source_id",
    "admin_link",
)  # fmt: skip
_KEYS: BindParameter[list[str]] = bindparam("keys", expanding=True)
_ORDERS = select(t.orders).where(t.orders.c.key.in_(_KEYS))
_LINES = select(t.items).where(t.items.c.order_key.in_(_KEYS)).order_by(*t.items.primary_key)
_SHIPMENTS = select(t.parcels).where(t.parcels.c.order_key.in_(_KEYS)).order_by(*t.parcels.primary_key)
_FEEDS = select(t.feeds)

MOST = 1000
"""The most orders that one look-up returns. The newest come first."""


def find(db: Connection, number: str) -> OrderRecord | None:
    return next(iter(by_key(db, [order_key(number)]).values()), None)


def by_key(db: Connection, keys: Iterable[str]) -> dict[str, OrderRecord]:
    """Those of these orders that we have."""
    found = {
        row.key: OrderRecord(
            **{name: getattr(row, name) for name in _PLAIN},
            refunds=_REFUNDS.validate_json(row.refunds) if row.refunds else (),
        )
        for row in db.execute(_ORDERS, {"keys": list(keys)})
    }
    if found:
        for key, _, name, units, parcel in db.execute(_LINES, {"keys": list(found)}):
            found[key].lines.append(Line(name, int(units) if units % 1 == 0 else units, parcel))
        for key, *shipment in db.execute(_SHIPMENTS, {"keys": list(found)}):
            found[key].shipments.append(Shipment(*shipment))
    return found


def of_customer(db: Connection, email: str, limit: int = MOST) -> list[OrderRecord]:
    return _newest(db, t.orders.c.email == email, limit)


def of_postcode(db: Connection, postcode: str) -> list[OrderRecord]:
    """Only orders without an email, since a postcode opens no others."""
    return _newest(db, t.orders.c.postcode_key == postcode_key(postcode))


def holding(db: Connection, tracking_number: str) -> list[OrderRecord]:
    """The orders in this parcel. There are several where the shop packed orders together."""
    number = "".join(tracking_number.split()).upper()
    return _newest(db, t.orders.c.key.in_(select(t.parcels.c.order_key).where(t.parcels.c.tracking_number == number)))


def _newest(db: Connection, wanted: ColumnElement[bool], limit: int = MOST) -> list[OrderRecord]:
    newest = select(t.orders.c.key).where(wanted).order_by(t.orders.c.placed_on.desc(), t.orders.c.key.desc())
    keys = db.scalars(newest.limit(limit)).all()
    found = by_key(db, keys)
    return [found[key] for key in keys if key in found]


def count(db: Connection) -> int:
    return db.scalar(select(func.count()).select_from(t.orders)) or 0


def synced_from(db: Connection, url: str, placed_since: date) -> list[str]:
    """The keys of the orders that came from the shop at this address."""
    theirs = t.orders.c.admin_link.startswith(f"{url}/", autoescape=True)
    return list(db.scalars(select(t.orders.c.key).where(theirs, t.orders.c.placed_on >= placed_since)))


def source_of_parcel(db: Connection, tracking_number: str) -> str | None:
    sources = db.scalars(select(t.parcels.c.source_id).where(t.parcels.c.tracking_number == tracking_number))
    return next(filter(None, sources.all()), None)


def save(db: Connection, records: Sequence[OrderRecord]) -> None:
    """Insert or replace whole orders. A blank email keeps the known one, or a postcode would open the order."""
    saved = {order_key(record.number): record for record in records}
    if not saved:
        return
    lock(db, "orders")
    if blank := [key for key, order in saved.items() if not order.email]:
        known = select(*t.orders.c["key", "email", "source_id"]).where(t.orders.c.key.in_(blank))
        for key, email, source_id in db.execute(known):
            if not source_id or saved[key].source_id in (None, source_id):  # Or another order has taken the number.
                saved[key] = replace(saved[key], email=email)
    if synced := [order.source_id for order in records if order.source_id]:  # The shop may have renumbered some.
        db.execute(delete(t.orders).where(t.orders.c.source_id.in_(synced), t.orders.c.key.not_in(saved)))
    put(db, t.orders, *(_row(key, order) for key, order in saved.items()))
    for table in (t.items, t.parcels):
        db.execute(delete(table).where(table.c.order_key.in_(saved)))
    _insert(db, t.items, [(key, n, *line) for key, order in saved.items() for n, line in enumerate(order.lines)])
    parcels = {(key, each.tracking_number): (key, *each) for key, order in saved.items() for each in order.shipments}
    _insert(db, t.parcels, list(parcels.values()))


def remove(db: Connection, numbers: Mapping[str, str]) -> None:
    """Remove orders by source ID. Only those from a file go by number, which another synced order may have taken."""
    if numbers:
        by_number = t.orders.c.key.in_(map(order_key, numbers.values())) & t.orders.c.source_id.is_(None)
        db.execute(delete(t.orders).where(t.orders.c.source_id.in_(numbers) | by_number))


def _row(key: str, order: OrderRecord) -> dict[str, object]:
    return {name: getattr(order, name) for name in _PLAIN} | {
        "key": key,
        "postcode_key": None if order.email else postcode_key(order.postcode) or None,
        "refunds": _REFUNDS.dump_json(order.refunds).decode() if order.refunds else None,
    }


def _insert(db: Connection, table: Table, rows: Sequence[tuple[object, ...]]) -> None:
    """Rows of plain values go straight to the driver, which halves the time that an import holds the lock."""
    if rows:
        marks = ", ".join(["?" if db.dialect.name == "sqlite" else "%s"] * len(table.c))
        db.exec_driver_sql(f"INSERT INTO {table.name} ({', '.join(table.c.keys())}) VALUES ({marks})", rows)


def feed(db: Connection, source: FeedName) -> Feed:
    return next((each for each in feeds(db) if each.source == source), Feed(source))


def feeds(db: Connection) -> list[Feed]:
    return [Feed(*row) for row in db.execute(_FEEDS)]


def save_feed(db: Connection, feed: Feed) -> None:
    put(db, t.feeds, asdict(feed))


def clear_feed(db: Connection, source: FeedName) -> None:
    """Forget its problem, and all of it if it never brought an order."""
    db.execute(
        delete(t.feeds).where(t.feeds.c.source == source, t.feeds.c.cursor.is_(None), t.feeds.c.updated_at.is_(None))
    )
    db.execute(update(t.feeds).where(t.feeds.c.source == source).values(problem=None))
