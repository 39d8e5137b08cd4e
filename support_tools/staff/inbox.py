"""A ticket as staff work on it."""

from dataclasses import dataclass

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.orders import Order
from support_tools.domain.records import OrderRecord
from support_tools.domain.refusals import BadMessage
from support_tools.domain.text import safe_message
from support_tools.domain.turns import Turn
from support_tools.orders.book import for_shopper
from support_tools.store import conversations, documents, mails, orders, outbox, scans, tickets, turns
from support_tools.store.conversations import Conversation
from support_tools.store.tickets import STATES as STATES
from support_tools.store.tickets import Ticket as Ticket
from support_tools.tracking.situations import tracked

counts, page, demo_mail = tickets.counts, tickets.page, outbox.latest
take_over, hand_back = conversations.take_over, conversations.hand_back


@dataclass(frozen=True)
class Case:
    """A ticket with everything needed to answer it."""

    ticket: Ticket
    order: OrderRecord | None
    card: Order | None
    """The order with its last known scans."""
    conversation: Conversation
    failing_mails: list[mails.Mail]

    @property
    def email(self) -> str | None:
        """Where the shopper can be reached. A proof or a correction may have come after the ticket."""
        memory = self.conversation.memory
        proven = [memory.customer.email] if memory.customer else [opened.email for opened in memory.opened.values()]
        verified = self.ticket.email if self.ticket.verified_by else None
        return next(filter(None, (verified, *proven, memory.email, self.ticket.email)), None)

    @property
    def may_mail_reply(self) -> bool:
        """Mail about an order goes only to the address on the order."""
        named = [self.order.email if self.order else None] if self.ticket.order_key else []
        opened = [order.email for order in self.conversation.memory.opened.values()]
        return all(address == self.email for address in (*named, *opened))


def case(db: Connection, reference: str) -> Case | None:
    ticket = tickets.find(db, reference)
    conversation = ticket and conversations.by_id(db, ticket.conversation_id)
    if not (ticket and conversation):
        return None
    order = orders.find(db, ticket.order_key) if ticket.order_key else None
    return Case(ticket, order, _card(db, order) if order else None, conversation, mails.failing_mails(db, ticket.id))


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
    if by_mail and found.email:
        facts = {"shop": documents.profile(db).name, "reference": reference, "reply": text}
        subject, body = (part(**facts) for part in words.REPLY_MAIL)
        mails.queue_mail(
            db, found.email, subject, body if found.may_mail_reply else words.REPLY_WAITING(), ticket_id=ticket.id
        )


def close(db: Connection, ticket: Ticket) -> None:
    tickets.set_state(db, ticket.id, "closed")
    conversations.hand_back(db, ticket.conversation_id)
