"""Turns. A running turn holds a lease that its process renews; one whose lease runs out was interrupted."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import Connection, bindparam, exc, insert, select, update

from support_tools.domain.clock import now
from support_tools.domain.refusals import TurnRunning
from support_tools.domain.results import Failure
from support_tools.domain.text import emails_in
from support_tools.domain.turns import Turn
from support_tools.domain.words import not_accepted
from support_tools.store import conversations, transcripts
from support_tools.store import tables as t

LEASE = timedelta(seconds=8)

_c = t.turns.c
_LATEST = (
    select(_c.id, _c.at, _c.message, _c.helpful, t.records.c.turn)
    .outerjoin(t.records)
    .where(_c.conversation_id == bindparam("conversation"))
    .order_by(_c.id.desc())
    .limit(bindparam("count"))
)
_TOUCH = (
    update(t.conversations)
    .where(t.conversations.c.id == bindparam("conversation"))
    .values(turn_count=t.conversations.c.turn_count + 1)
)
_CLOSE = update(t.turns).where(_c.id == bindparam("turn"), _c.lease_until.is_not(None))
_EXPIRED = select(_c.conversation_id, _c.id, _c.at, _c.message).where(
    _c.lease_until.is_not(None), _c.lease_until < bindparam("now")
)


def latest(db: Connection, conversation_id: int, count: int) -> list[Turn]:
    """Oldest first. A turn that is still running has no reply."""
    turns = []
    for row in reversed(db.execute(_LATEST, {"conversation": conversation_id, "count": count}).all()):
        turn = Turn.model_validate_json(row.turn) if row.turn else Turn(id=row.id, at=row.at, message=row.message)
        turn.helpful = row.helpful
        turns.append(turn)
    return turns


def begin(db: Connection, conversation_id: int, message: str) -> Turn:
    """Store a shopper's message. An index lets only one turn of a conversation run, across processes too."""
    turn = Turn(message=message)
    try:
        _insert(db, conversation_id, turn, running=True)
    except exc.IntegrityError:
        raise TurnRunning(not_accepted.TURN_RUNNING()) from None
    return turn


def finish(db: Connection, turn: Turn) -> bool:
    """False if the turn was closed already, or has been erased."""
    columns: dict[str, object] = {
        "lease_until": None,
        "reply": turn.reply,
        "topic": turn.topic,
        "outcome": turn.outcome,
    }
    columns |= {"rejected": turn.rejection is not None}
    if not db.execute(_CLOSE, {"turn": turn.id} | columns).rowcount:
        return False
    _record(db, turn)
    return True


def add_staff_reply(db: Connection, conversation_id: int, reply: str, author: str = "") -> Turn:
    turn = Turn(message="", reply=reply, responder="staff", topic="human", outcome="handed_over", author=author)
    _insert(db, conversation_id, turn, running=False)
    _record(db, turn)
    return turn


def _insert(db: Connection, conversation_id: int, turn: Turn, *, running: bool) -> None:
    db.execute(_TOUCH, {"conversation": conversation_id, "active_at": turn.at})
    row: dict[str, object] = {
        "conversation_id": conversation_id,
        "lease_until": turn.at + LEASE if running else None,
        "rejected": False,
    }
    row |= {"at": turn.at, "topic": turn.topic, "outcome": turn.outcome, "message": turn.message, "reply": turn.reply}
    (turn.id,) = db.execute(insert(t.turns), row).inserted_primary_key  # type: ignore[misc]
    conversations.mention(db, conversation_id, set(emails_in(f"{turn.message} {turn.reply}")))


def _record(db: Connection, turn: Turn) -> None:
    db.execute(insert(t.records), {"turn_id": turn.id, "turn": turn.model_dump_json()})
    transcripts.add(db, turn)
    of_turn = {"turn_id": turn.id, "at": turn.at}
    if sources := {warning.source for warning in turn.warnings}:
        db.execute(insert(t.warnings), [of_turn | {"source": source} for source in sources])
    calls = [
        of_turn
        | {"tool": call.tool, "attempts": call.attempts, "duration_ms": call.duration_ms}
        | {"failed": isinstance(call.result, Failure), "outcome": call.outcome}
        for call in turn.calls
    ]
    if calls:
        db.execute(insert(t.tool_calls), calls)


def rate(db: Connection, conversation_id: int, turn_id: int, helpful: bool | None) -> None:
    db.execute(update(t.turns).where(_c.id == turn_id, _c.conversation_id == conversation_id).values(helpful=helpful))


def renew(db: Connection, turn_ids: Collection[int]) -> None:
    db.execute(
        update(t.turns).where(_c.id.in_(turn_ids), _c.lease_until.is_not(None)).values(lease_until=now() + LEASE)
    )


def abandoned(db: Connection) -> list[tuple[int, Turn]]:
    """Turns whose process died, each after the id of its conversation."""
    rows = db.execute(_EXPIRED, {"now": now()})
    return [(row.conversation_id, Turn(id=row.id, at=row.at, message=row.message)) for row in rows]
