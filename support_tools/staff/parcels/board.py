"""Parcels in trouble, the worst first. Each is judged as of the carrier's latest report, and not as of today."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, exists, func, select

from support_tools.domain.clock import now
from support_tools.domain.orders import order_key
from support_tools.domain.parcels import Scan, Situation, Tracking
from support_tools.domain.shop import Profile
from support_tools.domain.text import email_key
from support_tools.store import tables as t
from support_tools.tracking.situations import WHEN_SILENT

TROUBLES: dict[Situation, str] = {
    "lost": "Lost",
    "damaged": "Damaged",
    "failed": "Undeliverable",
    "returning": "Returning",
    "returned": "Returned",
    "cancelled": "Label cancelled",
    "stuck": "Stuck",
    "never_scanned": "Never scanned",
    "held": "Held",
    "missed_delivery": "Delivery missed",
    "late": "Late",
    "delayed": "Delayed",
    "pickup": "Waiting for pickup",
}
"""The worst first."""
CHARTED_DAYS = 30

_s, _p, _o, _n, _t = t.scans.c, t.parcels.c, t.orders.c, t.parcel_notes.c, t.tickets.c
_CARRIER = func.coalesce(_s.carrier, _p.carrier, "Unknown")
_IS_ITS_NOTE = (_n.order_key == _p.order_key) & (_n.tracking_number == _p.tracking_number)


@dataclass(frozen=True)
class Filter:
    trouble: Situation | None = None
    carrier: str | None = None
    text: str = ""
    """An order number, a tracking number or an email address."""
    not_emailed: bool = False
    tracking_number: str | None = None
    """Exactly as its order has it."""


class Troubled(NamedTuple):
    trouble: Situation
    order_key: str
    order_number: str
    email: str | None
    tracking_number: str
    carrier: str
    silent_days: int
    emailed_at: datetime | None
    """About this trouble."""
    ticket: str | None
    """The reference of the customer's latest open ticket about the order."""
    tracking: Tracking

    @property
    def label(self) -> str:
        return TROUBLES[self.trouble]

    @property
    def is_old(self) -> bool:
        return now() - self.tracking.checked_at > timedelta(days=1)

    @property
    def can_be_emailed(self) -> bool:
        return bool(self.email and not self.emailed_at)

    @property
    def last_scan(self) -> Scan:
        return next(iter(self.tracking.scans), Scan())


class CarrierFigures(NamedTuple):
    """How one carrier has done."""

    carrier: str
    delivered: int
    on_time: float | None
    days_in_transit: float | None


def counts(db: Connection, shop: Profile, wanted: Filter) -> list[tuple[Situation, str, int]]:
    """By trouble and carrier. The filter's own trouble and carrier are ignored, so that each choice has a count."""
    trouble = _trouble(shop).label("trouble")
    rows = _matching(shop, Filter(text=wanted.text, not_emailed=wanted.not_emailed), trouble, _CARRIER.label("name"))
    found = rows.subquery()
    return [tuple(row) for row in db.execute(select(*found.c, func.count()).group_by(*found.c))]


def troubled(db: Connection, shop: Profile, wanted: Filter, most: int | None = None) -> Iterator[Troubled]:
    """One trouble at a time, so that a first page sorts only the worst. Each trouble gives at most `most`."""
    for trouble in [wanted.trouble] if wanted.trouble else TROUBLES:
        for *facts, tracking in db.execute(_rows(shop, replace(wanted, trouble=trouble), most)).all():
            yield Troubled._make([trouble, *facts, Tracking.model_validate_json(tracking)])


def page(db: Connection, shop: Profile, wanted: Filter, offset: int, limit: int) -> list[Troubled]:
    return list(islice(troubled(db, shop, wanted, offset + limit), offset, offset + limit))


def find(db: Connection, shop: Profile, order_key: str, tracking_number: str) -> Troubled | None:
    """None once the parcel is out of trouble."""
    found = troubled(db, shop, Filter(tracking_number=tracking_number))
    return next((parcel for parcel in found if parcel.order_key == order_key), None)


def records(db: Connection, today: date) -> list[CarrierFigures]:
    """How the eight busiest carriers did with the parcels that they delivered in the last `CHARTED_DAYS`."""
    on_time = func.avg(case((_s.days_late <= 0, 1.0), (_s.days_late > 0, 0.0)))
    figures = select(_s.carrier, func.count(), on_time, func.avg(_s.days_in_transit)).group_by(_s.carrier)
    lately = figures.where(_s.situation == "delivered", _s.scanned_on >= today - timedelta(days=CHARTED_DAYS))
    return [
        CarrierFigures(carrier or "Unknown", delivered, *(None if mean is None else float(mean) for mean in means))
        for carrier, delivered, *means in db.execute(lately.order_by(func.count().desc(), _s.carrier).limit(8))
    ]


def _rows(shop: Profile, wanted: Filter, most: int | None) -> Select[*tuple[Any, ...]]:
    """The rows are picked from the narrow index, and only those get their scans, notes and tickets."""
    narrow = _matching(shop, wanted, _p.order_key, _p.tracking_number, _CARRIER.label("carrier"), _s.silent_days)
    picked = narrow.order_by(_s.silent_days.desc(), _p.order_key, _p.tracking_number).limit(most).subquery()
    row = picked.c
    its_note = (_n.order_key == row.order_key, _n.tracking_number == row.tracking_number, _n.trouble == wanted.trouble)
    # Anyone can name an order in a ticket, so a reply there might not reach its customer.
    customers_own = _t.verified_by.is_not(None) | (_t.email == _o.email)
    its_tickets = select(_t.reference).where(_t.order_key == row.order_key, _t.state != "closed", customers_own)
    return (
        select(row.order_key, _o.number, _o.email, row.tracking_number, row.carrier, row.silent_days)
        .add_columns(select(_n.sent_at).where(*its_note).scalar_subquery())
        .add_columns(its_tickets.order_by(_t.id.desc()).limit(1).scalar_subquery(), _s.tracking)
        .join_from(picked, t.orders, _o.key == row.order_key)
        .join(t.scans, _s.tracking_number == row.tracking_number)
        .order_by(row.silent_days.desc(), row.order_key, row.tracking_number)
    )


def _trouble(shop: Profile) -> ColumnElement[Any]:
    aged = case(WHEN_SILENT, value=_s.situation, else_=_s.situation)
    return case((_s.silent_days >= shop.stuck_after_days, aged), else_=_s.situation)


def _matching(shop: Profile, wanted: Filter, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    """The parcels that pass the filter. Those of cancelled and refunded orders have been dealt with."""
    troubles = [wanted.trouble] if wanted.trouble else list(TROUBLES)
    ageing = [situation for situation, trouble in WHEN_SILENT.items() if trouble in troubles]
    gone_silent = _s.situation.in_(ageing) & (_s.silent_days >= shop.stuck_after_days)
    conditions: list[ColumnElement[bool]] = [
        _s.situation.in_(troubles) | gone_silent,  # This one uses the index, and the next decides.
        _trouble(shop).in_(troubles),
        _o.status.not_in(("cancelled", "refunded")),
    ]
    if wanted.carrier:
        conditions.append(_CARRIER.in_([wanted.carrier]))
    if wanted.tracking_number:
        conditions.append(_s.tracking_number == wanted.tracking_number)
    if wanted.not_emailed:
        conditions.append(~exists().where(_IS_ITS_NOTE, _n.trouble == _trouble(shop)))
    if text := "".join(wanted.text.split()):
        orders = select(_o.key).where((_o.key == order_key(text)) | (_o.email == email_key(text))).correlate(None)
        conditions.append(_p.order_key.in_(orders) | _p.tracking_number.in_([text, text.upper()]))
    parcels = t.scans.join(t.parcels, _p.tracking_number == _s.tracking_number).join(t.orders)
    return select(*columns).select_from(parcels).where(*conditions)
