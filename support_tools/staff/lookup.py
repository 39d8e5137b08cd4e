"""Orders as staff see them: any order, with no proof asked."""

import asyncio

from sqlalchemy import Connection

from support_tools.domain.orders import Order, order_key
from support_tools.domain.records import OrderRecord
from support_tools.domain.shop import Profile
from support_tools.domain.text import email_key, is_email, printable
from support_tools.domain.tickets import Ticket
from support_tools.orders.book import for_shopper
from support_tools.store import orders, tickets
from support_tools.wiring import Setup


def find(db: Connection, text: str) -> list[OrderRecord]:
    """By order number, email address or tracking number."""
    if is_email(text := printable(text)):
        return orders.of_customer(db, email_key(text))
    order = orders.find(db, text)
    return [order] if order else orders.holding(db, "".join(text.split()))


def tickets_of(db: Connection, order: OrderRecord) -> list[Ticket]:
    return tickets.of_customer(db, [order_key(order.number)], None)


async def tracked(setup: Setup, record: OrderRecord, shop: Profile) -> Order:
    """Where the carrier fails, a parcel has its last known scan, marked as old."""
    order, (services, _) = for_shopper(record), await setup.parts()
    if not services.tracker:
        return order
    results = await asyncio.gather(*(services.tracker.track(parcel, shop) for parcel in order.parcels))
    return order.model_copy(update={"parcels": tuple(result.parcel for result in results)})
