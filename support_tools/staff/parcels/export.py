"""Parcels in trouble as a CSV file."""

from datetime import date

from sqlalchemy import Connection

from support_tools.domain.shop import Profile
from support_tools.staff import spreadsheets
from support_tools.staff.parcels import board

HEADINGS = (
    "Trouble", "Order", "Email", "Carrier", "Tracking number", "Last scan", "Place", "Scanned on",
    "Days without a scan", "Estimate", "Checked on", "Emailed on", "Ticket",
)  # fmt: skip


def as_csv(db: Connection, shop: Profile, wanted: board.Filter) -> bytes:
    return spreadsheets.as_csv(HEADINGS, (_cells(parcel, shop) for parcel in board.troubled(db, shop, wanted)))


def _cells(parcel: board.Troubled, shop: Profile) -> tuple[str | date | int | None, ...]:
    tracking = parcel.tracking
    return (
        parcel.label,
        parcel.order_number,
        parcel.email,
        parcel.carrier,
        parcel.tracking_number,
        parcel.last_scan.message,
        parcel.last_scan.place,
        tracking.scanned_on,
        parcel.silent_days,
        tracking.estimated_delivery,
        tracking.checked_at.astimezone(shop.zone).date(),
        parcel.emailed_at and parcel.emailed_at.astimezone(shop.zone).date(),
        parcel.ticket,
    )
