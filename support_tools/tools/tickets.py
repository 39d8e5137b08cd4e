"""Requests for staff. These need only our own database, so they work while everything else is down."""

import secrets
from collections.abc import Callable

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.access import Proof
from support_tools.domain.results import (
    Declined,
    Requests,
    RequestState,
    Result,
    TicketKind,
    TicketOpened,
    Withdrawn,
)
from support_tools.domain.text import email_key, is_email
from support_tools.domain.tickets import Ticket, standing
from support_tools.store import guesses, handover, threads, tickets
from support_tools.store.handover import Sender
from support_tools.tools.tool import Sentence, Word, tool
from support_tools.tools.visit import Visit

NEW_TICKETS = 5
"""From one network address in `guesses.WINDOW`: for each verified customer, and for all unverified chats together."""
WRONG_REFERENCES = 10
"""From one network address in `guesses.WINDOW`."""
LISTED = 5
"""How many of a shopper's requests are told at once."""


@tool(source="orders", step=words.TELLING_STAFF, deed=True)
async def open_ticket(
    visit: Visit, kind: TicketKind, order_number: Word | None = None, item: Word | None = None, note: Sentence = ""
) -> Result:
    """Pass a request to the shop's staff, who get the whole conversation. Use it only when the shopper asked for this
    or said yes to it. It changes nothing about the order, and works also for someone who can't open the order. The
    note is the request in the shopper's own words, with the new address if there is one. Calling it again updates
    the same ticket."""
    if needs_code(visit, kind, order_number):
        return Declined(reason="needs_code")
    sender, note = _sender(visit, kind, order_number), note or _their_words(visit, kind)

    def file(db: Connection) -> Result:
        if known := handover.same_request(db, kind, sender):
            ticket = handover.ask(db, known, sender, note, item, _shop_address(visit))
        elif _within_share(db, visit, sender):
            ticket = handover.open_from_chat(db, kind, sender, note, item, _shop_address(visit))
        else:
            return Declined(reason="too_many_requests")
        return _opened(db, visit, ticket, order_number, item, already_open=bool(known))

    return await visit.services.database.write(file)


@tool(source="orders")
async def check_requests(visit: Visit, reference: Word | None = None) -> Result:
    """Tell where the shopper's requests to staff stand, or the one with this reference, such as PD-7K2M9Q. "closed"
    does not mean that it was granted: only a reply from staff says what was done."""

    def check(db: Connection) -> Result:
        found = [tickets.find(db, reference)] if reference else _their_tickets(db, visit)
        if reference and _is_paused(db, visit, reference, found[0]):
            return Declined(reason="paused")
        states = tuple(_state(db, visit, ticket) for ticket in found if ticket)
        return Requests(requests=states, reply_time=visit.shop.reply_time)

    return await visit.services.database.write(check)


@tool(source="orders", step=words.TELLING_STAFF, deed=True)
async def add_to_request(visit: Visit, reference: Word, note: Sentence) -> Result:
    """Add the shopper's own words to a request that staff already have. A closed one is opened again."""

    def add(db: Connection, ticket: Ticket, sender: Sender) -> Result:
        ticket = handover.write(db, ticket, sender, "request", note, _shop_address(visit))
        return _opened(db, visit, ticket, _order_number(db, visit, ticket), None, already_open=True)

    return await visit.services.database.write(_change, visit, reference, add)


@tool(source="orders", step=words.TELLING_STAFF, deed=True)
async def withdraw_request(visit: Visit, reference: Word) -> Result:
    """Tell staff that the shopper takes a request back. Whatever staff have already done is not undone."""

    def withdraw(db: Connection, ticket: Ticket, sender: Sender) -> Result:
        return Withdrawn(request=_state(db, visit, handover.withdraw(db, ticket, sender, _shop_address(visit))))

    return await visit.services.database.write(_change, visit, reference, withdraw)


def needs_code(visit: Visit, kind: TicketKind, order_number: str | None) -> bool:
    """An address change calls for an emailed code. Once one was tried it goes ahead unverified, so nobody is stuck."""
    access = visit.access
    opened = access.open_order(order_number) if order_number and kind == "address" else None
    if not (opened and opened.email and visit.services.mailer):
        return False
    tried = access.code_failed or (access.code is not None and access.code.email == opened.email)
    return not (tried or standing(access, kind, order_number, None).verified_by)


def _change(
    db: Connection, visit: Visit, reference: str, change: Callable[[Connection, Ticket, Sender], Result]
) -> Result:
    """A reference alone changes nothing. A chat that writes to a ticket joins it, and would then get its replies."""
    tickets.hold(db)
    ticket = tickets.find(db, reference)
    if _is_paused(db, visit, reference, ticket):
        return Declined(reason="paused")
    if ticket is None:
        return Requests(requests=(), reply_time=visit.shop.reply_time)
    if not _is_theirs(db, visit, ticket):
        return Declined(reason="needs_proof")
    if ticket.kind == "address" and not ticket.admits(_proof(db, visit, ticket)):
        return Declined(reason="needs_code")
    return change(db, ticket, _sender(visit, ticket.kind, ticket.order_key))


def _their_words(visit: Visit, kind: TicketKind) -> str:
    """The message itself may be no more than a yes."""
    proposal = visit.memory.dialogue.proposal
    return (proposal.note if proposal and proposal.about == kind else "") or visit.turn.message


def _sender(visit: Visit, kind: TicketKind, order_number: str | None) -> Sender:
    typed = visit.memory.typed_email
    proved = standing(visit.access, kind, order_number, email_key(typed) if typed and is_email(typed) else None)
    return Sender(visit.conversation.id, visit.turn, proved)


def _shop_address(visit: Visit) -> str | None:
    return visit.services.mailer.support_address if visit.services.mailer else None


def _within_share(db: Connection, visit: Visit, sender: Sender) -> bool:
    """A verified customer is counted apart, so neither a neighbour nor someone with their receipt can shut them out."""
    order_key, proof, email = sender.standing
    asker = f"{email or order_key} at {visit.client}" if proof else visit.client
    return guesses.admit(db, {f"tickets of {asker}": NEW_TICKETS}, wrong=secrets.token_hex())


def _is_paused(db: Connection, visit: Visit, reference: str, found: Ticket | None) -> bool:
    """Too many wrong references pause a network address, except for a chat that asks about its own ticket."""
    if found and _is_theirs(db, visit, found):
        return False
    limits = {f"references from {visit.client}": WRONG_REFERENCES}
    return not guesses.admit(db, limits, wrong=None if found else reference)


def _their_tickets(db: Connection, visit: Visit) -> list[Ticket]:
    """This chat's tickets, and the verified ones of its orders and its customer."""
    customer = visit.access.customer
    others = tickets.of_customer(db, list(visit.access.opened), customer.email if customer else None)
    found = {ticket.id: ticket for ticket in others if ticket.verified_by and _is_theirs(db, visit, ticket)}
    found |= {ticket.id: ticket for ticket in tickets.of_chat(db, visit.conversation.id)}
    return [found[ticket_id] for ticket_id in sorted(found, reverse=True)[:LISTED]]


def _is_theirs(db: Connection, visit: Visit, ticket: Ticket) -> bool:
    """Whether this chat has joined the ticket, or has proved its order or its address."""
    opened = visit.access.open_order(ticket.order_key) if ticket.order_key else None
    holds_order = opened is not None and opened.email in (None, ticket.email)
    return holds_order or bool(_proof(db, visit, ticket)) or visit.conversation.id in tickets.chats(db, ticket.id)


def _proof(db: Connection, visit: Visit, ticket: Ticket) -> Proof | None:
    """The best that this chat has proved about the ticket."""
    customer = visit.access.customer
    if customer and customer.email == ticket.email:
        return customer.proof
    joined_with = tickets.chats(db, ticket.id).get(visit.conversation.id)
    return joined_with or ticket.proof_in(_sender(visit, ticket.kind, ticket.order_key).standing)


def _order_number(db: Connection, visit: Visit, ticket: Ticket) -> str | None:
    if not (ticket.order_key and _is_theirs(db, visit, ticket)):
        return None
    opened = visit.access.open_order(ticket.order_key)
    return opened.number if opened else ticket.order_key


def _state(db: Connection, visit: Visit, ticket: Ticket) -> RequestState:
    return RequestState(
        reference=ticket.reference,
        about=ticket.kind,
        order_number=_order_number(db, visit, ticket),
        state="withdrawn" if ticket.withdrawn else ticket.state,
        reply=_unshown_reply(db, visit, ticket),
    )


def _unshown_reply(db: Connection, visit: Visit, ticket: Ticket) -> str:
    """The latest reply from staff, for a verified customer who is back in a chat that does not show it."""
    proof, reply = _proof(db, visit, ticket), threads.latest_reply(db, ticket.id)
    if not (reply and proof and ticket.admits(proof)) or threads.is_in_chat(db, reply, visit.conversation.id):
        return ""
    threads.mark_read(db, reply.id)
    return reply.text


def _opened(
    db: Connection, visit: Visit, ticket: Ticket, order_number: str | None, item: str | None, *, already_open: bool
) -> TicketOpened:
    is_verified = ticket.verified_by and _proof(db, visit, ticket)
    return TicketOpened(
        reference=ticket.reference,
        about=ticket.kind,
        order_number=order_number,
        item=item,
        already_open=already_open,
        unverified=ticket.kind not in ("person", "question") and not is_verified,
        reply_by_email=bool(visit.services.mailer and ticket.email),
        reply_time=visit.shop.reply_time,
    )
