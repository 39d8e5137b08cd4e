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
    "missed_delivery", "pickup", "held", "lost", "damaged", "failed", "returning", "cancelled",
]  # fmt: skip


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
