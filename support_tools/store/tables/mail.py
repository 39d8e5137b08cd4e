"""Email."""

from sqlalchemy import (
    Column,
    Integer,
    Table,
    Text,
)

from support_tools.store.tables.columns import Moment, metadata, owner, serial

mails = Table(
    "mails",
    metadata,
    serial(),
    owner("ticket_id", "tickets.id", nullable=True, index=True),
    owner("order_key", "orders.key", nullable=True, index=True),
    Column("message_id", Text, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("problem", Text),
    Column("due_at", Moment, index=True),
    Column("expires_at", Moment, nullable=False),
    sqlite_autoincrement=True,
)
outbox = Table(
    "outbox",
    metadata,
    serial(),
    Column("at", Moment, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),
)
