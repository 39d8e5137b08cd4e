"""Tickets, their threads, and the chats that have joined them."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, Text

from support_tools.store.tables.columns import Moment, metadata, owner, serial

tickets = Table(
    "tickets",
    metadata,
    serial(),
    Column("reference", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
    Column("origin", Text, nullable=False, server_default="chat"),
    Column("state", Text, nullable=False),
    Column("withdrawn", Boolean, nullable=False, server_default="0"),
    Column("order_key", Text, index=True),
    Column("verified_by", Text),
    Column("email", Text, index=True),
    Column("item", Text),
    Column("note", Text, nullable=False),
    Column("language", Text, nullable=False, server_default="en"),
    Column("assignee", Text),
    Column("opened_at", Moment, nullable=False),
    Column("state_since", Moment, nullable=False),
    Column("first_reply_at", Moment),
    Index("ix_tickets_state", "state", "state_since"),
)
ticket_chats = Table(
    "ticket_chats",
    metadata,
    owner("ticket_id", "tickets.id", primary_key=True),
    owner("conversation_id", "conversations.id", primary_key=True, index=True),
    Column("proof", Text),
    sqlite_with_rowid=False,
)
entries = Table(
    "entries",
    metadata,
    serial(),
    owner("ticket_id", "tickets.id", index=True),
    Column("at", Moment, nullable=False),
    Column("kind", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("searchable", Text, nullable=False),
    Column("proof", Text),
    Column("conversation_id", ForeignKey("conversations.id", ondelete="SET NULL"), index=True),
    Column("turn_id", ForeignKey("turns.id", ondelete="SET NULL"), index=True),
    Column("read_at", Moment),
    Column("mailed_to", Text),
    Column("message_id", Text, index=True),
    Column("mailed_at", Moment),
    sqlite_autoincrement=True,
)
unread = Table(
    "unread",
    metadata,
    owner("conversation_id", "conversations.id", primary_key=True),
    owner("entry_id", "entries.id", primary_key=True, index=True),
    sqlite_with_rowid=False,
)
saved_replies = Table(
    "saved_replies",
    metadata,
    Column("title", Text, primary_key=True),
    Column("text", Text, nullable=False),
)
