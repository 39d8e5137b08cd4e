"""Tickets, and the chats that have joined them. Whoever changes a ticket or its thread calls `hold` first."""

import secrets
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, insert, select, update

from support_tools.domain.access import Proof
from support_tools.domain.clock import now
from support_tools.domain.results import TicketKind
from support_tools.domain.tickets import STRENGTH, Origin, Standing, State, Ticket
from support_tools.store import tables as t
from support_tools.store.database import lock, put

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None that look alike.
_c, _chat = t.tickets.c, t.ticket_chats.c
COLUMNS = [_c[field.name] for field in fields(Ticket)]

HAS_OPEN_TICKET = exists().where(
    _chat.conversation_id == t.conversations.c.id, _chat.ticket_id == _c.id, _c.state != "closed"
)


def from_row(row: Row[*tuple[Any, ...]]) -> Ticket:
    return Ticket(**{column.name: row._mapping[column] for column in COLUMNS})


def hold(db: Connection) -> None:
    """Until the transaction ends, nobody else changes a ticket."""
    lock(db, "tickets")


def create(db: Connection, kind: TicketKind, origin: Origin, standing: Standing, note: str, language: str) -> Ticket:
    row = {"reference": _reference(db), "kind": kind, "origin": origin, "note": note} | standing._asdict()
    row |= {"language": language, "state": "waiting", "opened_at": now(), "state_since": now()}
    return from_row(db.execute(insert(t.tickets).returning(*COLUMNS), row).one())


def _reference(db: Connection) -> str:
    while True:
        reference = "PD-" + "".join(secrets.choice(_LETTERS) for _ in range(6))
        if find(db, reference) is None:
            return reference


def change(db: Connection, ticket: Ticket, **changes: Any) -> Ticket:
    if changes.get("state", ticket.state) != ticket.state:
        changes["state_since"] = now()
    db.execute(update(t.tickets).where(_c.id == ticket.id), changes)
    return replace(ticket, **changes)


def unassign(db: Connection, name: str) -> None:
    """Free the open tickets of someone who has left the team."""
    db.execute(update(t.tickets).where(_c.assignee == name, _c.state != "closed").values(assignee=None))


def rename_assignee(db: Connection, old: str, new: str) -> None:
    db.execute(update(t.tickets).where(_c.assignee == old).values(assignee=new))


def has_reference(typed: str) -> ColumnElement[bool]:
    """A reference may be typed with or without its prefix, and in any case."""
    letters = "".join(filter(str.isalnum, typed)).upper()
    return _c.reference.in_([f"PD-{letters}", f"PD-{letters.removeprefix('PD')}"])


def find(db: Connection, reference: str) -> Ticket | None:
    return next(iter(_where(db, has_reference(reference))), None)


def by_id(db: Connection, ticket_id: int) -> Ticket | None:
    return next(iter(_where(db, _c.id == ticket_id)), None)


def of_chat(db: Connection, conversation_id: int) -> list[Ticket]:
    return _where(db, _c.id.in_(select(_chat.ticket_id).where(_chat.conversation_id == conversation_id)))


def of_customer(db: Connection, order_keys: list[str], email: str | None) -> list[Ticket]:
    """Those that name one of the orders or the address, verified or not."""
    return _where(db, _c.order_key.in_(order_keys) | _c.email.in_([email] if email else []))


def _where(db: Connection, condition: ColumnElement[bool]) -> list[Ticket]:
    """Newest first."""
    return [from_row(row) for row in db.execute(select(*COLUMNS).where(condition).order_by(_c.id.desc()))]


def counts(db: Connection) -> dict[State, int]:
    return dict(db.execute(select(_c.state, func.count()).group_by(_c.state)).all())


def chats(db: Connection, ticket_id: int) -> dict[int, Proof | None]:
    """The conversations that have joined, each with the best that it has proved."""
    joined = select(_chat.conversation_id, _chat.proof).where(_chat.ticket_id == ticket_id)
    return dict(db.execute(joined.order_by(_chat.conversation_id)).all())


def is_customers(db: Connection, ticket: Ticket) -> bool:
    """Whether the ticket is surely the customer's own: it is verified, or staff began it and no chat has joined."""
    return bool(ticket.verified_by) or (ticket.origin == "staff" and not chats(db, ticket.id))


def present_chats(db: Connection, ticket_id: int) -> dict[int, Proof | None]:
    """The conversations that have joined, and that the shopper has not ended."""
    joined = chats(db, ticket_id)
    present = select(t.conversations.c.id).where(t.conversations.c.id.in_(joined), ~t.conversations.c.ended)
    return {conversation_id: joined[conversation_id] for conversation_id in db.scalars(present)}


def join(db: Connection, ticket_id: int, conversation_id: int, proof: Proof | None) -> None:
    best = max(proof, chats(db, ticket_id).get(conversation_id), key=STRENGTH.__getitem__)
    put(db, t.ticket_chats, {"ticket_id": ticket_id, "conversation_id": conversation_id, "proof": best})


def only_in_chat(db: Connection, conversation_id: int, *, can_mail: bool) -> list[Ticket]:
    """The chat's open tickets whose replies no email is sure to carry."""
    open_tickets = (ticket for ticket in of_chat(db, conversation_id) if ticket.state != "closed")
    return [ticket for ticket in open_tickets if not (can_mail and ticket.has_sure_address)]


def carry_over(db: Connection, ended_id: int, new_id: int, *, can_mail: bool) -> None:
    """A browser has ended its chat. Replies that could reach it nowhere else go to its next one."""
    for ticket in only_in_chat(db, ended_id, can_mail=can_mail):
        join(db, ticket.id, new_id, chats(db, ticket.id)[ended_id])


def forget(db: Connection, email: str, order_keys: Sequence[str], conversation_ids: Sequence[int]) -> int:
    """Erase the tickets of these orders and chats, and all that hold the address. Returns how many."""
    holds_address = select(t.entries.c.ticket_id).where(t.entries.c.searchable.contains(f"<{email}>", autoescape=True))
    of_chats = select(_chat.ticket_id).where(_chat.conversation_id.in_(conversation_ids))
    of_orders = _c.order_key.in_(order_keys) & _c.verified_by.is_not(None)
    theirs = (_c.email == email) | of_orders | _c.id.in_(holds_address) | _c.id.in_(of_chats)
    return db.execute(delete(t.tickets).where(theirs)).rowcount


def expire(db: Connection, before: datetime, limit: int) -> int:
    """Erase tickets that were closed before that time. Returns how many."""
    old = select(_c.id).where(_c.state == "closed", _c.state_since < before).limit(limit)
    return db.execute(delete(t.tickets).where(_c.id.in_(old))).rowcount
