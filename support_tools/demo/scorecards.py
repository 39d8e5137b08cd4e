"""A whole drill: the outages, and with Claude the labelled drafts too. The page runs it in the background."""

import asyncio
import threading
from collections.abc import Callable
from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from support_tools import logs
from support_tools.agent.connect import connect_claude, judge_prices, writer_prices
from support_tools.demo import drill, labelled
from support_tools.domain.clock import now
from support_tools.settings import Settings
from support_tools.store import documents
from support_tools.store.database import Database


class Scorecard(BaseModel):
    at: datetime = Field(default_factory=now)
    cells: list[drill.Cell]
    shares: list[str] = []
    """How the judge did on the labelled drafts. Empty without Claude."""


def estimate(settings: Settings) -> Decimal:
    """Roughly what a drill with Claude costs, in dollars."""
    draft = writer_prices(settings).of(fresh=3000, output=200).micro_usd
    verdict = judge_prices(settings).of(fresh=2000, output=200).micro_usd
    return Decimal(drill.CELLS * (draft + verdict) + len(labelled.drafts()) * verdict) / 10**6


async def play(settings: Settings, *, claude: bool, progress: Callable[[float], None]) -> Scorecard:
    model = connect_claude(settings) if claude else None
    if model is None:
        return Scorecard(cells=await drill.run(settings, progress=progress))
    try:
        cells = await drill.run(settings, claude=True, progress=lambda share: progress(share / 2))
        marks = await labelled.mark(model.judge, lambda share: progress(0.5 + share / 2))
    finally:
        await model.close()
    return Scorecard(cells=cells, shares=labelled.shares(marks))


def latest(db: Connection) -> Scorecard | None:
    return documents.load(db, Scorecard)


class BackgroundDrill:
    """One drill at a time, which goes on when its page is left, and keeps its scorecard in the shop's database."""

    def __init__(self) -> None:
        self.progress = 0.0
        self.failed = False
        self._running = threading.Lock()

    @property
    def running(self) -> bool:
        return self._running.locked()

    def start(self, settings: Settings, database: Database, *, claude: bool) -> None:
        if self._running.acquire(blocking=False):
            self.progress, self.failed = 0.0, False
            threading.Thread(target=self._run, args=(settings, database, claude), daemon=True).start()

    def _run(self, settings: Settings, database: Database, claude: bool) -> None:
        try:
            scorecard = asyncio.run(play(settings, claude=claude, progress=self._advance))
            with database.writing() as db:
                documents.save(db, scorecard)
        except Exception as error:
            logs.bug("drill", error)
            self.failed = True
        finally:
            self._running.release()

    def _advance(self, share: float) -> None:
        self.progress = share
