"""Wrong guesses, and work that one process does at a time."""

from sqlalchemy import (
    Column,
    Table,
    Text,
)

from support_tools.store.tables.columns import Moment, metadata

wrong_guesses = Table(
    "wrong_guesses",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("guess", Text, primary_key=True),
    Column("at", Moment, nullable=False),
    sqlite_with_rowid=False,
)
leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("until", Moment, nullable=False),
)
