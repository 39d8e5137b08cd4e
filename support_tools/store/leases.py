"""Work that only one process may do at a time."""

from datetime import timedelta

from sqlalchemy import Connection, update

from support_tools.domain.clock import now
from support_tools.store import tables as t
from support_tools.store.database import upsert


def claim_period(db: Connection, name: str, every: timedelta) -> bool:
    """True for one process in each period."""
    claim = upsert(db, t.leases).values(name=name, until=now() + every)
    claim = claim.on_conflict_do_update(
        index_elements=["name"], set_={"until": now() + every}, where=t.leases.c.until <= now()
    )
    return db.execute(claim.returning(t.leases.c.name)).first() is not None


def extend(db: Connection, name: str, by: timedelta) -> None:
    """Keep a claim for this long from now. No time at all gives it up."""
    db.execute(update(t.leases).where(t.leases.c.name == name).values(until=now() + by))
