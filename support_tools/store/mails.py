"""Mail that waits to be sent. A process claims a mail by moving its due time, so one that dies only delays it."""

import uuid
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, func, insert, select, update

from support_tools.domain.clock import now
from support_tools.store import tables as t

CLAIM = timedelta(seconds=45)
"""Longer than any one attempt can take."""

_m = t.mails.c


@dataclass(frozen=True)
class Mail:
    id: int
    ticket_id: int | None
    order_key: str | None
    message_id: str
    recipient: str
    subject: str
    body: str
    attempts: int
    problem: str | None
    due_at: datetime | None
    """None once we have given up."""
    expires_at: datetime


def queue_mail(
    db: Connection,
    recipient: str,
    subject: str,
    body: str,
    *,
    ticket_id: int | None = None,
    order_key: str | None = None,
    keep_trying: timedelta = timedelta(days=2),
) -> None:
    """A mail about a ticket or an order is erased with it."""
    letter = {"recipient": recipient, "subject": subject, "body": body, "message_id": uuid.uuid4().hex}
    job = {"attempts": 0, "due_at": now(), "expires_at": now() + keep_trying}
    db.execute(insert(t.mails), letter | job | {"ticket_id": ticket_id, "order_key": order_key})


def due_mails(db: Connection, limit: int) -> list[Mail]:
    """First attempts first, so that a backlog doesn't hold up a code."""
    due = select(t.mails).where(_m.due_at <= now()).order_by(_m.attempts, _m.due_at).limit(limit)
    return [Mail(*row) for row in db.execute(due)]


def claim_mail(db: Connection, mail: Mail) -> bool:
    unclaimed = update(t.mails).where(_m.id == mail.id, _m.due_at == mail.due_at)
    return bool(db.execute(unclaimed.values(due_at=now() + CLAIM, attempts=_m.attempts + 1)).rowcount)


def mail_sent(db: Connection, mail: Mail) -> None:
    db.execute(delete(t.mails).where(_m.id == mail.id))


def mail_failed(db: Connection, mail: Mail, problem: str, retry_at: datetime | None) -> None:
    db.execute(update(t.mails).where(_m.id == mail.id).values(problem=problem, due_at=retry_at))


def failing_mails(db: Connection, ticket_id: int) -> list[Mail]:
    return [Mail(*row) for row in db.execute(select(t.mails).where(_m.ticket_id == ticket_id, _m.problem.is_not(None)))]


def count_failing_mails(db: Connection) -> int:
    return db.scalar(select(func.count()).where(_m.problem.is_not(None), _m.due_at.is_not(None))) or 0
