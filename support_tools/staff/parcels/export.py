"""Parcels in trouble as a CSV file, in which text stays text."""

import csv
import io
import re
from datetime import date

from sqlalchemy import Connection

from support_tools.domain.shop import Profile
from support_tools.staff.parcels import board

HEADINGS = (
    "Trouble", "Order", "Email", "Carrier", "Tracking number", "Last scan", "Place", "Scanned on",
    "Days without a scan", "Estimate", "Checked on", "Emailed on", "Ticket",
)  # fmt: skip
_FORMULA_OR_NUMBER = re.compile(r"\s*[=+\-@]|(?![1-9]\d{0,10}$)\d[\d\s.,/:eE+-]*$")


def as_csv(db: Connection, shop: Profile, wanted: board.Filter) -> bytes:
    sheet = io.StringIO()
    rows = csv.writer(sheet)
    rows.writerow(HEADINGS)
    rows.writerows(map(_guarded, _cells(parcel, shop)) for parcel in board.troubled(db, shop, wanted))
    return sheet.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.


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


def _guarded(cell: object) -> object:
    """A spreadsheet would run "=1+1", round a long number and read "1-2" as a date. An apostrophe stops all that."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA_OR_NUMBER.match(cell) else cell
