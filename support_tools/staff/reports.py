"""Figures for staff, counted in SQL from recorded turns."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, Integer, bindparam, cast, func, select

from support_tools.domain.reading import Topic
from support_tools.domain.shop import Profile
from support_tools.store import spend
from support_tools.store import tables as t

_c, _w, _call = t.conversations.c, t.warnings.c, t.tool_calls.c
_STARTED = select(func.count()).where(
    _c.started_at >= bindparam("since"), _c.started_at < bindparam("until"), _c.turn_count > 0
)
_WARNINGS = (
    select(_w.source, func.count()).where(_w.at >= bindparam("since"), _w.at < bindparam("until")).group_by(_w.source)
)


class Day(NamedTuple):
    day: date
    conversations: int
    warnings: dict[str, int]
    """Turns with a warning, by source."""
    micro_usd: int


class ToolFigures(NamedTuple):
    tool: str
    calls: int
    failed: int
    median_ms: int
    p95_ms: int


class RecentCall(NamedTuple):
    at: datetime
    tool: str
    failed: bool
    outcome: str
    attempts: int
    duration_ms: int


@dataclass(frozen=True)
class Figures:
    days: list[Day]
    topics: dict[Topic, int]
    """Turns, by topic."""
    warned_turns: int
    with_ticket: int
    """Conversations."""
    tools: list[ToolFigures]

    @property
    def conversations(self) -> int:
        return sum(day.conversations for day in self.days)


def of_last(db: Connection, count: int, shop: Profile) -> Figures:
    """For the shop's last `count` days, today included."""
    days = [shop.today() - timedelta(days=back) for back in reversed(range(count))]
    since = _midnight(days[0], shop)
    topics = select(t.turns.c.topic, func.count()).where(t.turns.c.at >= since)
    ticketed = select(func.count(_c.id.distinct())).join_from(t.tickets, t.conversations).where(_c.started_at >= since)
    return Figures(
        days=[_day(db, day, shop) for day in days],
        topics=dict(db.execute(topics.group_by(t.turns.c.topic)).all()),
        warned_turns=db.scalar(select(func.count(_w.turn_id.distinct())).where(_w.at >= since)) or 0,
        with_ticket=db.scalar(ticketed) or 0,
        tools=_tools(db, since),
    )


def warnings_between(db: Connection, since: datetime, until: datetime) -> dict[str, int]:
    return dict(db.execute(_WARNINGS, {"since": since, "until": until}).all())


def recent_calls(db: Connection, count: int) -> list[RecentCall]:
    calls = select(*(_call[name] for name in RecentCall._fields)).order_by(_call.id.desc()).limit(count)
    return [RecentCall(*row) for row in db.execute(calls)]


def _midnight(day: date, shop: Profile) -> datetime:
    return datetime.combine(day, time(), shop.zone)


def _day(db: Connection, day: date, shop: Profile) -> Day:
    span = {"since": _midnight(day, shop), "until": _midnight(day + timedelta(days=1), shop)}
    return Day(day, db.scalar(_STARTED, span) or 0, warnings_between(db, **span), spend.on(db, day))


def _tools(db: Connection, since: datetime) -> list[ToolFigures]:
    """Counting calls by duration reads one index in order, and leaves a few thousand rows for the percentiles."""
    counts = select(_call.tool, _call.duration_ms, func.count(), func.sum(cast(_call.failed, Integer)))
    durations: defaultdict[str, dict[int, int]] = defaultdict(dict)
    failed: Counter[str] = Counter()
    for tool, ms, calls, failures in db.execute(
        counts.where(_call.at >= since).group_by(_call.tool, _call.duration_ms)
    ):
        durations[tool][ms] = calls
        failed[tool] += failures
    figures = (
        ToolFigures(tool, sum(calls.values()), failed[tool], _percentile(calls, 0.5), _percentile(calls, 0.95))
        for tool, calls in durations.items()
    )
    return sorted(figures, key=lambda tool: -tool.calls)


def _percentile(calls_by_ms: dict[int, int], share: float) -> int:
    durations = sorted(calls_by_ms)
    needed, so_far = share * sum(calls_by_ms.values()), accumulate(calls_by_ms[ms] for ms in durations)
    return next(ms for ms, calls in zip(durations, so_far, strict=True) if calls >= needed)
