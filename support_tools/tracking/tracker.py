"""Between the tools and the carrier: scans at hand, shared requests, and the last known scan when a call fails."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial

from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, Tracking
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import Failure, Tracked
from support_tools.domain.shop import Profile
from support_tools.store import scans
from support_tools.store.database import Database
from support_tools.tracking.recording import quiet_after, record_call, supersedes
from support_tools.tracking.situations import explained, tracked, untrackable
from support_tools.tracking.source import Carrier, CarrierDown, NotFollowed, ParcelRejected

FRESH_FOR = timedelta(seconds=60)
"""How long the answer to a call serves others who ask."""
PUSHES_STOPPED_AFTER = timedelta(hours=1)


class Tracker:
    def __init__(
        self,
        database: Database,
        carrier: Carrier,
        *,
        trust_pushes: bool = False,
        ignore_before: datetime | None = None,
    ) -> None:
        """Calls from before `ignore_before` never count as fresh."""
        self.carrier = carrier
        self._database = database
        self._trust_pushes = trust_pushes
        self._ignore_before = ignore_before
        self._requests: dict[str, asyncio.Task[Tracking | CarrierDown]] = {}
        self._saving: set[asyncio.Task[None]] = set()

    async def track(
        self, parcel: Parcel, shop: Profile, on_retry: Callable[[], None] = lambda: None, placed_on: date | None = None
    ) -> Tracked | Failure:
        """`placed_on` is the day of the order, which tells a new label from one that should have been scanned."""
        number, known, current = parcel.tracking_number, None, False
        told = partial(tracked, parcel, shop=shop, placed_on=placed_on)
        with suppress(StoreDown):  # The carrier can still be asked.
            known, current = await self._database.read(self._at_hand, number)
        if known and current:
            return Tracked(parcel=told(known))
        if number not in self._requests:
            self._requests[number] = asyncio.create_task(self._ask(parcel, on_retry))
        news = await asyncio.shield(self._requests[number])
        if isinstance(news, NotFollowed):
            return Tracked(parcel=told(known, stale=True) if known else explained(parcel, "not_connected"))
        if isinstance(news, CarrierDown):
            lasting = isinstance(news, ParcelRejected)
            without_news = untrackable(parcel) if lasting else explained(parcel, "unavailable")
            last = told(known, stale=True) if known else without_news
            return Failure(source="carrier", message=str(news), parcel=last, lasting=lasting)
        if known and not supersedes(news, known):
            return Tracked(parcel=told(known, stale=news.is_blank and not known.is_blank))
        return Tracked(parcel=told(news))

    def _at_hand(self, db: Connection, number: str) -> tuple[Tracking | None, bool]:
        """The last known tracking, and whether it can be told as current."""
        known = scans.last_known(db, number)
        if known is None:
            return None, False
        age = now() - known.checked_at
        if not known.pushed and age < FRESH_FOR and known.checked_at >= (self._ignore_before or known.checked_at):
            return known, True
        return known, self._trust_pushes and age < quiet_after(known) and pushes_arrive(scans.last_push(db))

    async def _ask(self, parcel: Parcel, on_retry: Callable[[], None]) -> Tracking | CarrierDown:
        answer: Tracking | CarrierDown
        try:
            answer = await self.carrier.track(parcel, on_retry)
        except CarrierDown as down:
            answer = down
        finally:
            del self._requests[parcel.tracking_number]
        saving = asyncio.create_task(self._save(parcel.tracking_number, answer))  # The card need not wait for this.
        self._saving.add(saving)
        saving.add_done_callback(self._saving.discard)
        return answer

    async def _save(self, number: str, answer: Tracking | CarrierDown) -> None:
        with suppress(StoreDown):
            await self._database.write(record_call, number, answer)


def pushes_arrive(last_push: datetime | None) -> bool:
    return last_push is not None and now() - last_push < PUSHES_STOPPED_AFTER
