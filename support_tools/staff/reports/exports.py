"""The rows behind the overview, as CSV files for a spreadsheet."""

from datetime import datetime

from sqlalchemy import Connection, func, select

from support_tools.domain.period import Period
from support_tools.domain.tickets import TITLES
from support_tools.staff.reports.outcomes import ENDING, ENDINGS, IS_COUNTED, OPENING, REASON, REASONS, count
from support_tools.staff.spreadsheets import as_csv
from support_tools.store import tables as t

_c, _turn, _ticket = t.conversations.c, t.turns.c, t.tickets.c


def days(db: Connection, period: Period) -> bytes:
    rows = (
        (day.isoformat(), endings.total(), *(endings[ending] for ending in ENDINGS))
        for day, endings in count(db, period).days.items()
    )
    return as_csv(["Day", "Conversations", *ENDINGS.values()], rows)


def conversations(db: Connection, period: Period) -> bytes:
    its = _turn.conversation_id == _c.id
    counts = (select(func.count()).where(its, only) for only in (_turn.message != "", _turn.helpful, ~_turn.helpful))
    found = select(_c.id, _c.started_at, ENDING, REASON, *(number.scalar_subquery() for number in counts), OPENING)
    found = found.where(_c.started_at >= period.since, IS_COUNTED).order_by(_c.started_at)
    rows = (
        (number, _local(began, period), ENDINGS[ending], REASONS[reason], *rest)
        for number, began, ending, reason, *rest in db.execute(found)
    )
    return as_csv(
        ["Number", "Began", "Outcome", "Reason", "Messages", "Thumbs up", "Thumbs down", "First message"], rows
    )


def tickets(db: Connection, period: Period) -> bytes:
    found = select(t.tickets).where(_ticket.opened_at >= period.since, _ticket.origin != "staff")
    rows = (
        (
            ticket.reference,
            TITLES[ticket.kind],
            ticket.order_key and f"#{ticket.order_key}",  # Or a spreadsheet would take 00123 for a number.
            ticket.state,
            ticket.assignee,
            _local(ticket.opened_at, period),
            _local(ticket.first_reply_at, period),
            _local(ticket.state_since if ticket.state == "closed" else None, period),
            ticket.note,
        )
        for ticket in db.execute(found.order_by(_ticket.opened_at))
    )
    return as_csv(
        ["Reference", "Kind", "Order", "State", "Assignee", "Opened", "First reply", "Closed", "Request"], rows
    )


FILES = {"Days": days, "Conversations": conversations, "Tickets": tickets}


def _local(moment: datetime | None, period: Period) -> str | None:
    return f"{moment.astimezone(period.shop.zone):%Y-%m-%d %H:%M:%S}" if moment else None
