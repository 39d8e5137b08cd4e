"""The staff's door. Every action checks the login itself, because Streamlit's callbacks skip a page's gate."""

import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.orders import Order
from support_tools.domain.records import OrderRecord
from support_tools.domain.refusals import BadMessage, TooMany
from support_tools.domain.situations import tracked
from support_tools.domain.text import safe_message
from support_tools.domain.turns import Turn
from support_tools.store import conversations, documents, jobs, logins, orders, scans, strikes, tickets, turns
from support_tools.store.conversations import Conversation
from support_tools.store.tickets import Ticket
from support_tools.tools.order_book import for_shopper
from support_tools.wiring import Shop

P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS, ATTEMPTS_IN_ALL = 5, 100
"""Wrong passwords in `strikes.WINDOW`: from one client address, and from all."""


class NotLoggedIn(Exception):
    pass


class Office:
    def __init__(self, shop: Shop, password: str) -> None:
        self.shop = shop
        self._password = password.encode()

    async def log_in(self, password: str, client: str) -> str | None:
        """A token for the right password, None for a wrong one. Raises `TooMany` during a pause."""
        right = hmac.compare_digest(password.encode(errors="replace"), self._password)
        limits = {f"logins from {client}": ATTEMPTS, "logins": ATTEMPTS_IN_ALL}
        if not await self.shop.database.write(strikes.admit, limits, strike=None if right else secrets.token_hex()):
            raise TooMany
        if not right:
            return None
        token = secrets.token_urlsafe(32)
        await self.shop.database.write(logins.add, self._digest(token))
        return token

    async def log_out(self, token: str) -> None:
        await self.shop.database.write(logins.remove, self._digest(token))

    async def knows(self, token: str) -> bool:
        return await self.shop.database.read(logins.is_valid, self._digest(token))

    def staff(self, token: str) -> "Staff":
        return Staff(self.shop, self._digest(token))

    def _digest(self, token: str) -> str:
        """Keyed by the password, so that changing it logs everyone out."""
        return hmac.new(self._password, token.encode(errors="replace"), "sha256").hexdigest()


@dataclass(frozen=True)
class Staff:
    """Whoever holds a login cookie, valid or not. These block, so they are for a page's thread."""

    shop: Shop
    login: str

    def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._checked(writing=False) as db:
            return query(db, *args, **kwargs)

    def write(self, action: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._checked(writing=True) as db:
            return action(db, *args, **kwargs)

    def authorise(self) -> None:
        """For an action that doesn't go through `read` or `write`."""
        self.read(lambda db: None)

    @contextmanager
    def _checked(self, *, writing: bool) -> Iterator[Connection]:
        with self.shop.database.writing() if writing else self.shop.database.reading() as db:
            if not logins.is_valid(db, self.login):
                raise NotLoggedIn
            yield db


@dataclass(frozen=True)
class Case:
    """A ticket with everything needed to answer it."""

    ticket: Ticket
    order: OrderRecord | None
    card: Order | None
    """The order with its last known scans."""
    conversation: Conversation
    failing_mails: list[jobs.Mail]

    @property
    def may_mail_reply(self) -> bool:
        """Mail about an order goes only to the address on the order."""
        return self.ticket.order_key is None or (self.order is not None and self.order.email == self.ticket.email)


def case(db: Connection, reference: str) -> Case | None:
    ticket = tickets.find(db, reference)
    conversation = ticket and conversations.by_id(db, ticket.conversation_id)
    if not (ticket and conversation):
        return None
    order = orders.find(db, ticket.order_key) if ticket.order_key else None
    return Case(ticket, order, _card(db, order) if order else None, conversation, jobs.failing_mails(db, ticket.id))


def _card(db: Connection, record: OrderRecord) -> Order:
    order, shop = for_shopper(record), documents.profile(db)
    known = ((parcel, scans.last_known(db, parcel.tracking_number)) for parcel in order.parcels)
    parcels = tuple(tracked(parcel, tracking, shop, stale=True) if tracking else parcel for parcel, tracking in known)
    return order.model_copy(update={"parcels": parcels})


def transcript(db: Connection, conversation_id: int) -> list[Turn]:
    return turns.latest(db, conversation_id, 1000)


def reply(db: Connection, reference: str, text: str, *, by_mail: bool) -> None:
    """Answer in the chat and by email, and keep the assistant quiet meanwhile."""
    found, text = case(db, reference), safe_message(text)
    if not (found and text):
        raise BadMessage("Write a reply first." if found else "That ticket no longer exists.")
    ticket = found.ticket
    turns.add_staff_reply(db, ticket.conversation_id, text)
    conversations.take_over(db, ticket.conversation_id)
    tickets.set_state(db, ticket.id, "answered")
    if by_mail and ticket.email:
        facts = {"shop": documents.profile(db).name, "reference": reference, "reply": text}
        subject, body = (part.format(**facts) for part in words.REPLY_MAIL)
        jobs.queue_mail(
            db, ticket.email, subject, body if found.may_mail_reply else words.REPLY_WAITING, ticket_id=ticket.id
        )


def close(db: Connection, ticket: Ticket) -> None:
    tickets.set_state(db, ticket.id, "closed")
    conversations.hand_back(db, ticket.conversation_id)
