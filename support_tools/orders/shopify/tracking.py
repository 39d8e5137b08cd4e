"""Tracking from Shopify's own fulfilment events, for a shop that has no tracking service."""

import asyncio
from collections.abc import Callable
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, ParcelStatus, Scan, Tracking
from support_tools.domain.resilience import Breaker, StoreDown
from support_tools.domain.text import printable
from support_tools.orders.shopify.api import Node, local_time, zone_of
from support_tools.orders.shopify.source import Shopify, shipments_of
from support_tools.orders.source import SyncFailed, check, expecting_answers_from
from support_tools.store import orders
from support_tools.store.database import Database
from support_tools.tracking.source import CarrierDown, LeftAlone, NotFollowed

DEADLINE = 4.0
TRACKING = """query Tracking($id: ID!) {
  shop { ianaTimezone }
  fulfillment(id: $id) {
    id displayStatus estimatedDeliveryAt deliveredAt trackingInfo { number company url }
    events(first: 12, sortKey: HAPPENED_AT, reverse: true) { nodes { status happenedAt message city province } }
  }
}"""

_MEANINGS: dict[str, tuple[ParcelStatus, str | None]] = {  # Any other status says nothing of the parcel.
    "LABEL_PURCHASED": ("pre_transit", None),
    "LABEL_PRINTED": ("pre_transit", None),
    "CONFIRMED": ("pre_transit", None),
    "CARRIER_PICKED_UP": ("in_transit", None),
    "IN_TRANSIT": ("in_transit", None),
    "DELAYED": ("in_transit", "delayed"),
    "ATTEMPTED_DELIVERY": ("in_transit", None),
    "OUT_FOR_DELIVERY": ("out_for_delivery", None),
    "READY_FOR_PICKUP": ("available_for_pickup", None),
    "DELIVERED": ("delivered", None),
    "PICKED_UP": ("delivered", None),
    "NOT_DELIVERED": ("failure", None),
    "FAILURE": ("failure", None),
    "LABEL_VOIDED": ("cancelled", None),
    "CANCELED": ("cancelled", None),
}


class ShopifyTracking:
    """A new event may not mark its order as changed, so events are read when someone asks, and not by the sync."""

    def __init__(self, shop: Shopify, database: Database) -> None:
        self.breaker = Breaker()
        self._shop, self._database = shop, database

    async def track(self, parcel: Parcel, on_retry: Callable[[], None] = lambda: None) -> Tracking:
        try:
            fulfillment = await self._database.read(orders.source_of_parcel, parcel.tracking_number)
        except StoreDown as down:
            raise LeftAlone(str(down)) from None
        if fulfillment is None:
            raise NotFollowed("Shopify has no status for this parcel by itself.")
        if not self.breaker.allows():
            raise LeftAlone("Shopify's tracking has been failing, so it is being left alone for a moment.")
        try:
            async with asyncio.timeout(DEADLINE):
                data = await self._shop.api.query(TRACKING, on_retry, id=fulfillment)
            with expecting_answers_from(self._shop.title):
                tracking = _tracking(data["fulfillment"], parcel, zone_of(data))
        except (SyncFailed, TimeoutError):
            self.breaker.failed()
            raise CarrierDown("Shopify's tracking gave no usable answer.") from None
        self.breaker.reset()
        if tracking is None:
            raise NotFollowed("Shopify has no news of this parcel. It follows only some carriers.")
        return tracking

    async def probe(self) -> None:
        try:
            await check(self._shop)
        except SyncFailed as failure:
            raise CarrierDown(str(failure)) from None

    async def close(self) -> None:
        """The connection belongs to the `Shopify` source, which closes it."""


def _tracking(fulfillment: Node | None, parcel: Parcel, zone: ZoneInfo) -> Tracking | None:
    if not fulfillment or [parcel.tracking_number] != [each.tracking_number for each in shipments_of(fulfillment)]:
        return None
    events = fulfillment["events"]["nodes"]
    said = (fulfillment["displayStatus"], *(event["status"] for event in events))
    latest = next((status for status in said if status in _MEANINGS), None)
    if latest is None:
        return None
    scans = [_scan(event, zone) for event in events]
    if not scans and fulfillment["deliveredAt"]:
        scans = [Scan(at=local_time(fulfillment["deliveredAt"], zone))]
    attempts = [local_time(event["happenedAt"], zone) for event in events if event["status"] == "ATTEMPTED_DELIVERY"]
    return Tracking(
        status=_MEANINGS[latest][0],
        detail=_MEANINGS[latest][1],
        estimated_delivery=_estimate(fulfillment["estimatedDeliveryAt"], zone),
        scans=tuple(scans),
        attempted_on=attempts[0].date() if attempts and latest == "ATTEMPTED_DELIVERY" else None,
        checked_at=now(),
    )


def _scan(event: Node, zone: ZoneInfo) -> Scan:
    place = printable(", ".join(filter(None, (event["city"], event["province"])))[:200])
    message = printable((event["message"] or "")[:200])
    return Scan(at=local_time(event["happenedAt"], zone), message=message, place=place or None)


def _estimate(moment: str | None, zone: ZoneInfo) -> date | None:
    if moment is None:
        return None
    due = datetime.fromisoformat(moment)
    return (due if due.time() == time() else due.astimezone(zone)).date()  # Midnight stands for a whole day.
