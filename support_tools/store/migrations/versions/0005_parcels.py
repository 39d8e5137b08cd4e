"""Following parcels before anyone asks, and notes to shoppers about them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("scans") as scans:
        scans.alter_column("tracking", existing_type=sa.Text(), nullable=True)
        for name in ("situation", "carrier"):
            scans.add_column(sa.Column(name, sa.Text()))
        scans.add_column(sa.Column("scanned_on", sa.Date()))
        for name in ("silent_days", "days_in_transit", "days_late"):
            scans.add_column(sa.Column(name, sa.Integer()))
        for name in ("ask_at", "paid_at"):
            scans.add_column(sa.Column(name, sa.DateTime()))
            scans.create_index(f"ix_scans_{name}", [name])
        scans.create_index(
            "ix_scans_situation",
            ["situation", "silent_days", "tracking_number", "carrier", "scanned_on", "days_in_transit", "days_late"],
        )
    op.execute("UPDATE scans SET ask_at = checked_at")  # The next answer fills in the new columns.

    op.add_column("watches", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
    op.create_table(
        "parcel_notes",
        sa.Column("order_key", sa.Text(), sa.ForeignKey("orders.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("tracking_number", sa.Text(), primary_key=True),
        sa.Column("trouble", sa.Text(), primary_key=True),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column("sent_by", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
    )
