"""Taking a wrong tracking number off an order."""

from sqlalchemy import Connection

from support_tools.domain.records import Shipment
from support_tools.store import orders
from support_tools.store.database import lock


def parcels_of(db: Connection, number: str) -> list[Shipment] | None:
    """None if there is no such order."""
    order = orders.find(db, number)
    return order.shipments if order else None


def remove_parcel(db: Connection, number: str, tracking_number: str) -> None:
    lock(db, "orders")
    if order := orders.find(db, number):
        orders.save(db, [order.without_parcels([tracking_number])])
