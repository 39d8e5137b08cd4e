"""Orders, and how current they are."""

from sqlalchemy import Column, Date, Double, Index, Integer, Table, Text

from support_tools.store.tables.columns import Moment, Money, metadata, only_where, owner

orders = Table(
    "orders",
    metadata,
    Column("key", Text, primary_key=True),
    Column("number", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("placed_on", Date, nullable=False),
    Column("email", Text, index=True),
    Column("postcode", Text),
    Column("currency", Text),
    Column("total", Money),
    Column("confirmation", Text),
    Column("postcode_key", Text),  # Only where the postcode is the order's proof.
    Column("refunds", Text),  # JSON
    Column("source_id", Text),
    Column("admin_link", Text),
    Index("ix_orders_postcode_key", "postcode_key", **only_where("postcode_key IS NOT NULL")),
    Index("ix_orders_source_id", "source_id", **only_where("source_id IS NOT NULL")),
    sqlite_with_rowid=False,
)
items = Table(
    "items",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("quantity", Double, nullable=False),
    Column("tracking_number", Text),
    sqlite_with_rowid=False,
)
parcels = Table(
    "parcels",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("tracking_number", Text, primary_key=True, index=True),
    Column("carrier", Text),
    Column("link", Text),
    Column("source_id", Text),
    sqlite_with_rowid=False,
)
feeds = Table(
    "feeds",
    metadata,
    Column("source", Text, primary_key=True),
    Column("updated_at", Moment),
    Column("problem", Text),
    Column("cursor", Text),
)
