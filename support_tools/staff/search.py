"""Finding conversations, a page at a time, and reading one."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, select

from support_tools.domain.orders import order_key
from support_tools.domain.reading import Topic
from support_tools.domain.turns import Turn
from support_tools.staff.reports.outcomes import ENDING, IS_COUNTED, OPENING, REASON, Ending
from support_tools.staff.search_terms import Term, terms_in
from support_tools.store import tables as t
from support_tools.store import turns

MOST_TURNS = 1000

_c, _turn = t.conversations.c, t.turns.c
_ITS = _turn.conversation_id == _c.id
_FLAGS = {
    "warned": select(_turn.id).join(t.warnings).where(_ITS).exists(),
    "rejected": select(_turn.id).where(_ITS, _turn.rejected).exists(),
    "unhelpful": select(_turn.id).where(_ITS, ~_turn.helpful).exists(),
}


@dataclass(frozen=True)
class Search:
    text: str = ""
    """Order numbers, email addresses and words that were said. All must be there, in any order."""
    reason: Topic | None = None
    ending: Ending | None = None
    warned: bool = False
    rejected: bool = False
    unhelpful: bool = False


@dataclass(frozen=True)
class Found:
    id: int
    active_at: datetime
    turn_count: int
    opening: str
    ending: Ending
    warned: bool
    rejected: bool
    unhelpful: bool


def conversations(db: Connection, search: Search, offset: int, limit: int) -> list[Found]:
    """The latest first."""
    wanted = [_holding(term) for term in terms_in(search.text)]
    wanted += [flag for name, flag in _FLAGS.items() if getattr(search, name)]
    wanted += [column == value for column, value in ((REASON, search.reason), (ENDING, search.ending)) if value]
    found = select(_c.id, _c.active_at, _c.turn_count, OPENING, ENDING, *_FLAGS.values())
    found = found.outerjoin_from(t.conversations, t.transcripts).where(IS_COUNTED, *wanted)
    return [Found(*row) for row in db.execute(found.order_by(_c.active_at.desc()).offset(offset).limit(limit))]


def transcript(db: Connection, conversation_id: int) -> list[Turn]:
    return turns.latest(db, conversation_id, MOST_TURNS)


def _holding(term: Term) -> ColumnElement[bool]:
    """An address must match whole. Anything else may be part of a word, or an order that was opened."""
    if term.address:
        return _mentioning(term.address)
    return t.transcripts.c.said.contains(term.word, autoescape=True) | _mentioning(order_key(term.typed))


def _mentioning(address_or_order: str) -> ColumnElement[bool]:
    return _c.id.in_(select(t.mentions.c.conversation_id).where(t.mentions.c.mention == address_or_order))
