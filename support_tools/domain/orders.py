"""Orders and parcels as a shopper may see them: no email, postcode or address."""

import re
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

OrderStatus = Literal["processing", "on_hold", "partly_shipped", "shipped", "cancelled", "refunded"]
ParcelStatus = Literal[
    "pre_transit", "in_transit", "out_for_delivery", "delivered", "available_for_pickup",
    "return_to_sender", "failure", "cancelled", "unknown", "error",
]  # fmt: skip
Situation = Literal[
    "not_checked", "not_connected", "unavailable", "no_information", "label_only", "never_scanned",
    "on_time", "in_transit", "delayed", "late", "stuck", "out_for_delivery", "delivered",
    "missed_delivery", "pickup", "held", "lost", "damaged", "failed", "returning", "cancelled",
]  # fmt: skip


def order_key(number: str) -> str:
    """What stays the same however an order number is typed: "#de-77" and "DE-77" are one order."""
    return re.sub(r"[\s#]", "", number).upper()


class Scan(BaseModel, frozen=True):
    at: datetime | None = None
    """As the carrier wrote it, with no zone: carriers mark local times as UTC, so converting would mislead."""
    message: str = ""
    place: str | None = None


class Tracking(BaseModel, frozen=True):
    """What the carrier said of a parcel at `checked_at`."""

    status: ParcelStatus
    detail: str | None = None
    estimated_delivery: date | None = None
    signed_by: str | None = None
    scans: tuple[Scan, ...] = ()
    """Newest first."""
    checked_at: datetime


class Parcel(BaseModel, frozen=True):
    tracking_number: str
    carrier: str | None = None
    link: str | None = None
    """The carrier's own tracking page."""
    situation: Situation = "not_checked"
    explanation: str = ""
    next_step: str = ""
    stale: bool = False
    """The fields below are the last known ones, from `checked_at`, and not the present state."""
    status: ParcelStatus | None = None
    estimated_delivery: date | None = None
    signed_by: str | None = None
    scans: tuple[Scan, ...] = ()
    checked_at: datetime | None = None


class Item(BaseModel, frozen=True):
    name: str
    quantity: int
    tracking_number: str | None = None
    """Set only where the shop's data says which parcel holds the item."""


class Order(BaseModel, frozen=True):
    number: str
    status: OrderStatus
    placed_on: date
    currency: str | None = None
    total: Decimal | None = None
    items: tuple[Item, ...] = ()
    parcels: tuple[Parcel, ...] = ()
    explanation: str = ""
    """What the status means, where the parcels don't tell it all."""
    has_email: bool = True
    records_from: datetime | None = None
    """When the shop's records were last updated, set only if that is long ago."""

    @property
    def still_to_ship(self) -> bool:
        return self.status in ("processing", "on_hold", "partly_shipped")
