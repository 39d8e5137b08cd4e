"""Figures for whoever runs the service: tool calls, warnings and spend."""

from collections import Counter, defaultdict
from datetime import date, datetime
from itertools import accumulate
from typing import NamedTuple

from sqlalchemy import Connection, Integer, cast, func, select

from support_tools.domain.period import Period
from support_tools.domain.shop import Profile
from support_tools.store import spend
from support_tools.store import tables as t

_w, _call = t.warnings.c, t.tool_calls.c


class Day(NamedTuple):
    day: date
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


def days(db: Connection, period: Period) -> list[Day]:
    return [Day(day, warnings_between(db, *period.bounds(day)), spend.on(db, day)) for day in period.days]


def spent_today(db: Connection, shop: Profile) -> int:
    return spend.today(db, shop)


def warnings_between(db: Connection, since: datetime, until: datetime) -> dict[str, int]:
    counts = select(_w.source, func.count()).where(_w.at >= since, _w.at < until)
    return dict(db.execute(counts.group_by(_w.source)).all())


def recent_calls(db: Connection, count: int) -> list[RecentCall]:
    calls = select(*(_call[name] for name in RecentCall._fields)).order_by(_call.id.desc()).limit(count)
    return [RecentCall(*row) for row in db.execute(calls)]


def tools(db: Connection, period: Period) -> list[ToolFigures]:
    """Counting calls by duration reads one index in order, and leaves a few thousand rows for the percentiles."""
    counts = select(_call.tool, _call.duration_ms, func.count(), func.sum(cast(_call.failed, Integer)))
    durations: defaultdict[str, dict[int, int]] = defaultdict(dict)
    failed: Counter[str] = Counter()
    for tool, ms, calls, failures in db.execute(
        counts.where(_call.at >= period.since).group_by(_call.tool, _call.duration_ms)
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
