"""Email, and the photos that come by email or in the chat."""

from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Table, Text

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
    Column("purpose", Text, nullable=False, server_default="notice"),
    Column("language", Text, nullable=False, server_default="en"),
    sqlite_autoincrement=True,
)
mail_attempts = Table(
    "mail_attempts",
    metadata,
    serial(),
    Column("at", Moment, nullable=False),
    Column("problem", Text),
    Column("fault", Text),
    Column("final", Boolean, nullable=False),
)
message_ids = Table(
    "message_ids",
    metadata,
    serial(),
    owner("ticket_id", "tickets.id", index=True),
    Column("message_id", Text, nullable=False, index=True),
    Column("address", Text, nullable=False),
    Column("purpose", Text),
)
mailboxes = Table(
    "mailboxes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("validity", BigInteger, nullable=False),
    Column("first_new_uid", BigInteger, nullable=False),
    Column("last_uid", BigInteger, nullable=False),
)
mails_taken = Table(
    "mails_taken",
    metadata,
    Column("fingerprint", Text, primary_key=True),
    Column("at", Moment, nullable=False, index=True),
)
photos = Table(
    "photos",
    metadata,
    serial(),
    owner("ticket_id", "tickets.id", index=True),
    owner("entry_id", "entries.id", index=True),
    owner("conversation_id", "conversations.id", nullable=True, index=True),
    Column("thumbnail", LargeBinary, nullable=False),
    Column("jpeg", LargeBinary, nullable=False),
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
