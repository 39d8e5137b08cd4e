"""Handing a request to staff. This needs only our own database, so it works while everything else is down."""

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.access import Opened, Proof
from support_tools.domain.memory import LatestTicket, Memory
from support_tools.domain.orders import order_key
from support_tools.domain.results import Declined, Result, TicketKind, TicketOpened
from support_tools.domain.text import EMAIL
from support_tools.store import mails, tickets
from support_tools.tools.tool import Sentence, Word, tool
from support_tools.tools.visit import Visit


@tool(source="orders", step=words.TELLING_STAFF, deed=True)
async def open_ticket(visit: Visit, kind: TicketKind, order_number: Word | None = None, note: Sentence = "") -> Result:
    """Pass a request to the shop's staff, who get the whole conversation. Use it only when the shopper asked for this
    or said yes to it. It changes nothing about the order. For an address change, put the new address in the note.
    Calling it again updates the same ticket."""
    memory, mailer = visit.memory, visit.services.mailer
    opened = memory.open_order(order_number) if order_number else None
    if kind == "address" and opened and needs_code(visit, opened):
        return Declined(reason="needs_code")
    proof = _proof(memory, opened, named_order=bool(order_number))
    if kind == "address" and proof not in ("code", "token"):
        proof = None
    email = (opened and opened.email) or (memory.customer and memory.customer.email) or memory.email
    request = tickets.Request(
        conversation_id=visit.conversation.id,
        kind=kind,
        order_key=order_key(order_number) if order_number else None,
        verified_by=proof,
        email=email if email and EMAIL.fullmatch(email) else None,
        note=note,
    )
    ticket, new = await visit.services.database.write(_open, request, mailer.support_address if mailer else None)
    memory.ticket = LatestTicket(kind=kind, order_number=order_number, has_email=bool(ticket.email))
    if memory.wish == kind:
        memory.drop_wish()
    return TicketOpened(
        reference=ticket.reference,
        about=kind,
        order_number=order_number,
        already_open=not new,
        unverified=kind != "person" and ticket.verified_by is None,
        reply_by_email=bool(mailer and ticket.email),
        reply_time=visit.shop.reply_time,
    )


def needs_code(visit: Visit, opened: Opened) -> bool:
    """Anyone who has seen a receipt knows the number and the email, which is too little to redirect a parcel."""
    possible = visit.services.mailer and opened.email and not visit.memory.code_failed
    return bool(possible) and _proof(visit.memory, opened, named_order=True) not in ("code", "token")


def _proof(memory: Memory, opened: Opened | None, *, named_order: bool) -> Proof | None:
    customer = memory.customer
    if opened:
        return customer.proof if customer and customer.email == opened.email else opened.proof
    return customer.proof if customer and not named_order else None


def _open(db: Connection, request: tickets.Request, support_address: str | None) -> tuple[tickets.Ticket, bool]:
    ticket, new = tickets.open_once(db, request)
    if new and support_address:
        order = words.FOR_ORDER.format(number=ticket.order_key) if ticket.order_key else ""
        subject = f"{ticket.reference}: {words.REQUESTS[ticket.kind]}{order}"
        body = f"A shopper is waiting. Open {ticket.reference} in the Parcel Desk inbox to read the chat and reply."
        mails.queue_mail(db, support_address, subject, body, ticket_id=ticket.id)
    return ticket, new
