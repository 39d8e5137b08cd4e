"""Parcels, and what carriers say of them."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel

ParcelStatus = Literal[
    "pre_transit", "in_transit", "out_for_delivery", "delivered", "available_for_pickup",
    "return_to_sender", "failure", "cancelled", "unknown", "error",
]  # fmt: skip
Situation = Literal[
    "not_checked", "not_connected", "unavailable", "no_information", "label_only", "never_scanned",
    "on_time", "in_transit", "delayed", "late", "stuck", "out_for_delivery", "delivered",
    "missed_delivery", "pickup", "held", "lost", "damaged", "failed", "returning", "returned", "cancelled",
]  # fmt: skip


class Scan(BaseModel, frozen=True):
    at: datetime | None = None
    """With a zone only where the carrier gave the local one. Without it, the day is all that can be told."""
    message: str = ""
    place: str | None = None


class Tracking(BaseModel, frozen=True):
    """What the carrier said of a parcel at `checked_at`."""

    status: ParcelStatus
    detail: str | None = None
    """One of EasyPost's status details."""
    estimated_delivery: date | None = None
    first_estimate: date | None = None
    """Carriers move an estimate until it comes true, so their punctuality is measured by this one."""
    signed_by: str | None = None
    scans: tuple[Scan, ...] = ()
    """Newest first."""
    picked_up_on: date | None = None
    attempted_on: date | None = None
    """When the carrier first tried to deliver it."""
    turned_back: bool = False
    """A scan has sent it back to the sender, so any later movement is on the way there."""
    carrier: str | None = None
    link: str | None = None
    updated_at: datetime | None = None
    """When the carrier last changed any of this. It tells which of two reports is the newer."""
    checked_at: datetime
    pushed: bool = False

    @property
    def scanned_on(self) -> date | None:
        return next((scan.at.date() for scan in self.scans if scan.at), None)

    @property
    def is_blank(self) -> bool:
        return self.status in ("unknown", "error")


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
