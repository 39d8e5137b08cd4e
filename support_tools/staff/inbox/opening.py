"""Tickets that staff open themselves."""

from sqlalchemy import Connection

from support_tools.domain.orders import order_key
from support_tools.domain.results import TicketKind
from support_tools.domain.tickets import Standing, standing
from support_tools.staff.inbox.actions import Stopped
from support_tools.staff.search import transcript
from support_tools.store import conversations, documents, orders, threads, tickets


def step_in(db: Connection, who: str, conversation_id: int) -> str:
    """Take a conversation over from the assistant. Returns the ticket to write in, which is opened if there is none."""
    tickets.hold(db)
    if not (conversation := conversations.by_id(db, conversation_id)):
        raise Stopped("That conversation has been erased.")
    conversations.take_over(db, conversation_id)
    for ticket in tickets.of_chat(db, conversation_id):
        if ticket.state != "closed" and ticket.admits(tickets.chats(db, ticket.id)[conversation_id]):
            return ticket.reference
    memory, said = conversation.memory, [turn.message for turn in transcript(db, conversation_id) if turn.message]
    proved = standing(memory.access, "person", None, memory.typed_email)
    language = memory.language or documents.profile(db).language
    ticket = tickets.create(db, "person", "staff", proved, said[-1] if said else "", language)
    tickets.change(db, ticket, assignee=who)
    tickets.join(db, ticket.id, conversation_id, proved.verified_by)
    threads.add(db, ticket.id, "change", "Stepped into the chat", author=who, conversation_id=conversation_id)
    return ticket.reference


def open_about_order(db: Connection, who: str, order_number: str, kind: TicketKind, note: str, language: str) -> str:
    """For writing to a customer before they ask. Returns the reference, of the ticket that is open if there is one."""
    tickets.hold(db)
    if not (order := orders.find(db, order_number)):
        raise Stopped("That order has been erased.")
    about = Standing(order_key(order.number), None, order.email)
    for ticket in tickets.of_customer(db, [order_key(order.number)], None):
        is_the_same = (ticket.kind, ticket.email) == (kind, order.email)
        if is_the_same and ticket.state != "closed" and tickets.is_customers(db, ticket):
            return ticket.reference
    ticket = tickets.change(db, tickets.create(db, kind, "staff", about, note, language), assignee=who)
    threads.add(db, ticket.id, "note", note, author=who)
    return ticket.reference
