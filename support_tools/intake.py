"""Taking a message in: one transaction that stores it, and reads what its turn will need."""

from typing import NamedTuple

from sqlalchemy import Connection

from support_tools.agent.history import TURNS_REMEMBERED
from support_tools.domain import words
from support_tools.domain.refusals import TooMany, UnknownConversation
from support_tools.domain.shop import Profile
from support_tools.domain.text import printable
from support_tools.domain.turns import Turn
from support_tools.store import conversations, documents, line, spend, tickets, turns
from support_tools.store.conversations import Conversation
from support_tools.store.database import lock

MAX_TURNS = 200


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
    return _begin(db, _with_room(conversation), message, client)


def from_page(db: Connection, message: str, client: str, browser: str) -> Accepted | None:
    """None if the message has to wait in line."""
    lock(db, browser)  # Two tabs must not start two conversations.
    conversation = _with_room(conversations.by_browser(db, browser) or conversations.start(db, browser))
    if line.must_wait(db, conversation.id):
        line.join(db, line.Waiting(conversation.id, message, client))
        return None
    return _begin(db, conversation, message, client)


def from_line(db: Connection, place: int) -> Accepted | None:
    waiting = line.take(db, place)
    if waiting and (conversation := conversations.by_id(db, waiting.conversation_id)):
        return _begin(db, conversation, waiting.message, waiting.client)
    return None


def _with_room(conversation: Conversation) -> Conversation:
    if conversation.turn_count >= MAX_TURNS:
        raise TooMany(words.CONVERSATION_FULL)
    return conversation


def _begin(db: Connection, conversation: Conversation, message: str, client: str) -> Accepted:
    turn, earlier = turns.begin(db, conversation.id, message), []
    if conversation.turn_count:  # Read now that the turn is ours: another process may only just have finished one.
        conversation.memory = conversations.recall(db, conversation.id)
        earlier = [other for other in turns.latest(db, conversation.id, TURNS_REMEMBERED + 1) if other.reply]
    if conversation.has_open_ticket:
        tickets.shopper_wrote(db, conversation.id)
    shop = documents.profile(db)
    return Accepted(conversation, client, turn, earlier, shop, spend.on(db, shop.today()))
