"""Taking a message in: one transaction that stores it, and reads what its turn will need."""

from typing import NamedTuple

from sqlalchemy import Connection

from support_tools.agent.history import TURNS_REMEMBERED
from support_tools.domain import words
from support_tools.domain.refusals import TooMany, TurnRunning, UnknownConversation
from support_tools.domain.shop import Profile
from support_tools.domain.text import printable
from support_tools.domain.turns import Turn
from support_tools.store import conversations, documents, spend, tickets, turns, waiting
from support_tools.store.conversations import Conversation
from support_tools.store.database import lock

MAX_TURNS = 200
MAX_WAITING = 3


class Accepted(NamedTuple):
    conversation: Conversation
    client: str
    turn: Turn
    earlier: list[Turn]
    shop: Profile
    spent_today: int


def by_secret(db: Connection, secret: str) -> Conversation:
    if found := conversations.by_secret(db, printable(secret)):
        return found
    raise UnknownConversation(words.UNKNOWN_CONVERSATION)


def from_api(db: Connection, message: str, client: str, secret: str | None) -> Accepted:
    conversation = conversations.start(db) if secret is None else by_secret(db, secret)
    _need_room(conversation.turn_count)
    return _begin(db, conversation, message, client)


def from_page(db: Connection, message: str, client: str, browser: str) -> Accepted | None:
    """None if the message has to wait in line."""
    lock(db, browser)  # Two tabs must not start two conversations.
    conversation = conversations.by_browser(db, browser) or conversations.start(db, browser)
    ahead = len(waiting.messages(db, conversation.id))  # First: one that leaves the line is running when we look below.
    _need_room(conversation.turn_count + ahead)
    if ahead >= MAX_WAITING:
        raise TurnRunning(words.TURN_RUNNING)
    if ahead or waiting.is_held_up(db, conversation.id):
        waiting.join(db, waiting.Waiting(conversation.id, message, client))
        return None
    return _begin(db, conversation, message, client)


def from_waiting(db: Connection, place: int) -> Accepted | None:
    taken = waiting.take(db, place)
    if taken and (conversation := conversations.by_id(db, taken.conversation_id)):
        return _begin(db, conversation, taken.message, taken.client)
    return None


def _need_room(taken: int) -> None:
    if taken >= MAX_TURNS:
        raise TooMany(words.CONVERSATION_FULL)


def _begin(db: Connection, conversation: Conversation, message: str, client: str) -> Accepted:
    turn, earlier = turns.begin(db, conversation.id, message), []
    if conversation.turn_count:  # Read now that the turn is ours: another process may only just have finished one.
        conversation.memory = conversations.recall(db, conversation.id)
        earlier = [other for other in turns.latest(db, conversation.id, TURNS_REMEMBERED + 1) if other.reply]
    if conversation.has_open_ticket:
        tickets.shopper_wrote(db, conversation.id)
    shop = documents.profile(db)
    return Accepted(conversation, client, turn, earlier, shop, spend.on(db, shop.today()))
