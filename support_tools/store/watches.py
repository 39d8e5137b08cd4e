"""Orders about which we have promised an email. A process claims a watch by moving its due time."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, select, update

from support_tools.domain.clock import now
from support_tools.domain.results import Until
from support_tools.store import tables as t
from support_tools.store.database import put

_m, _w = t.mails.c, t.watches.c
_HOLDERS = select(t.parcels.c.order_key).where(t.parcels.c.tracking_number.in_(bindparam("numbers", expanding=True)))
_WAKE = update(t.watches).where(_w.order_key.in_(_HOLDERS)).values(due_at=bindparam("now"))


@dataclass(frozen=True)
class Watch:
    order_key: str
    until: Until
    asked_at: datetime
    due_at: datetime
    language: str


def watch(db: Connection, order_key: str, until: Until, language: str) -> None:
    row = {"order_key": order_key, "until": until, "language": language}
    put(db, t.watches, row | {"asked_at": now(), "due_at": now()})


def wake(db: Connection, tracking_numbers: list[str]) -> None:
    """There is news of these parcels, so their orders' watches are due."""
    db.execute(_WAKE, {"numbers": tracking_numbers, "now": now()})


def stop_watching(db: Connection, order_keys: list[str]) -> int:
    """Also withdraws an update that is written and still waits for the mail server."""
    watches = db.execute(delete(t.watches).where(_w.order_key.in_(order_keys))).rowcount
    return watches + db.execute(delete(t.mails).where(_m.order_key.in_(order_keys))).rowcount


def due_watches(db: Connection, limit: int) -> list[Watch]:
    return [
        Watch(*row) for row in db.execute(select(t.watches).where(_w.due_at <= now()).order_by(_w.due_at).limit(limit))
    ]


def claim_watch(db: Connection, watch: Watch, next_look: datetime) -> bool:
    unclaimed = (_w.order_key == watch.order_key) & (_w.until == watch.until) & (_w.due_at == watch.due_at)
    return bool(db.execute(update(t.watches).where(unclaimed).values(due_at=next_look)).rowcount)


def end_watch(db: Connection, watch: Watch) -> bool:
    """False if it was stopped, or another process got there first."""
    return bool(db.execute(delete(t.watches).where(_w.order_key == watch.order_key, _w.until == watch.until)).rowcount)
