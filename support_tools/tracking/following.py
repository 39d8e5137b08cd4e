"""Giving each recent parcel a tracker before anyone asks, and asking again about those that have gone quiet."""

import asyncio
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, Tracking
from support_tools.domain.records import Shipment
from support_tools.domain.resilience import LONGEST_REST
from support_tools.store import documents, leases, scans
from support_tools.store.database import Database, lock
from support_tools.tracking.easypost import EasyPost
from support_tools.tracking.recording import quiet_after, record
from support_tools.tracking.source import CarrierDown, ParcelRejected

ROUND = timedelta(seconds=10)
CALLS_A_ROUND = 40
"""Four a second, under the five that EasyPost allows on its strictest endpoints."""
START_WITHIN = timedelta(days=30)
"""Of the order. An older parcel has most likely arrived."""
STOP_AFTER = timedelta(days=75)
"""EasyPost bills a repeated tracker anew after three months."""
REST = timedelta(minutes=1)
RETRY_FAILED = timedelta(minutes=15)
RETRY_REJECTED = timedelta(days=1)


class Following(BaseModel):
    """How the latest call went, for every process to see."""

    problem: str | None = None
    resume_at: datetime | None = None


class Follower:
    def __init__(self, database: Database, carrier: EasyPost, trackers_a_day: int) -> None:
        self.trackers_a_day = trackers_a_day
        self._database, self._carrier = database, carrier

    async def follow(self) -> None:
        """One round, if no other process has it. Shoppers come first: any sign of trouble ends the round."""
        if not await self._database.write(_claim_round):
            return
        calls: list[asyncio.Task[bool]] = []
        async with asyncio.TaskGroup() as group:
            for shipment in await self._database.read(self._due):
                if self._carrier.breaker.state != "closed" or any(c.done() and not c.result() for c in calls):
                    break
                calls.append(group.create_task(self._ask(shipment)))
                await asyncio.sleep(ROUND.total_seconds() / CALLS_A_ROUND)

    def left_today(self, db: Connection) -> int:
        """The budget is for any 24 hours, so no change of day or time zone lifts it."""
        return max(self.trackers_a_day - scans.paid_since(db, now() - timedelta(days=1)), 0)

    def _due(self, db: Connection) -> list[Shipment]:
        today, affordable = now().date(), min(self.left_today(db), CALLS_A_ROUND)
        new = scans.unfollowed(db, today - START_WITHIN, affordable) if affordable else []
        quiet = scans.gone_quiet(db, today - STOP_AFTER, CALLS_A_ROUND - len(new))
        return list({shipment.tracking_number: shipment for shipment in (*new, *quiet)}.values())

    async def _ask(self, shipment: Shipment) -> bool:
        """False if the service is in trouble."""
        number = shipment.tracking_number
        if not await self._database.write(self._claim, number):
            return True
        try:
            news = await self._carrier.track_once(Parcel(tracking_number=number, carrier=shipment.carrier))
        except ParcelRejected:
            await self._database.write(scans.put_off, number, now() + RETRY_REJECTED)
        except CarrierDown as down:
            rest = max(timedelta(seconds=min(down.rest, LONGEST_REST)), REST)
            await self._database.write(documents.save, Following(problem=str(down), resume_at=now() + rest))
            return False
        else:
            await self._database.write(_keep, number, news)
        return True

    def _claim(self, db: Connection, number: str) -> bool:
        """Checked again under a lock, because a slow round can overlap another process's."""
        lock(db, "scans")
        return scans.claim(db, number, now() + RETRY_FAILED, may_pay=self.left_today(db) > 0)


def latest(db: Connection) -> Following:
    return documents.load(db, Following) or Following()


def _claim_round(db: Connection) -> bool:
    return (latest(db).resume_at or now()) <= now() and leases.claim_period(db, "following", ROUND)


def _keep(db: Connection, number: str, news: Tracking) -> None:
    lock(db, "scans")
    scans.put_off(db, number, now() + quiet_after(news))  # This holds if the news is no newer than ours.
    record(db, [(number, news)])
    documents.save(db, Following())
