"""The schema. A change here needs a migration in `migrations/versions`."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)


class Moment(TypeDecorator[datetime]):
    """Stored in UTC, and read back with its zone on SQLite too."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Money(TypeDecorator[Decimal]):
    """Stored as text, because SQLite would round a number through a float."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Decimal | None, dialect: Dialect) -> str | None:
        return None if value is None else str(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Decimal | None:
        return None if value is None else Decimal(value)


def _id() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _owner(name: str, target: str, nullable: bool = False, **options: Any) -> Column[Any]:
    """A row goes when its owner does."""
    return Column(name, ForeignKey(target, ondelete="CASCADE"), nullable=nullable, **options)


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

# Orders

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
    sqlite_with_rowid=False,
)
items = Table(
    "items",
    metadata,
    _owner("order_key", "orders.key", primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("quantity", Integer, nullable=False),
    Column("tracking_number", Text),
    sqlite_with_rowid=False,
)
parcels = Table(
    "parcels",
    metadata,
    _owner("order_key", "orders.key", primary_key=True),
    Column("tracking_number", Text, primary_key=True),
    Column("carrier", Text),
    sqlite_with_rowid=False,
)
scans = Table(
    "scans",
    metadata,
    Column("tracking_number", Text, primary_key=True),
    Column("checked_at", Moment, nullable=False, index=True),
    Column("tracking", Text, nullable=False),
)
feeds = Table(
    "feeds",
    metadata,
    Column("source", Text, primary_key=True),
    Column("updated_at", Moment),
    Column("problem", Text),
    Column("cursor", Text),
)

# Conversations

conversations = Table(
    "conversations",
    metadata,
    _id(),
    Column("secret", Text, nullable=False, unique=True),
    Column("browser", Text, index=True),
    Column("started_at", Moment, nullable=False, index=True),
    Column("active_at", Moment, nullable=False, index=True),
    Column("ended", Boolean, nullable=False),
    Column("staff_until", Moment),
    Column("turn_count", Integer, nullable=False),
    sqlite_autoincrement=True,
)
memories = Table(
    "memories",
    metadata,
    _owner("conversation_id", "conversations.id", primary_key=True),
    Column("memory", Text, nullable=False),
)
mentions = Table(
    "mentions",
    metadata,
    _owner("conversation_id", "conversations.id", primary_key=True),
    Column("mention", Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)
# `records` holds each whole turn. `turns`, `warnings` and `tool_calls` repeat what staff search and count, in
# rows narrow enough to scan.
turns = Table(
    "turns",
    metadata,
    _id(),
    _owner("conversation_id", "conversations.id", index=True),
    Column("at", Moment, nullable=False),
    Column("lease_until", Moment),
    Column("topic", Text, nullable=False),
    Column("rejected", Boolean, nullable=False),
    Column("helpful", Boolean),
    Column("message", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Index("ix_turns_topic", "topic", "at"),
    Index("one_running_turn", "conversation_id", unique=True, **_where("lease_until IS NOT NULL")),
    sqlite_autoincrement=True,
)
line = Table(
    "line",
    metadata,
    _id(),
    _owner("conversation_id", "conversations.id", index=True),
    Column("message", Text, nullable=False),
    Column("client", Text, nullable=False),
    sqlite_autoincrement=True,
)
records = Table(
    "records",
    metadata,
    _owner("turn_id", "turns.id", primary_key=True),
    Column("turn", Text, nullable=False),
)
warnings = Table(
    "warnings",
    metadata,
    _owner("turn_id", "turns.id", primary_key=True),
    Column("source", Text, primary_key=True),
    Column("at", Moment, nullable=False),
    Index("ix_warnings_at", "at", "source"),
    sqlite_with_rowid=False,
)
tool_calls = Table(
    "tool_calls",
    metadata,
    _id(),
    _owner("turn_id", "turns.id", index=True),
    Column("at", Moment, nullable=False),
    Column("tool", Text, nullable=False),
    Column("failed", Boolean, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("duration_ms", Integer, nullable=False),
    Index("ix_tool_calls_tool", "tool", "duration_ms", "at", "failed"),
)
tickets = Table(
    "tickets",
    metadata,
    _id(),
    _owner("conversation_id", "conversations.id", index=True),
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

# Background work

watches = Table(
    "watches",
    metadata,
    _owner("order_key", "orders.key", primary_key=True),
    Column("until", Text, primary_key=True),
    Column("asked_at", Moment, nullable=False),
    Column("due_at", Moment, nullable=False, index=True),
)
mails = Table(
    "mails",
    metadata,
    _id(),
    _owner("ticket_id", "tickets.id", nullable=True, index=True),
    _owner("order_key", "orders.key", nullable=True, index=True),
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
    _id(),
    Column("at", Moment, nullable=False),
    Column("recipient", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("body", Text, nullable=False),
)
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("until", Moment, nullable=False),
)

# Limits, logins and settings

strikes = Table(
    "strikes",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("guess", Text, primary_key=True),
    Column("at", Moment, nullable=False),
    sqlite_with_rowid=False,
)
logins = Table(
    "logins",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires_at", Moment, nullable=False),
)
spend = Table(
    "spend",
    metadata,
    Column("day", Date, primary_key=True),
    Column("micro_usd", BigInteger, nullable=False),
)
documents = Table(
    "documents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("body", Text, nullable=False),
)
