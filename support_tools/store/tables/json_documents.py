"""Small things that are stored as JSON."""

from sqlalchemy import (
    Column,
    Table,
    Text,
)

from support_tools.store.tables.columns import metadata

documents = Table(
    "documents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("body", Text, nullable=False),
)
