"""Taking a message in: one transaction that stores it, and reads what its turn will need."""

from typing import NamedTuple

from sqlalchemy import Connection

from support_tools.agent.history import TURNS_REMEMBERED
from support_tools.domain.refusals import TooMany, TurnRunning, UnknownConversation
from support_tools.domain.shop import Profile
from support_tools.domain.text import printable
from support_tools.domain.turns import Turn
from support_tools.domain.words import not_accepted
from support_tools.store import conversations, documents, turns, waiting
from support_tools.store.conversations import Conversation
from support_tools.store.database import lock

MAX_TURNS = 200
MAX_WAITING = 3


class Message(NamedTuple):
    """A message as it may be stored: its text has been cleaned, and its client is a hash."""

    text: str
    client: str
    language: str | None = None


class Accepted(NamedTuple):
    conversation: Conversation
    client: str
    turn: Turn
    earlier: list[Turn]
    shop: Profile


def by_secret(db: Connection, secret: str) -> Conversation:
    if found := conversations.by_secret(db, printable(secret)):
        return found
    raise UnknownConversation(not_accepted.UNKNOWN_CONVERSATION())


def from_api(db: Connection, message: Message, secret: str | None) -> Accepted:
    conversation = conversations.start(db) if secret is None else by_secret(db, secret)
    _refuse_if_full(conversation.turn_count)
    return _begin(db, conversation, message)


def from_page(db: Connection, message: Message, browser: str) -> Accepted | None:
    """Returns None if the message has to wait for a running turn."""
    lock(db, browser)  # Two tabs must not start two conversations.
    conversation = conversations.by_browser(db, browser) or conversations.start(db, browser)
    ahead = len(waiting.messages(db, conversation.id))  # Read first, or one that starts now is missed.
    _refuse_if_full(conversation.turn_count + ahead)
    if ahead >= MAX_WAITING:
        raise TurnRunning(not_accepted.TURN_RUNNING())
    if ahead or waiting.is_held_up(db, conversation.id):
        waiting.add(db, waiting.Waiting(conversation.id, message.text, message.client))
        return None
    return _begin(db, conversation, message)


def from_waiting(db: Connection, message_id: int) -> Accepted | None:
    taken = waiting.take(db, message_id)
    if taken and (conversation := conversations.by_id(db, taken.conversation_id)):
        return _begin(db, conversation, Message(taken.message, taken.client))
    return None


def _refuse_if_full(messages: int) -> None:
    if messages >= MAX_TURNS:
        raise TooMany(not_accepted.CONVERSATION_FULL())


def _begin(db: Connection, conversation: Conversation, message: Message) -> Accepted:
    turn, earlier = turns.begin(db, conversation.id, message.text), []
    if conversation.turn_count:  # Read now that the turn is ours: another process may only just have finished one.
        conversation.memory = conversations.recall(db, conversation.id)
        earlier = [other for other in turns.latest(db, conversation.id, TURNS_REMEMBERED + 1) if other.reply]
    conversation.memory.language = conversation.memory.language or message.language
    return Accepted(conversation, message.client, turn, earlier, documents.profile(db))
