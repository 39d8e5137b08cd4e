"""Mail that the demo would have sent."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from support_tools.domain.clock import now
from support_tools.store import tables as t


class Kept(NamedTuple):
    id: int
    at: datetime
    recipient: str
    subject: str
    body: str


def add(db: Connection, recipient: str, subject: str, body: str) -> None:
    db.execute(insert(t.outbox), {"at": now(), "recipient": recipient, "subject": subject, "body": body})


def latest(db: Connection, count: int) -> list[Kept]:
    return [Kept(*row) for row in db.execute(select(t.outbox).order_by(t.outbox.c.id.desc()).limit(count))]
