"""Requests for staff."""

import secrets
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, func, insert, or_, select, update

from support_tools.domain.access import Proof
from support_tools.domain.clock import now
from support_tools.domain.results import TicketKind
from support_tools.store import tables as t
from support_tools.store.database import lock

State = Literal["waiting", "answered", "closed"]
STATES: tuple[State, ...] = ("waiting", "answered", "closed")

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # None that look alike.
_c = t.tickets.c


@dataclass(frozen=True, kw_only=True)
class Request:
    conversation_id: int
    kind: TicketKind
    order_key: str | None
    verified_by: Proof | None
    email: str | None
    note: str


@dataclass(frozen=True, kw_only=True)
class Ticket(Request):
    id: int
    reference: str
    state: State
    opened_at: datetime


def open_once(db: Connection, request: Request) -> tuple[Ticket, bool]:
    """The ticket for this request, and whether it is new. A repeat adds what it knows to the first."""
    lock(db, "tickets")
    same_order = _c.order_key.is_not_distinct_from(request.order_key)
    repeat = _c.conversation_id == request.conversation_id
    if request.kind != "person":
        repeat &= or_(same_order, _c.order_key.is_(None))
        if request.verified_by:  # The same customer, back in a new chat.
            repeat |= same_order & _c.verified_by.is_not(None)
    if row := db.execute(select(t.tickets).where(repeat, _c.kind == request.kind, _c.state != "closed")).first():
        return _add_to(db, Ticket(**row._asdict()), request), False
    fresh = asdict(request) | {"reference": _reference(db), "state": "waiting", "opened_at": now()}
    return Ticket(**db.execute(insert(t.tickets).returning(t.tickets), fresh).one()._asdict()), True


def _add_to(db: Connection, ticket: Ticket, repeat: Request) -> Ticket:
    notes = [ticket.note] if repeat.note in ticket.note else [ticket.note, repeat.note]
    if repeat.conversation_id != ticket.conversation_id:
        notes.append(f"(Asked again in a new chat. The earlier one is conversation {ticket.conversation_id}.)")
    ticket = replace(ticket, conversation_id=repeat.conversation_id, state="waiting", note="\n".join(notes).strip())
    if repeat.verified_by or not ticket.verified_by:  # The order, its proof and its address only ever change together.
        order_key, email = repeat.order_key or ticket.order_key, repeat.email or ticket.email
        ticket = replace(ticket, order_key=order_key, verified_by=repeat.verified_by, email=email)
    db.execute(update(t.tickets).where(_c.id == ticket.id), asdict(ticket))
    return ticket


def _reference(db: Connection) -> str:
    while True:
        reference = "PD-" + "".join(secrets.choice(_LETTERS) for _ in range(6))
        if find(db, reference) is None:
            return reference


def find(db: Connection, reference: str) -> Ticket | None:
    row = db.execute(select(t.tickets).where(_c.reference == reference)).first()
    return Ticket(**row._asdict()) if row else None


def page(db: Connection, state: State, offset: int, limit: int) -> list[Ticket]:
    """The longest wait first; of closed tickets, the newest."""
    order = _c.opened_at.desc() if state == "closed" else _c.opened_at
    rows = db.execute(select(t.tickets).where(_c.state == state).order_by(order).offset(offset).limit(limit))
    return [Ticket(**row._asdict()) for row in rows]


def counts(db: Connection) -> dict[State, int]:
    return dict(db.execute(select(_c.state, func.count()).group_by(_c.state)).all())


def set_state(db: Connection, ticket_id: int, state: State) -> None:
    db.execute(update(t.tickets).where(_c.id == ticket_id).values(state=state))


def shopper_wrote(db: Connection, conversation_id: int) -> None:
    answered = (_c.conversation_id == conversation_id) & (_c.state == "answered")
    db.execute(update(t.tickets).where(answered).values(state="waiting"))
