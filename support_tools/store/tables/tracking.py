"""What we know of parcels, and who waits for news of them."""

from sqlalchemy import (
    Column,
    Table,
    Text,
)

from support_tools.store.tables.columns import Moment, metadata, owner

scans = Table(
    "scans",
    metadata,
    Column("tracking_number", Text, primary_key=True),
    Column("checked_at", Moment, nullable=False, index=True),
    Column("tracking", Text, nullable=False),
)
watches = Table(
    "watches",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("until", Text, primary_key=True),
    Column("asked_at", Moment, nullable=False),
    Column("due_at", Moment, nullable=False, index=True),
)
