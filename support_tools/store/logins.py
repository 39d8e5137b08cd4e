"""Staff who are logged in. Only digests are kept."""

from datetime import timedelta

from sqlalchemy import Connection, delete, insert, select

from support_tools.domain.clock import now
from support_tools.store import tables as t

LASTS = timedelta(hours=12)


def add(db: Connection, digest: str) -> None:
    db.execute(insert(t.logins), {"digest": digest, "expires_at": now() + LASTS})


def is_valid(db: Connection, digest: str) -> bool:
    valid = select(t.logins.c.digest).where(t.logins.c.digest == digest, t.logins.c.expires_at > now())
    return db.scalar(valid) is not None


def remove(db: Connection, digest: str) -> None:
    db.execute(delete(t.logins).where(t.logins.c.digest == digest))
