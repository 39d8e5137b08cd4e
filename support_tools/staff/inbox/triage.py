"""The list of tickets: what can't wait, then the longest wait."""

from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, or_, select

from support_tools.domain.orders import order_key
from support_tools.domain.results import TicketKind
from support_tools.domain.tickets import BEFORE_SHIPPING, FROM_SHOPPER, State, Ticket
from support_tools.staff.search_terms import Term, terms_in
from support_tools.store import outbox, tickets
from support_tools.store import tables as t

_c, _entry, _order = t.tickets.c, t.entries.c, t.orders.c
_UNSHIPPED = exists().where(
    _order.key == _c.order_key,
    (_order.status == "partly_shipped")
    | (_order.status.in_(("processing", "on_hold")) & ~exists().where(t.parcels.c.order_key == _order.key)),
)
_URGENT = (_c.state == "waiting") & _c.kind.in_(BEFORE_SHIPPING) & _UNSHIPPED


@dataclass(frozen=True)
class Filter:
    text: str = ""
    """A reference, an order number, an address, or words of the thread in any order."""
    kind: TicketKind | None = None
    assignee: str | None = None
    """An empty name finds the tickets that nobody has taken."""


class Row(NamedTuple):
    ticket: Ticket
    urgent: bool
    latest: str | None
    """What the shopper wrote last, if that came after the request."""


def page(db: Connection, state: State, wanted: Filter, offset: int, limit: int) -> list[Row]:
    """Of answered and closed tickets, the latest come first. A reference finds its ticket in any state."""
    listed = or_(_c.state == state, *(tickets.has_reference(term.word) for term in terms_in(wanted.text)))
    order = (_URGENT.desc(), _c.state_since) if state == "waiting" else (_c.state_since.desc(),)
    found = select(_URGENT, *tickets.COLUMNS).where(listed, *_conditions(wanted)).order_by(*order, _c.id)
    rows = db.execute(found.offset(offset).limit(limit)).all()
    return [Row(ticket := tickets.from_row(row), bool(row[0]), _latest(db, ticket)) for row in rows]


def counts(db: Connection, wanted: Filter) -> dict[State, int]:
    return dict(db.execute(select(_c.state, func.count()).where(*_conditions(wanted)).group_by(_c.state)).all())


def waiting(db: Connection) -> int:
    return tickets.counts(db).get("waiting", 0)


def demo_mail(db: Connection) -> list[outbox.Kept]:
    """The latest mail that the demo kept instead of sending."""
    return outbox.latest(db, 30)


def version(db: Connection) -> int:
    """It grows whenever anything happens on any ticket."""
    return db.scalar(select(func.max(_entry.id))) or 0


def _latest(db: Connection, ticket: Ticket) -> str | None:
    written = select(_entry.text).where(_entry.ticket_id == ticket.id, _entry.kind.in_(FROM_SHOPPER))
    text = db.scalar(written.order_by(_entry.at.desc(), _entry.id.desc()).limit(1))
    return text if text != ticket.note else None


def _conditions(wanted: Filter) -> list[ColumnElement[bool]]:
    conditions = [_holding(term) for term in terms_in(wanted.text)]
    if wanted.kind:
        conditions.append(_c.kind == wanted.kind)
    if wanted.assignee is not None:
        conditions.append(_c.assignee.is_not_distinct_from(wanted.assignee or None))
    return conditions


def _holding(term: Term) -> ColumnElement[bool]:
    if term.address:
        return (_c.email == term.address) | _thread_has(f"<{term.address}>")
    return or_(
        tickets.has_reference(term.word),
        _c.order_key == order_key(term.typed),
        _c.item.icontains(term.typed, autoescape=True),
        _thread_has(term.word),
    )


def _thread_has(text: str) -> ColumnElement[bool]:
    return _c.id.in_(select(_entry.ticket_id).where(_entry.searchable.contains(text, autoescape=True)))
