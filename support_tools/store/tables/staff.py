"""Who may use the admin area."""

from sqlalchemy import (
    Column,
    Table,
    Text,
)

from support_tools.store.tables.columns import Moment, metadata

logins = Table(
    "logins",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("expires_at", Moment, nullable=False),
)
