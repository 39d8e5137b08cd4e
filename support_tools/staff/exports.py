"""The rows behind the overview, as CSV files for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import Connection, func, select

from support_tools.domain.period import Period
from support_tools.domain.tickets import TITLES
from support_tools.staff import reports
from support_tools.staff.reports import ENDING, ENDINGS, REASON, REASONS
from support_tools.store import tables as t

_c, _turn, _ticket = t.conversations.c, t.turns.c, t.tickets.c


def days(db: Connection, period: Period) -> bytes:
    rows = (
        (day.isoformat(), endings.total(), *(endings[ending] for ending in ENDINGS))
        for day, endings in reports.conversations(db, period).days.items()
    )
    return _csv(["Day", "Conversations", *ENDINGS.values()], rows)


def conversations(db: Connection, period: Period) -> bytes:
    its = _turn.conversation_id == _c.id
    counts = (select(func.count()).where(its, only) for only in (_turn.message != "", _turn.helpful, ~_turn.helpful))
    opening = select(_turn.message).where(its).order_by(_turn.id).limit(1)
    found = select(_c.id, _c.started_at, ENDING, REASON, *(part.scalar_subquery() for part in (*counts, opening)))
    found = found.where(_c.started_at >= period.since, _c.turn_count > 0).order_by(_c.started_at)
    rows = (
        (number, _local(began, period), ENDINGS[ending], REASONS[reason], *rest)
        for number, began, ending, reason, *rest in db.execute(found)
    )
    return _csv(["Number", "Began", "Outcome", "Reason", "Messages", "Thumbs up", "Thumbs down", "First message"], rows)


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
    return _csv(["Reference", "Kind", "Order", "State", "Assignee", "Opened", "First reply", "Closed", "Request"], rows)


FILES = {"Days": days, "Conversations": conversations, "Tickets": tickets}


def _local(moment: datetime | None, period: Period) -> str | None:
    return f"{moment.astimezone(period.shop.zone):%Y-%m-%d %H:%M:%S}" if moment else None


def _csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """The byte order mark tells Excel that this is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula, or from rounding a tracking number."""
    start = cell.lstrip()
    return f"'{cell}" if start.startswith(("=", "+", "-", "@")) or start.isdecimal() else cell
