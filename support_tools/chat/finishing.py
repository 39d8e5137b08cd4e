"""Storing the end of a turn. Whichever way it ends, its message reaches the chat's tickets."""

from contextlib import suppress

from pydantic import ValidationError
from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.turns import Turn
from support_tools.store import conversations, documents, handover, turns, waiting
from support_tools.tools.visit import Services, Visit


def finish(db: Connection, visit: Visit) -> None:
    if turns.finish(db, visit.turn):
        conversations.remember(db, visit.conversation)
        _tell_staff(db, visit.services, visit.turn)


def interrupt(db: Connection, services: Services, conversation_id: int, turn: Turn) -> None:
    """Close a turn that nobody will finish."""
    turn.language = documents.profile(db).language
    with suppress(ValidationError):  # A damaged memory may be the very reason.
        turn.language = conversations.recall(db, conversation_id).language or turn.language
    with words.speaking(turn.language):
        turn.interrupt()
    if turns.finish(db, turn):
        _tell_staff(db, services, turn)


def give_up(db: Connection, services: Services, message_id: int) -> None:
    """Answer a waiting message whose turn can't be started with an apology, so that those behind it can go."""
    if taken := waiting.take(db, message_id):
        interrupt(db, services, taken.conversation_id, turns.begin(db, taken.conversation_id, taken.message))


def _tell_staff(db: Connection, services: Services, turn: Turn) -> None:
    handover.follow_turn(db, turn, services.mailer.support_address if services.mailer else None)
