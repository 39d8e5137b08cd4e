"""The last known tracking of each parcel."""

from sqlalchemy import Connection, bindparam, select

from support_tools.domain.parcels import Tracking
from support_tools.store import tables as t
from support_tools.store.database import put

_TRACKING = select(t.scans.c.tracking).where(t.scans.c.tracking_number == bindparam("number"))


def last_known(db: Connection, tracking_number: str) -> Tracking | None:
    body = db.scalar(_TRACKING, {"number": tracking_number})
    return Tracking.model_validate_json(body) if body else None


def save(db: Connection, tracking_number: str, tracking: Tracking) -> None:
    row = {"tracking_number": tracking_number, "checked_at": tracking.checked_at}
    put(db, t.scans, row | {"tracking": tracking.model_dump_json()})
