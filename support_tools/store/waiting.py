"""Messages that a page sent while a turn was running. They wait here, where no reload or crash can lose them."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select

from support_tools.store import tables as t


class Waiting(NamedTuple):
    conversation_id: int
    message: str
    client: str


_c = t.waiting_messages.c
_RUNNING = exists().where(t.turns.c.lease_until.is_not(None))
_MESSAGES = select(_c.message).where(_c.conversation_id == bindparam("conversation")).order_by(_c.id)
_HELD_UP = select(_RUNNING.where(t.turns.c.conversation_id == bindparam("conversation")))
_DUE = (
    select(func.min(_c.id))
    .where(~_RUNNING.where(t.turns.c.conversation_id == _c.conversation_id))
    .group_by(_c.conversation_id)
    .order_by(func.min(_c.id))
)


def is_held_up(db: Connection, conversation_id: int) -> bool:
    """Whether the conversation has a turn running."""
    return bool(db.scalar(_HELD_UP, {"conversation": conversation_id}))


def messages(db: Connection, conversation_id: int) -> list[str]:
    return list(db.scalars(_MESSAGES, {"conversation": conversation_id}))


def add(db: Connection, waiting: Waiting) -> None:
    db.execute(insert(t.waiting_messages), waiting._asdict())


def due(db: Connection) -> list[int]:
    """The id of the oldest message in each conversation that has no turn running."""
    return list(db.scalars(_DUE))


def take(db: Connection, message_id: int) -> Waiting | None:
    """Returns None if another process was quicker."""
    row = db.execute(delete(t.waiting_messages).where(_c.id == message_id).returning(*_c[Waiting._fields])).first()
    return Waiting(*row) if row else None
