"""Tickets."""

from sqlalchemy import (
    Column,
    Index,
    Table,
    Text,
)

from support_tools.store.tables.columns import Moment, metadata, owner, serial

tickets = Table(
    "tickets",
    metadata,
    serial(),
    owner("conversation_id", "conversations.id", index=True),
    Column("reference", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("order_key", Text, index=True),
    Column("verified_by", Text),
    Column("email", Text, index=True),
    Column("note", Text, nullable=False),
    Column("opened_at", Moment, nullable=False),
    Index("ix_tickets_state", "state", "opened_at"),
)
