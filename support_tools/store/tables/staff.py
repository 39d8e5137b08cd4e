"""Who may use the admin area, and what they search."""

from sqlalchemy import Column, Table, Text

from support_tools.store.tables.columns import Moment, metadata, owner

# The owner has no row here: their password is a setting.
accounts = Table(
    "accounts",
    metadata,
    Column("key", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("password_hash", Text, nullable=False),
)
logins = Table(
    "logins",
    metadata,
    Column("digest", Text, primary_key=True),
    owner("account", "accounts.key", nullable=True),
    Column("expires_at", Moment, nullable=False),
)
# Digests of the browsers and addresses from which each person has logged in.
login_places = Table(
    "login_places",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("used_at", Moment, nullable=False),
)
# All that was said in a conversation, without case and accents, in one row that is quick to scan.
transcripts = Table(
    "transcripts",
    metadata,
    owner("conversation_id", "conversations.id", primary_key=True),
    Column("said", Text, nullable=False),
)
