"""The last known tracking of each parcel, when to ask about it next, and when we last heard from the carrier."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import BindParameter, ColumnElement, Connection, bindparam, exists, func, select, update

from support_tools.domain.clock import now
from support_tools.domain.parcels import Situation, Tracking
from support_tools.domain.records import Shipment
from support_tools.store import documents
from support_tools.store import tables as t
from support_tools.store.database import put

BUDGET_PERIOD = timedelta(hours=24)
"""It is not a calendar day, so no midnight or change of time zone lifts the budget for new trackers."""

_s, _p, _o = t.scans.c, t.parcels.c, t.orders.c
_NUMBERS: BindParameter[str] = bindparam("numbers", expanding=True)
_TRACKINGS = select(_s.tracking_number, _s.tracking).where(_s.tracking_number.in_(_NUMBERS), _s.tracking.is_not(None))
_OURS = select(_p.tracking_number).where(_p.tracking_number.in_(_NUMBERS))
_PLACED_ON = select(_o.placed_on).join(t.parcels).where(_p.tracking_number == bindparam("number"))
_SHIPPED = (
    select(_p.tracking_number, _p.carrier)
    .join_from(t.orders, t.parcels)
    .where(_o.placed_on >= bindparam("since"), _o.status.not_in(("cancelled", "refunded")))
)


class LastPush(BaseModel):
    at: datetime


class LastCall(BaseModel):
    """How the latest call to the carrier went, for every process to see."""

    at: datetime | None = None
    problem: str | None = None
    rest: float = 0
    """Seconds that the carrier asked us to wait."""


class Entry(NamedTuple):
    tracking_number: str
    tracking: Tracking
    situation: Situation
    """Before silence is taken into account, because staff can change how much of it is too much."""
    carrier: str | None
    scanned_on: date | None
    silent_days: int
    days_in_transit: int | None
    days_late: int | None
    """Of a delivered parcel, against the first estimate that we saw."""
    ask_at: datetime | None


def last_known(db: Connection, tracking_number: str) -> Tracking | None:
    return last_known_of(db, [tracking_number]).get(tracking_number)


def last_known_of(db: Connection, tracking_numbers: Iterable[str]) -> dict[str, Tracking]:
    rows = db.execute(_TRACKINGS, {"numbers": list(tracking_numbers)})
    return {number: Tracking.model_validate_json(body) for number, body in rows}


def save(db: Connection, entries: Iterable[Entry]) -> None:
    rows = (
        entry._asdict() | {"tracking": entry.tracking.model_dump_json(), "checked_at": entry.tracking.checked_at}
        for entry in entries
    )
    put(db, t.scans, *rows)


def on_our_orders(db: Connection, codes: Iterable[str]) -> set[str]:
    """Those that are the shop's, as its orders spell them."""
    return set(db.scalars(_OURS, {"numbers": [each for code in codes for each in {code, code.upper(), code.lower()}]}))


def placed_on(db: Connection, tracking_number: str) -> date | None:
    """The day of the parcel's order."""
    return db.scalars(_PLACED_ON, {"number": tracking_number}).first()


def last_push(db: Connection) -> datetime | None:
    return push.at if (push := documents.load(db, LastPush)) else None


def note_push(db: Connection) -> None:
    documents.save(db, LastPush(at=now()))


def last_call(db: Connection) -> LastCall:
    return documents.load(db, LastCall) or LastCall()


def note_call(db: Connection, problem: str | None = None, rest: float = 0) -> None:
    documents.save(db, LastCall(at=now(), problem=problem, rest=rest))


def shipped(db: Connection, placed_since: date, limit: int) -> list[Shipment]:
    return [Shipment(*row) for row in db.execute(_SHIPPED.limit(limit), {"since": placed_since})]


def unfollowed(db: Connection, placed_since: date, limit: int) -> list[Shipment]:
    """Parcels that have no tracker yet, those of the newest orders first."""
    new = _SHIPPED.where(~exists().where(_s.tracking_number == _p.tracking_number))
    rows = db.execute(new.order_by(_o.placed_on.desc()).limit(limit), {"since": placed_since})
    return [Shipment(*row) for row in rows]


def gone_quiet(db: Connection, placed_since: date, limit: int, *, may_pay: bool) -> list[Shipment]:
    quiet = _SHIPPED.join(t.scans, _s.tracking_number == _p.tracking_number).where(_due(may_pay))
    return [Shipment(*row) for row in db.execute(quiet.order_by(_s.ask_at).limit(limit), {"since": placed_since})]


def any_under_way(db: Connection, scanned_since: date) -> bool:
    moving = exists().where(_s.situation.in_(("in_transit", "on_time")), _s.scanned_on >= scanned_since)
    return bool(db.scalar(select(moving)))


def trackers_paid(db: Connection) -> int:
    """In the last `BUDGET_PERIOD`. A call that failed counts too, because it may have made its tracker."""
    return db.scalar(select(func.count()).where(_paid_lately())) or 0


def claim(db: Connection, tracking_number: str, ask_at: datetime, *, may_pay: bool) -> bool:
    """Whether to ask the carrier now. If no answer is recorded, the parcel is due again at `ask_at`."""
    if may_pay:
        put(db, t.scans, {"tracking_number": tracking_number, "checked_at": now(), "ask_at": now()}, existing="keep")
    parcel = update(t.scans).where(_s.tracking_number == tracking_number)
    if not db.execute(parcel.where(_due(may_pay)).values(ask_at=ask_at)).rowcount:
        return False
    db.execute(parcel.where(_s.tracking.is_(None)).values(paid_at=now()))
    return True


def note_refusal(db: Connection, tracking_number: str) -> None:
    """The carrier made no tracker for this number, so it bills for none."""
    db.execute(update(t.scans).where(_s.tracking_number == tracking_number, _s.tracking.is_(None)).values(paid_at=None))


def put_off(db: Connection, tracking_number: str, ask_at: datetime) -> None:
    """A parcel whose journey is over stays left alone."""
    db.execute(
        update(t.scans).where(_s.tracking_number == tracking_number, _s.ask_at.is_not(None)).values(ask_at=ask_at)
    )


def _due(may_pay: bool) -> ColumnElement[bool]:
    """Until the carrier has answered about a parcel, any call may be the one that it bills."""
    due = _s.ask_at <= now()
    return due if may_pay else due & (_s.tracking.is_not(None) | _paid_lately())


def _paid_lately() -> ColumnElement[bool]:
    return _s.paid_at > now() - BUDGET_PERIOD
