"""The owner's figures about tickets, and about who handles them."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from support_tools.domain.clock import now
from support_tools.domain.period import Period
from support_tools.domain.results import TicketKind
from support_tools.staff import people
from support_tools.store import tables as t

AGES = {
    "Under 4 hours": timedelta(),
    "4 to 24 hours": timedelta(hours=4),
    "1 to 3 days": timedelta(days=1),
    "Over 3 days": timedelta(days=3),
}
"""Each band of the backlog, with the wait at which it begins."""

_c, _entry = t.tickets.c, t.entries.c


class Median(NamedTuple):
    time: timedelta | None
    of: int


class Load(NamedTuple):
    name: str | None
    """None stands for the tickets that nobody has taken."""
    waiting: int
    answered: int
    replies: int
    closed: int


@dataclass(frozen=True)
class Workload:
    kinds: Counter[TicketKind]
    """This and the two medians cover the tickets that were opened in the period."""
    first_reply: Median
    closing: Median
    waits: list[timedelta]
    """How long each waiting ticket has waited, however old it is."""
    loads: list[Load]

    @property
    def backlog(self) -> dict[str, int]:
        bands = Counter(next(band for band in reversed(AGES) if wait >= AGES[band]) for wait in self.waits)
        return {band: bands[band] for band in AGES}


def count(db: Connection, period: Period) -> Workload:
    """Tickets that staff began count only toward the backlog and a person's load, since no shopper asked for them."""
    opened = select(_c.kind, _c.state, _c.opened_at, _c.first_reply_at, _c.state_since)
    tickets = db.execute(opened.where(_c.opened_at >= period.since, _c.origin != "staff")).all()
    waiting_since = db.scalars(select(_c.state_since).where(_c.state == "waiting"))
    return Workload(
        kinds=Counter(ticket.kind for ticket in tickets),
        first_reply=_median([ticket.first_reply_at - ticket.opened_at for ticket in tickets if ticket.first_reply_at]),
        closing=_median([ticket.state_since - ticket.opened_at for ticket in tickets if ticket.state == "closed"]),
        waits=[max(now() - since, timedelta()) for since in waiting_since],
        loads=_loads(db, period),
    )


def _median(times: list[timedelta]) -> Median:
    return Median(timedelta(seconds=median(map(timedelta.total_seconds, times))) if times else None, len(times))


def _loads(db: Connection, period: Period) -> list[Load]:
    held = select(_c.assignee, _c.state, func.count()).where((_c.state != "closed") | (_c.state_since >= period.since))
    tickets = Counter({(name, state): n for name, state, n in db.execute(held.group_by(_c.assignee, _c.state))})
    written = select(_entry.author, func.count()).where(_entry.kind == "reply", _entry.at >= period.since)
    replies = Counter({name or None: n for name, n in db.execute(written.group_by(_entry.author))})
    names = dict.fromkeys([*people.names(db), *replies, *(name for name, _ in tickets)])
    return [
        Load(name, tickets[name, "waiting"], tickets[name, "answered"], replies[name], tickets[name, "closed"])
        for name in sorted(names, key=lambda name: name is None)
    ]
