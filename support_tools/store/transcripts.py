"""The searchable copy of each conversation."""

from sqlalchemy import Connection, bindparam, select

from support_tools.domain.tickets import folded
from support_tools.domain.turns import Turn
from support_tools.store import tables as t
from support_tools.store.database import put

_CONVERSATION = select(t.turns.c.conversation_id).where(t.turns.c.id == bindparam("turn"))


def add(db: Connection, turn: Turn) -> None:
    row = {"conversation_id": db.scalar(_CONVERSATION, {"turn": turn.id})}
    put(db, t.transcripts, row | {"said": folded(f"{turn.message} {turn.reply} ")}, existing="add")
