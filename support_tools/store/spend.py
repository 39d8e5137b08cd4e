"""What the models cost each day, in millionths of a dollar, and the cap on it.

Money is reserved before a call and settled after the turn, so turns that run together can't all pass the cap.
A day ends at the midnight that it began with, so a new time zone doesn't lift the cap either.
"""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, select, update

from support_tools.domain.clock import now
from support_tools.domain.shop import Profile
from support_tools.store import tables as t
from support_tools.store.database import lock, put

VISITOR_SHARE = 0.05
"""Of the cap, for one network address."""

_s, _v = t.spend.c, t.visitor_spend.c
_SPENT = select(_s.micro_usd).where(_s.day == bindparam("day"))
_BY_VISITOR = select(_v.micro_usd).where(_v.day == _s.day, _v.client == bindparam("client")).scalar_subquery()
_OPEN_DAY = select(_s.day, _s.micro_usd, func.coalesce(_BY_VISITOR, 0)).where(_s.ends_at > bindparam("now"))
_ADD = (
    update(t.spend)
    .where(_s.day == bindparam("on"))
    .values({name: _s[name] + bindparam(f"more_{name}") for name in ("micro_usd", "drafts", "rejected")})
)


class CapReached(Exception):
    """The text tells staff which cap."""


class Drafts(NamedTuple):
    """Turns in which a draft of Claude's was checked, and those whose first draft was rejected."""

    checked: int = 0
    rejected: int = 0


NO_DRAFTS = Drafts()


class Reservation(NamedTuple):
    """Money that counts as spent until it is settled."""

    day: date
    client: str
    micro_usd: int
    used: int = 0

    @property
    def left(self) -> int:
        return self.micro_usd - self.used


class _Day(NamedTuple):
    day: date
    spent: int
    by_visitor: int


def reserve(
    db: Connection, shop: Profile, client: str, micro_usd: int, cap: int, in_place_of: Reservation | None = None
) -> Reservation:
    """Raises `CapReached`. A turn's earlier reservation is settled first, so what is left of it can't stop the turn."""
    lock(db, "spend")
    if in_place_of:
        settle(db, in_place_of)
    day, spent, by_visitor = _open_day(db, client) or _begin_day(db, shop)
    if spent >= cap:
        raise CapReached("Today's spend cap is reached.")
    if by_visitor >= cap * VISITOR_SHARE:
        raise CapReached(f"This visitor has used {VISITOR_SHARE:.0%} of today's spend cap, their share.")
    _add(db, day, client, micro_usd, NO_DRAFTS)
    return Reservation(day, client, micro_usd)


def settle(db: Connection, reservation: Reservation, drafts: Drafts = NO_DRAFTS) -> None:
    """Give back what was not used."""
    _add(db, reservation.day, reservation.client, -reservation.left, drafts)


def today(db: Connection, shop: Profile) -> int:
    """What counts against the cap now."""
    return found.spent if (found := _open_day(db)) else on(db, shop.today())


def on(db: Connection, day: date) -> int:
    return db.scalar(_SPENT, {"day": day}) or 0


def drafts_since(db: Connection, day: date) -> Drafts:
    sums = select(*(func.coalesce(func.sum(column), 0) for column in (_s.drafts, _s.rejected)))
    return Drafts(*db.execute(sums.where(_s.day >= day)).one())


def _open_day(db: Connection, client: str = "") -> _Day | None:
    found = db.execute(_OPEN_DAY, {"client": client, "now": now()}).first()
    return _Day(*found) if found else None


def _begin_day(db: Connection, shop: Profile) -> _Day:
    day = shop.today()
    spent, midnight = on(db, day), datetime.combine(day + timedelta(days=1), time(), shop.zone)
    put(db, t.spend, {"day": day, "micro_usd": spent, "ends_at": midnight})
    db.execute(delete(t.visitor_spend))
    return _Day(day, spent, by_visitor=0)


def _add(db: Connection, day: date, client: str, micro_usd: int, drafts: Drafts) -> None:
    more = {"more_micro_usd": micro_usd, "more_drafts": drafts.checked, "more_rejected": drafts.rejected}
    db.execute(_ADD, {"on": day} | more)
    put(db, t.visitor_spend, {"day": day, "client": client, "micro_usd": micro_usd}, existing="add")
