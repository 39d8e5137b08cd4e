"""Reading the shop's orders, and what of them a shopper may see."""

from datetime import datetime, timedelta

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.orders import Item, Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.records import Feed, OrderRecord, Shipment
from support_tools.store import orders
from support_tools.store.database import Database
from support_tools.tracking.carriers import name_and_link

OLD_AFTER = {"file": timedelta(hours=24), "shopify": timedelta(hours=1), "woocommerce": timedelta(hours=1)}
LISTED = 8


class OrderBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, number: str) -> tuple[OrderRecord | None, list[Feed]]:
        """The order if there is one, and how current our records are."""
        return await self._database.read(lambda db: (orders.find(db, number), orders.feeds(db)))

    async def of_customer(self, email: str) -> tuple[list[OrderRecord], list[Feed]]:
        return await self._database.read(lambda db: (orders.of_customer(db, email, LISTED), orders.feeds(db)))


def old_since(feeds: list[Feed]) -> datetime | None:
    """When orders last came in, unless that is recent and nothing has failed since."""
    updates = [(feed.updated_at, feed.source) for feed in feeds if feed.updated_at]
    if not updates:
        return None
    updated_at, source = max(updates)
    return updated_at if now() - updated_at > OLD_AFTER[source] or any(feed.problem for feed in feeds) else None


def for_shopper(record: OrderRecord, records_from: datetime | None = None) -> Order:
    status = record.current_status
    untracked = status == "shipped" and not record.shipments
    could_have_moved = status in ("processing", "on_hold", "partly_shipped", "ready_for_pickup") or untracked
    return Order(
        number=record.number.removeprefix("#"),
        confirmation=record.confirmation,
        status=status,
        placed_on=record.placed_on,
        currency=record.currency,
        total=record.total,
        items=tuple(Item(**line._asdict()) for line in record.lines),
        parcels=tuple(map(_parcel, record.shipments)),
        refunds=record.refunds,
        explanation=words.NO_TRACKING_NUMBER() if untracked else str(words.ORDER_EXPLANATION.get(status, "")),
        has_email=bool(record.email),
        records_from=records_from if could_have_moved else None,
    )


def _parcel(shipment: Shipment) -> Parcel:
    carrier, link = name_and_link(shipment.carrier, shipment.tracking_number)
    return Parcel(tracking_number=shipment.tracking_number, carrier=carrier, link=link or shipment.link)
