"""What the models have cost."""

from sqlalchemy import BigInteger, Column, Date, Integer, Table, Text

from support_tools.store.tables.columns import Moment, metadata

spend = Table(
    "spend",
    metadata,
    Column("day", Date, primary_key=True),
    Column("micro_usd", BigInteger, nullable=False),
    Column("ends_at", Moment, index=True),
    Column("drafts", Integer, nullable=False, server_default="0"),
    Column("rejected", Integer, nullable=False, server_default="0"),
)
visitor_spend = Table(
    "visitor_spend",
    metadata,
    Column("day", Date, primary_key=True),
    Column("client", Text, primary_key=True),
    Column("micro_usd", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
