"""Giving each recent parcel a tracker before anyone asks, and asking again about those that have gone quiet."""

import asyncio
from datetime import timedelta

from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, Tracking
from support_tools.domain.records import Shipment
from support_tools.store import leases, scans
from support_tools.store.database import Database, lock
from support_tools.tracking.easypost import EasyPost
from support_tools.tracking.recording import quiet_after, record_call
from support_tools.tracking.source import CarrierDown, ParcelRejected

ROUND = timedelta(seconds=10)
CALLS_A_ROUND = 40
"""Four a second, under the five that EasyPost allows on its strictest endpoints."""
START_WITHIN = timedelta(days=30)
"""Counted from the order. An older parcel has most likely arrived."""
STOP_AFTER = timedelta(days=75)
"""EasyPost bills a repeated tracker anew after three months."""
REST = timedelta(minutes=1)
"""How long following pauses after a failed call, be it a shopper's or its own."""
RETRY_FAILED = timedelta(minutes=15)
RETRY_REJECTED = timedelta(days=1)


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
        """How many more trackers the budget allows now."""
        return max(self.trackers_a_day - scans.trackers_paid(db), 0)

    def _due(self, db: Connection) -> list[Shipment]:
        today, affordable = now().date(), min(self.left_today(db), CALLS_A_ROUND)
        new = scans.unfollowed(db, today - START_WITHIN, affordable) if affordable else []
        quiet = scans.gone_quiet(db, today - STOP_AFTER, CALLS_A_ROUND - len(new), may_pay=affordable > len(new))
        return list({shipment.tracking_number: shipment for shipment in (*new, *quiet)}.values())

    async def _ask(self, shipment: Shipment) -> bool:
        """Ask about the parcel and store the answer. Returns False if the service is in trouble."""
        number = shipment.tracking_number
        if not await self._database.write(self._claim, number):
            return True
        answer: Tracking | CarrierDown
        try:
            answer = await self._carrier.track_once(Parcel(tracking_number=number, carrier=shipment.carrier))
        except CarrierDown as down:
            answer = down
        await self._database.write(_keep, number, answer)
        return isinstance(answer, Tracking | ParcelRejected)

    def _claim(self, db: Connection, number: str) -> bool:
        """The budget is checked again under a lock, because a slow round can overlap another process's."""
        lock(db, "scans")
        return scans.claim(db, number, now() + RETRY_FAILED, may_pay=self.left_today(db) > 0)


def _claim_round(db: Connection) -> bool:
    call = scans.last_call(db)
    resting = call.at and call.problem and now() - call.at < max(REST, timedelta(seconds=call.rest))
    return not resting and leases.claim_period(db, "following", ROUND)


def _keep(db: Connection, number: str, answer: Tracking | CarrierDown) -> None:
    lock(db, "scans")
    if isinstance(answer, Tracking):
        scans.put_off(db, number, now() + quiet_after(answer))  # This stands if the answer is no news.
    elif isinstance(answer, ParcelRejected):
        scans.put_off(db, number, now() + RETRY_REJECTED)
        scans.note_refusal(db, number)
    record_call(db, number, answer)
