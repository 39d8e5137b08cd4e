"""Orders, and how current they are."""

from sqlalchemy import (
    Column,
    Date,
    Index,
    Integer,
    Table,
    Text,
)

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
    Index("ix_orders_postcode", "postcode", **only_where("email IS NULL")),
    sqlite_with_rowid=False,
)
items = Table(
    "items",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("quantity", Integer, nullable=False),
    Column("tracking_number", Text),
    sqlite_with_rowid=False,
)
parcels = Table(
    "parcels",
    metadata,
    owner("order_key", "orders.key", primary_key=True),
    Column("tracking_number", Text, primary_key=True, index=True),
    Column("carrier", Text),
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
