"""Orders as a shopper may see them: no email, postcode or address."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from support_tools.domain.parcels import Parcel

OrderStatus = Literal[
    "processing", "on_hold", "partly_shipped", "shipped", "ready_for_pickup", "nothing_to_ship", "cancelled", "refunded"
]
"""An order with nothing to ship is complete without a parcel: it was picked up, or is digital or a service."""


def order_key(number: str) -> str:
    """What stays the same however an order number is typed: "#de-77" and "DE-77" are one order."""
    return re.sub(r"[\s#]", "", number).upper()


class Item(BaseModel, frozen=True):
    name: str
    quantity: int | float
    """A fraction for goods that are sold by length or weight."""
    tracking_number: str | None = None
    """Set only where the shop's data says which parcel holds the item."""


class Refund(BaseModel, frozen=True):
    amount: Decimal
    """In the order's currency."""
    on: date | None = None
    state: Literal["issued", "pending", "failed"] = "issued"


class Order(BaseModel, frozen=True):
    number: str
    confirmation: str | None = None
    """A second number, which some shops show at checkout in place of the first."""
    status: OrderStatus
    placed_on: date
    currency: str | None = None
    total: Decimal | None = None
    items: tuple[Item, ...] = ()
    parcels: tuple[Parcel, ...] = ()
    refunds: tuple[Refund, ...] = ()
    """Those that the shop's records show. Some records show none, so an empty list proves nothing."""
    explanation: str = ""
    """What the status means, where the parcels don't tell it all."""
    has_email: bool = True
    records_from: datetime | None = None
    """When the shop's records were last updated, set only if that is long ago."""

    @property
    def still_to_ship(self) -> bool:
        return self.status in ("processing", "on_hold", "partly_shipped")
