"""What reaches a ticket from outside: a shopper's requests, messages and mail, and bounces.

`notify` is the shop's support address, if mail is set up. It is told whenever a ticket begins to wait.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, func, select

from support_tools.domain.access import Proof
from support_tools.domain.clock import now
from support_tools.domain.results import TicketKind
from support_tools.domain.text import email_key, emails_in
from support_tools.domain.tickets import EntryKind, Standing, Ticket, improved, standing
from support_tools.domain.turns import Turn
from support_tools.store import conversations, letters, mails, threads, tickets
from support_tools.store import tables as t

_CHAT_WITH_TICKET = select(t.turns.c.conversation_id).where(
    t.turns.c.id == bindparam("turn"), t.turns.c.conversation_id == t.ticket_chats.c.conversation_id
)


@dataclass(frozen=True)
class Sender:
    """The chat that a request comes from."""

    conversation_id: int
    turn: Turn
    standing: Standing


def same_request(db: Connection, kind: TicketKind, sender: Sender) -> Ticket | None:
    """The open ticket that a request repeats: one of this chat, or of this customer in another."""
    tickets.hold(db)
    key, proof, email = sender.standing
    for ticket in tickets.of_chat(db, sender.conversation_id):
        same_order = key in (None, improved(ticket.standing, sender.standing).order_key)
        if ticket.kind == kind and ticket.state != "closed" and (same_order or kind == "person"):
            return ticket
    for ticket in tickets.of_customer(db, [key] if key else [], email) if proof else []:
        same_customer = (ticket.order_key, ticket.email) == (key, email) and tickets.is_customers(db, ticket)
        if ticket.kind == kind and ticket.state != "closed" and same_customer:
            return ticket
    return None


def open_from_chat(
    db: Connection, kind: TicketKind, sender: Sender, note: str, item: str | None, notify: str | None
) -> Ticket:
    ticket = tickets.create(db, kind, "chat", sender.standing, note, sender.turn.language)
    _notify(db, ticket, notify)
    if notify and ticket.verified_by:
        letters.receipt(db, ticket)
    return ask(db, ticket, sender, note, item, notify)


def ask(db: Connection, ticket: Ticket, sender: Sender, note: str, item: str | None, notify: str | None) -> Ticket:
    """Make the ticket's request, or make it again, which also undoes a withdrawal."""
    is_listed = f", {item}, " in f", {ticket.item}, "
    items = filter(None, [ticket.item, None if is_listed else item])
    ticket = tickets.change(db, ticket, withdrawn=False, item=", ".join(items) or None)
    return write(db, ticket, sender, "request", note, notify)


def withdraw(db: Connection, ticket: Ticket, sender: Sender, notify: str | None) -> Ticket:
    if ticket.withdrawn:
        return ticket
    return write(db, tickets.change(db, ticket, withdrawn=True), sender, "withdrawal", sender.turn.message, notify)


def write(db: Connection, ticket: Ticket, sender: Sender, kind: EntryKind, text: str, notify: str | None) -> Ticket:
    """Put a chat's words on the thread, for staff to read. The chat joins the ticket."""
    ticket, proof = _join(db, ticket, sender)
    if kind != "chat" or not threads.has_message(db, ticket.id, sender.turn.id, text):
        at, chat = sender.turn.at if kind == "chat" else now(), sender.conversation_id
        threads.add(db, ticket.id, kind, text, at=at, proof=proof, conversation_id=chat, turn_id=sender.turn.id)
    return _set_waiting(db, ticket, notify)


def add_photo(db: Connection, ticket: Ticket, conversation_id: int, notify: str | None) -> int:
    """Returns the id of the entry that the photo belongs to."""
    proof = tickets.chats(db, ticket.id).get(conversation_id)
    entry_id = threads.add(db, ticket.id, "chat", "Added a photo.", proof=proof, conversation_id=conversation_id)
    _set_waiting(db, ticket, notify)
    return entry_id


def follow_turn(db: Connection, turn: Turn, notify: str | None = None) -> None:
    """Put a finished turn's message on each open ticket of its chat. Call it once the chat's memory is stored.

    The first message after a ticket was closed reopens it, unless the assistant had the answer: it may have crossed
    with the closing, or answer a last reply.
    """
    if (conversation_id := db.scalar(_CHAT_WITH_TICKET, {"turn": turn.id})) is None:
        return
    tickets.hold(db)
    access = conversations.recall(db, conversation_id).access
    typed = [address for address in emails_in(turn.message) if address != email_key(notify or "")]
    earlier = (t.turns.c.conversation_id == conversation_id) & (t.turns.c.id < turn.id) & (t.turns.c.message != "")
    wrote_at = db.scalar(select(func.max(t.turns.c.at)).where(earlier)) or turn.at
    for ticket in tickets.of_chat(db, conversation_id):
        if ticket.state != "closed" or (wrote_at < ticket.state_since and turn.outcome != "answered"):
            proved = standing(access, ticket.kind, ticket.order_key, typed[-1] if typed else None)
            write(db, ticket, Sender(conversation_id, turn, proved), "chat", turn.message, notify)


def open_from_mail(db: Connection, address: str, subject: str, text: str, language: str) -> tuple[Ticket, int]:
    """The ticket and the mail's entry. It is unverified, because anyone can write any `From`."""
    tickets.hold(db)
    note = "\n\n".join(filter(None, (subject, text)))
    ticket = tickets.create(db, "question", "mail", Standing(email=address), note, language)
    return ticket, threads.add(db, ticket.id, "mail", note, author=address)


def add_mail(db: Connection, ticket_id: int, address: str, text: str) -> int | None:
    """The mail's entry, or None if the ticket has been erased. Its sender never becomes the ticket's address."""
    return _add_from_mailbox(db, ticket_id, "mail", address, text)


def add_bounce(db: Connection, ticket_id: int, address: str, reason: str) -> None:
    """A mail did not reach the shopper, so the ticket waits for staff again."""
    _add_from_mailbox(db, ticket_id, "bounce", address, reason)


def _add_from_mailbox(db: Connection, ticket_id: int, kind: EntryKind, address: str, text: str) -> int | None:
    tickets.hold(db)
    if ticket := tickets.by_id(db, ticket_id):
        entry_id = threads.add(db, ticket.id, kind, text, author=address)
        _set_waiting(db, ticket, None)  # The shop needs no notice: the mail is in its mailbox.
        return entry_id
    return None


def _join(db: Connection, ticket: Ticket, sender: Sender) -> tuple[Ticket, Proof | None]:
    """Join the chat to the ticket, which gains what it has proved. Returns the ticket and the chat's proof."""
    better = improved(ticket.standing, sender.standing)
    if better != ticket.standing:
        ticket = tickets.change(db, ticket, **better._asdict())
    tickets.join(db, ticket.id, sender.conversation_id, ticket.proof_in(sender.standing))
    return ticket, tickets.chats(db, ticket.id)[sender.conversation_id]


def _set_waiting(db: Connection, ticket: Ticket, notify: str | None) -> Ticket:
    if ticket.state == "waiting":
        return ticket
    if ticket.state == "closed":
        threads.add(db, ticket.id, "change", "Reopened")
    _notify(db, ticket, notify)
    return tickets.change(db, ticket, state="waiting")


def _notify(db: Connection, ticket: Ticket, support_address: str | None) -> None:
    if support_address:
        order = f" for order {ticket.order_key}" if ticket.order_key else ""
        news = "A shopper is waiting." if ticket.state == "waiting" else "The shopper has written again."
        body = f"{news} Open {ticket.reference} in the Parcel Desk inbox to read it and reply."
        subject = " ".join(f"{ticket.reference}: {ticket.title}{order}".split())
        mails.queue_mail(db, support_address, subject, body, ticket_id=ticket.id)
