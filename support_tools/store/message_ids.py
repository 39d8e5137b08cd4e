"""The Message-IDs of a ticket's mail, by which an answer finds its ticket."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from support_tools.store import tables as t
from support_tools.store.mails import Purpose

_c = t.message_ids.c


class Known(NamedTuple):
    ticket_id: int
    message_id: str
    address: str
    """The shopper's side: whom we wrote to, or who wrote to us."""
    purpose: Purpose | None
    """None for a mail that came to us."""


_KNOWN = select(*(_c[name] for name in Known._fields)).order_by(_c.id.desc())


def add(db: Connection, known: Known) -> None:
    db.execute(insert(t.message_ids), known._asdict())


def among(db: Connection, message_ids: Sequence[str]) -> list[Known]:
    """Newest first. Ours are kept without their domain, which changes with the support address."""
    bare = [message_id.partition("@")[0] for message_id in message_ids]
    found = _c.message_id.in_(message_ids) | (_c.message_id.in_(bare) & _c.purpose.is_not(None))
    return [Known(*row) for row in db.execute(_KNOWN.where(found))]


def of_ticket(db: Connection, ticket_id: int) -> list[Known]:
    """Newest first."""
    return [Known(*row) for row in db.execute(_KNOWN.where(_c.ticket_id == ticket_id))]
