"""Between the tools and the carrier: fresh scans, shared requests, and the last known scan when a call fails."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, Tracking
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import Failure, Tracked
from support_tools.domain.shop import Profile
from support_tools.store import scans
from support_tools.store.database import Database
from support_tools.tracking.easypost import CarrierDown, EasyPost
from support_tools.tracking.situations import explained, tracked

FRESH_FOR = timedelta(seconds=60)
_NO_NEWS = ("unknown", "error")


class Tracker:
    def __init__(self, database: Database, carrier: EasyPost, *, ignore_before: datetime | None = None) -> None:
        """Scans from before `ignore_before` never count as fresh."""
        self.carrier = carrier
        self._database = database
        self._ignore_before = ignore_before
        self._requests: dict[str, asyncio.Task[Tracking | CarrierDown]] = {}
        self._saving: set[asyncio.Task[None]] = set()

    async def track(
        self, parcel: Parcel, shop: Profile, on_retry: Callable[[], None] = lambda: None
    ) -> Tracked | Failure:
        number, known = parcel.tracking_number, None
        with suppress(StoreDown):  # The carrier can still be asked.
            known = await self._database.read(scans.last_known, number)
        if known and self._is_fresh(known):
            return Tracked(parcel=tracked(parcel, known, shop))
        if number not in self._requests:
            self._requests[number] = asyncio.create_task(self._ask(parcel, known, on_retry))
        news = await asyncio.shield(self._requests[number])
        if isinstance(news, CarrierDown):
            last = tracked(parcel, known, shop, stale=True) if known else explained(parcel, "unavailable")
            return Failure(source="carrier", message=str(news), parcel=last)
        return Tracked(parcel=tracked(parcel, news, shop, stale=news is known))

    def _is_fresh(self, known: Tracking) -> bool:
        return now() - known.checked_at < FRESH_FOR and known.checked_at >= (self._ignore_before or known.checked_at)

    async def _ask(
        self, parcel: Parcel, known: Tracking | None, on_retry: Callable[[], None]
    ) -> Tracking | CarrierDown:
        try:
            news = await self.carrier.track(parcel, on_retry)
        except CarrierDown as down:
            return down
        finally:
            del self._requests[parcel.tracking_number]
        if known and news.status in _NO_NEWS and known.status not in _NO_NEWS:
            return known
        saving = asyncio.create_task(self._save(parcel.tracking_number, news))  # The card need not wait for this.
        self._saving.add(saving)
        saving.add_done_callback(self._saving.discard)
        return news

    async def _save(self, number: str, news: Tracking) -> None:
        with suppress(StoreDown):
            await self._database.write(scans.save, number, news)
