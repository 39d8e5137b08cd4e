"""Mail that waits to be sent. A process claims a mail by moving its due time, so one that dies only delays it."""

import uuid
from dataclasses import dataclass, fields
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import Connection, case, delete, func, insert, select, update

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.store import tables as t

Purpose = Literal["code", "reply", "receipt", "refusal", "update", "notice"]
"""An update is about an order, and a notice is for staff."""
Queue = Literal["codes", "first attempts", "retries"]
Fault = Literal["server", "recipient", "text"]

CLAIM = timedelta(seconds=45)
"""Longer than any one attempt can take."""
ATTEMPTS_KEPT = 20

_m, _a = t.mails.c, t.mail_attempts.c


@dataclass(frozen=True)
class Mail:
    id: int
    ticket_id: int | None
    message_id: str
    purpose: Purpose
    language: str
    recipient: str
    subject: str
    body: str
    attempts: int
    problem: str | None
    due_at: datetime | None
    """None once we have given up."""
    expires_at: datetime

    @property
    def queue(self) -> Queue:
        """Each queue has connections of its own, so none waits for another."""
        return "codes" if self.purpose == "code" else "retries" if self.attempts else "first attempts"


class Attempt(NamedTuple):
    problem: str | None = None
    fault: Fault | None = None
    final: bool = False


_MAILS = select(*(_m[field.name] for field in fields(Mail)))


def queue_mail(
    db: Connection,
    recipient: str,
    subject: str,
    body: str,
    *,
    purpose: Purpose = "notice",
    ticket_id: int | None = None,
    order_key: str | None = None,
    keep_trying: timedelta = timedelta(days=2),
) -> str:
    """Returns the mail's Message-ID, without its domain. A mail about a ticket or an order is erased with it."""
    message_id = uuid.uuid4().hex
    letter = {"recipient": recipient, "subject": subject, "body": body, "language": words.language()}
    job = {"purpose": purpose, "attempts": 0, "due_at": now(), "expires_at": now() + keep_trying}
    names = {"message_id": message_id, "ticket_id": ticket_id, "order_key": order_key}
    db.execute(insert(t.mails), letter | job | names)
    return message_id


def due_mails(db: Connection, limit: int) -> list[Mail]:
    """The oldest of each recipient in each queue: codes, then first attempts, then retries."""
    queue = case((_m.purpose == "code", 0), (_m.attempts == 0, 1), else_=2).label("queue")
    oldest = select(func.min(_m.id).label("id"), queue).where(_m.due_at <= now()).group_by(_m.recipient, "queue")
    heads = oldest.subquery()
    due = _MAILS.join(heads, heads.c.id == _m.id).order_by(heads.c.queue, _m.due_at).limit(limit)
    return [Mail(*row) for row in db.execute(due)]


def claim_mail(db: Connection, mail: Mail) -> bool:
    unclaimed = update(t.mails).where(_m.id == mail.id, _m.due_at == mail.due_at)
    return bool(db.execute(unclaimed.values(due_at=now() + CLAIM, attempts=_m.attempts + 1)).rowcount)


def remove(db: Connection, mail: Mail) -> None:
    db.execute(delete(t.mails).where(_m.id == mail.id))


def mail_failed(db: Connection, mail: Mail, problem: str, retry_at: datetime | None) -> None:
    db.execute(update(t.mails).where(_m.id == mail.id).values(problem=problem, due_at=retry_at))


def failing_mails(db: Connection, ticket_id: int) -> list[Mail]:
    return [Mail(*row) for row in db.execute(_MAILS.where(_m.ticket_id == ticket_id, _m.problem.is_not(None)))]


def count_failing_mails(db: Connection) -> int:
    return db.scalar(select(func.count()).where(_m.problem.is_not(None), _m.due_at.is_not(None))) or 0


def note_attempt(db: Connection, attempt: Attempt) -> None:
    latest = db.scalar(insert(t.mail_attempts).returning(_a.id), attempt._asdict() | {"at": now()}) or 0
    db.execute(delete(t.mail_attempts).where(_a.id <= latest - ATTEMPTS_KEPT))


def latest_attempts(db: Connection, within: timedelta) -> list[Attempt]:
    """Newest first."""
    lately = select(_a.problem, _a.fault, _a.final).where(_a.at > now() - within).order_by(_a.id.desc())
    return [Attempt(*row) for row in db.execute(lately)]
