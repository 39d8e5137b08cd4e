"""Staff accounts, searchable transcripts, and a greeting and reply time that are empty by default."""

import json
from itertools import groupby, islice

import sqlalchemy as sa
from alembic import op

from support_tools.domain.tickets import folded

revision = "0008"
down_revision = "0007"

OLD_DEFAULTS = {
    "greeting": "I can track your order, answer questions, or put you through to our team.",
    "reply_time": "as soon as they can",
}


def upgrade() -> None:
    _add_accounts()
    _add_transcripts()
    _empty_old_defaults()


def _add_accounts() -> None:
    op.create_table(
        "accounts",
        sa.Column("key", sa.Text()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_accounts"),
    )
    op.create_table(
        "login_places",
        sa.Column("digest", sa.Text()),
        sa.Column("used_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_login_places"),
    )
    with op.batch_alter_table("logins") as logins:
        logins.add_column(sa.Column("account", sa.Text()))
        logins.create_foreign_key("fk_logins_account", "accounts", ["account"], ["key"], ondelete="CASCADE")


def _add_transcripts() -> None:
    transcripts = op.create_table(
        "transcripts",
        sa.Column("conversation_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")),
        sa.Column("said", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("conversation_id", name="pk_transcripts"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversations.id"], name="fk_transcripts_conversation_id", ondelete="CASCADE"
        ),
    )
    db = op.get_bind()
    turns = db.execute(sa.text("SELECT conversation_id, message, reply FROM turns ORDER BY conversation_id, id"))
    rows = (
        {"conversation_id": conversation_id, "said": folded("".join(f"{t.message} {t.reply} " for t in its_turns))}
        for conversation_id, its_turns in groupby(turns, lambda turn: turn.conversation_id)
    )
    while batch := list(islice(rows, 1000)):
        db.execute(transcripts.insert(), batch)


def _empty_old_defaults() -> None:
    db = op.get_bind()
    if saved := db.scalar(sa.text("SELECT body FROM documents WHERE name = 'Profile'")):
        own = {field: value for field, value in json.loads(saved).items() if value != OLD_DEFAULTS.get(field)}
        db.execute(sa.text("UPDATE documents SET body = :body WHERE name = 'Profile'"), {"body": json.dumps(own)})
