"""Orders with their items and parcels, and how current they are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from operator import itemgetter

from pydantic import TypeAdapter
from sqlalchemy import BindParameter, ColumnElement, Connection, Table, bindparam, delete, exists, func, select, update

from support_tools.domain.orders import Refund, order_key
from support_tools.domain.records import Feed, FeedName, Line, OrderRecord, Shipment, postcode_key
from support_tools.store import tables as t
from support_tools.store.database import lock, put, upsert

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
"""Orders that one look-up returns, newest first."""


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
    """More than one where the shop packed orders together."""
    number = "".join(tracking_number.split()).upper()
    return _newest(db, t.orders.c.key.in_(select(t.parcels.c.order_key).where(t.parcels.c.tracking_number == number)))


def _newest(db: Connection, wanted: ColumnElement[bool], limit: int = MOST) -> list[OrderRecord]:
    newest = select(t.orders.c.key).where(wanted).order_by(t.orders.c.placed_on.desc(), t.orders.c.key.desc())
    keys = db.scalars(newest.limit(limit)).all()
    found = by_key(db, keys)
    return [found[key] for key in keys if key in found]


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
    put(db, t.orders, *(_row(key, record) for key, record in by_key.items()))
    db.execute(delete(t.items).where(t.items.c.order_key.in_(by_key)))
    lines = [(key, position, *line) for key, record in by_key.items() for position, line in enumerate(record.lines)]
    _insert(db, t.items, lines)
    replaced = [key for key, record in by_key.items() if record.shipments or not keep_parcels]
    db.execute(delete(t.parcels).where(t.parcels.c.order_key.in_(replaced)))
    _insert(
        db,
        t.parcels,
        list({(key, each[0]): (key, *each) for key in replaced for each in by_key[key].shipments}.values()),
    )


def _row(key: str, order: OrderRecord) -> dict[str, object]:
    return {name: getattr(order, name) for name in _PLAIN} | {
        "key": key,
        "postcode_key": None if order.email else postcode_key(order.postcode) or None,
        "refunds": _REFUNDS.dump_json(order.refunds).decode() if order.refunds else None,
    }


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

    def units(among: list[Line], name: str) -> float:
        return sum(line.quantity for line in among if line.name == name)

    packed = {line.name for line in stored if line.tracking_number}
    same = {name for name in packed if units(lines, name) == units(stored, name)}
    return [line for line in stored if line.name in same] + [line for line in lines if line.name not in same]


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
