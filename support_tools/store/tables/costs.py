"""What the models have cost."""

from sqlalchemy import (
    BigInteger,
    Column,
    Date,
    Table,
)

from support_tools.store.tables.columns import metadata

spend = Table(
    "spend",
    metadata,
    Column("day", Date, primary_key=True),
    Column("micro_usd", BigInteger, nullable=False),
)
