"""A ticket with everything needed to answer it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection

from support_tools.domain.access import Proof
from support_tools.domain.records import OrderRecord
from support_tools.domain.text import printable
from support_tools.domain.tickets import Entry, Ticket
from support_tools.domain.turns import Turn
from support_tools.staff import search
from support_tools.staff.inbox import actions
from support_tools.store import conversations, mails, orders, photos, threads, tickets

OTHERS = 5
"""How many of the customer's other orders and tickets are listed."""


class JoinedChat(NamedTuple):
    id: int
    proof: Proof | None
    reached: bool
    """A reply would appear in it."""
    ended: bool
    with_staff: bool
    turns: list[Turn]


@dataclass(frozen=True)
class Case:
    ticket: Ticket
    entries: list[Entry]
    arriving: list[str]
    unread: set[int]
    """The replies that wait in a chat."""
    photos: dict[int, list[int]]
    """The ids of each entry's photos."""
    chats: list[JoinedChat]
    failing_mails: list[mails.Mail]
    may_mail_in_full: bool
    order: OrderRecord | None
    other_orders: list[OrderRecord]
    other_tickets: list[Ticket]

    @property
    def last_entry(self) -> int:
        return max((entry.id for entry in self.entries), default=0)

    @property
    def in_chat(self) -> bool:
        return any(chat.reached for chat in self.chats)

    @property
    def with_staff(self) -> bool:
        return any(chat.reached and chat.with_staff for chat in self.chats)

    def sent_with(self, entry: Entry) -> Entry | None:
        """The message that made this request, where the request isn't in its very words. It is often a yes."""
        messages = (other for other in self.entries if other.kind == "chat" and other.turn_id == entry.turn_id)
        return next(messages, None) if entry.kind == "request" and entry.turn_id else None

    @cached_property
    def shown(self) -> list[Entry]:
        """The thread, without the messages that are shown within their requests."""
        within = {message.id for entry in self.entries if (message := self.sent_with(entry))}
        return [entry for entry in self.entries if entry.id not in within]

    def lead_up(self, entry: Entry) -> list[Turn]:
        """What was said in a chat before this entry, if it is the chat's first on the thread."""
        first = next(other for other in self.shown if other.conversation_id == entry.conversation_id)
        turns = (turn for chat in self.chats if chat.id == entry.conversation_id for turn in chat.turns)
        return [turn for turn in turns if turn.at <= entry.at and turn.id != entry.turn_id] if entry is first else []

    def answer_to(self, entry: Entry) -> Turn | None:
        """The turn in which the assistant answered this message, unless it only passed it on."""
        turns = (turn for chat in self.chats for turn in chat.turns if turn.id == entry.turn_id)
        return next((turn for turn in turns if entry.kind == "chat" and turn.outcome != "handed_over"), None)


def case(db: Connection, reference: str) -> Case | None:
    if not (ticket := tickets.find(db, printable(reference))):
        return None
    order = orders.find(db, ticket.order_key) if ticket.order_key else None
    email = (order and order.email) or ticket.email
    theirs = orders.of_customer(db, email, OTHERS + 1) if email else []
    asked = tickets.of_customer(db, [ticket.order_key] if ticket.order_key else [], email)
    return Case(
        ticket=ticket,
        arriving=actions.arriving(db, ticket),
        entries=threads.entries(db, ticket.id),
        unread=threads.unread(db, ticket.id),
        photos=photos.by_entry(db, ticket.id),
        chats=_chats(db, ticket),
        failing_mails=mails.failing_mails(db, ticket.id),
        may_mail_in_full=actions.may_mail_in_full(db, ticket),
        order=order,
        other_orders=[other for other in theirs if other != order][:OTHERS],
        other_tickets=[other for other in asked if other.id != ticket.id][:OTHERS],
    )


def _chats(db: Connection, ticket: Ticket) -> list[JoinedChat]:
    present = tickets.present_chats(db, ticket.id)
    return [
        JoinedChat(
            id=number,
            proof=proof,
            reached=number in present and ticket.admits(proof),
            ended=number not in present,
            with_staff=conversation.with_staff,
            turns=search.transcript(db, number),
        )
        for number, proof in tickets.chats(db, ticket.id).items()
        if (conversation := conversations.by_id(db, number))
    ]
