"""What we know of parcels, and who waits for news of them."""

from sqlalchemy import Column, Date, Index, Integer, Table, Text

from support_tools.store.tables.columns import Moment, metadata, owner

scans = Table(
    "scans",
    metadata,
    Column("tracking_number", Text, primary_key=True),
    Column("checked_at", Moment, nullable=False, index=True),
    Column("tracking", Text),  # Empty until the carrier has answered.
    # These six say how things stood at `checked_at`, so that the Parcels page need not read `tracking`.
    Column("situation", Text),
    Column("carrier", Text),
    Column("scanned_on", Date),
    Column("silent_days", Integer),
    Column("days_in_transit", Integer),
    Column("days_late", Integer),
    Column("ask_at", Moment, index=True),
    Column("paid_at", Moment, index=True),  # When we had a tracker made before anyone asked.
    Index(
        "ix_scans_situation",
        *("situation", "silent_days", "tracking_number", "carrier", "scanned_on", "days_in_transit", "days_late"),
    ),
)
watches = Table(
    "watches",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("until", Text, primary_key=True),
    Column("asked_at", Moment, nullable=False),
    Column("due_at", Moment, nullable=False, index=True),
    Column("language", Text, nullable=False, server_default="en"),
)
parcel_notes = Table(
    "parcel_notes",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("tracking_number", Text, primary_key=True),
    Column("trouble", Text, primary_key=True),
    Column("sent_at", Moment, nullable=False),
    Column("sent_by", Text, nullable=False),
    Column("text", Text, nullable=False),
)
