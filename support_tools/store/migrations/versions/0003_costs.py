"""When a day of spending ends, how its drafts fared, and each visitor's part in it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("spend", sa.Column("ends_at", sa.DateTime()))
    op.add_column("spend", sa.Column("drafts", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("spend", sa.Column("rejected", sa.Integer(), nullable=False, server_default="0"))
    op.create_index("ix_spend_ends_at", "spend", ["ends_at"])
    op.create_table(
        "visitor_spend",
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("client", sa.Text(), nullable=False),
        sa.Column("micro_usd", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("day", "client", name=op.f("pk_visitor_spend")),
        sqlite_with_rowid=False,
    )
