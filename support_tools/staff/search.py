"""Finding conversations, a page at a time."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, or_, select

from support_tools.domain.orders import order_key
from support_tools.domain.reading import Topic
from support_tools.domain.text import printable
from support_tools.store import tables as t

_c, _turn = t.conversations.c, t.turns.c


@dataclass(frozen=True)
class Search:
    text: str = ""
    """An order number, an email address, or words that were said."""
    topic: Topic | None = None
    warned: bool = False
    rejected: bool = False
    unhelpful: bool = False


@dataclass(frozen=True)
class Found:
    id: int
    active_at: datetime
    turn_count: int
    opening: str
    warned: bool
    rejected: bool
    unhelpful: bool


def conversations(db: Connection, search: Search, offset: int, limit: int) -> list[Found]:
    """Newest first."""
    ours = _turn.conversation_id == _c.id
    flags = {
        "warned": select(_turn.id).join(t.warnings).where(ours).exists(),
        "rejected": select(_turn.id).where(ours, _turn.rejected).exists(),
        "unhelpful": select(_turn.id).where(ours, ~_turn.helpful).exists(),
    }
    wanted: list[ColumnElement[bool]] = [flag for name, flag in flags.items() if getattr(search, name)]
    if search.topic:
        wanted.append(_c.id.in_(select(_turn.conversation_id).where(_turn.topic == search.topic)))
    if text := printable(search.text):
        wanted.append(_mentioning(db, text))
    opening = select(_turn.message).where(ours).order_by(_turn.id).limit(1).scalar_subquery()
    found = select(_c.id, _c.active_at, _c.turn_count, opening, *flags.values()).where(_c.turn_count > 0, *wanted)
    return [Found(*row) for row in db.execute(found.order_by(_c.id.desc()).offset(offset).limit(limit))]


def _mentioning(db: Connection, text: str) -> ColumnElement[bool]:
    # SQLite's LIKE already ignores ASCII case, and is three times as fast without lower().
    columns, plain = (_turn.message, _turn.reply), db.dialect.name == "sqlite"
    said = or_(*((column.contains if plain else column.icontains)(text, autoescape=True) for column in columns))
    indexed = select(t.mentions.c.conversation_id).where(t.mentions.c.mention.in_([text.lower(), order_key(text)]))
    return _c.id.in_(indexed.union_all(select(_turn.conversation_id).where(said)))
