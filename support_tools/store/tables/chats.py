"""Conversations and their turns."""

from sqlalchemy import (
    Boolean,
    Column,
    Index,
    Integer,
    Table,
    Text,
)

from support_tools.store.tables.columns import Moment, metadata, only_where, owner, serial

conversations = Table(
    "conversations",
    metadata,
    serial(),
    Column("secret", Text, nullable=False, unique=True),
    Column("browser", Text, index=True),
    Column("started_at", Moment, nullable=False, index=True),
    Column("active_at", Moment, nullable=False, index=True),
    Column("ended", Boolean, nullable=False),
    Column("staff_until", Moment),
    Column("turn_count", Integer, nullable=False),
    Column("customer", Text),
    sqlite_autoincrement=True,
)
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("browser", Text, primary_key=True),
    Column("email", Text, nullable=False),
    Column("until", Moment, nullable=False),
)
memories = Table(
    "memories",
    metadata,
    owner("conversation_id", "conversations.id", primary_key=True),
    Column("memory", Text, nullable=False),
)
mentions = Table(
    "mentions",
    metadata,
    owner("conversation_id", "conversations.id", primary_key=True),
    Column("mention", Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)
# `records` holds each whole turn. `turns`, `warnings` and `tool_calls` repeat what staff search and count, in
# rows narrow enough to scan.
turns = Table(
    "turns",
    metadata,
    serial(),
    owner("conversation_id", "conversations.id", index=True),
    Column("at", Moment, nullable=False),
    Column("lease_until", Moment),
    Column("topic", Text, nullable=False),
    Column("outcome", Text, nullable=False, server_default="open"),
    Column("rejected", Boolean, nullable=False),
    Column("helpful", Boolean),
    Column("message", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Index("ix_turns_topic", "topic", "at"),
    Index("one_running_turn", "conversation_id", unique=True, **only_where("lease_until IS NOT NULL")),
    sqlite_autoincrement=True,
)
waiting_messages = Table(
    "waiting_messages",
    metadata,
    serial(),
    owner("conversation_id", "conversations.id", index=True),
    Column("message", Text, nullable=False),
    Column("client", Text, nullable=False),
    sqlite_autoincrement=True,
)
records = Table(
    "records",
    metadata,
    owner("turn_id", "turns.id", primary_key=True),
    Column("turn", Text, nullable=False),
)
warnings = Table(
    "warnings",
    metadata,
    owner("turn_id", "turns.id", primary_key=True),
    Column("source", Text, primary_key=True),
    Column("at", Moment, nullable=False),
    Index("ix_warnings_at", "at", "source"),
    sqlite_with_rowid=False,
)
tool_calls = Table(
    "tool_calls",
    metadata,
    serial(),
    owner("turn_id", "turns.id", index=True),
    Column("at", Moment, nullable=False),
    Column("tool", Text, nullable=False),
    Column("failed", Boolean, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("duration_ms", Integer, nullable=False),
    Index("ix_tool_calls_tool", "tool", "duration_ms", "at", "failed"),
)
