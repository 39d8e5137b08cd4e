"""Who is signed in to the shop in each browser, and plain names for two tables."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "waiting_messages",
        sa.Column("id", ID, primary_key=True),
        sa.Column("conversation_id", ID, sa.ForeignKey("conversations.id", ondelete="CASCADE"), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("client", sa.Text(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_waiting_messages_conversation_id", "waiting_messages", ["conversation_id"])
    columns = "conversation_id, message, client"
    op.execute(f"INSERT INTO waiting_messages ({columns}) SELECT {columns} FROM line ORDER BY id")
    op.drop_table("line")

    op.create_table(
        "wrong_guesses",
        sa.Column("subject", sa.Text(), primary_key=True),
        sa.Column("guess", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO wrong_guesses SELECT subject, guess, at FROM strikes")
    op.drop_table("strikes")

    op.create_table(
        "sign_ins",
        sa.Column("browser", sa.Text(), primary_key=True),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=False),
    )
    op.add_column("conversations", sa.Column("customer", sa.Text()))
    db = op.get_bind()
    signed_in = sa.text("SELECT conversation_id, memory FROM memories WHERE memory LIKE :pattern")
    for conversation_id, memory in db.execute(signed_in, {"pattern": '%"signed_in":"%'}).all():
        db.execute(
            sa.text("UPDATE conversations SET customer = :email WHERE id = :id"),
            {"email": json.loads(memory)["signed_in"], "id": conversation_id},
        )
