"""What each turn did for the shopper, and more ways to find an order."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("orders", sa.Column("confirmation", sa.Text()))
    no_email = sa.text("email IS NULL")
    op.create_index("ix_orders_postcode", "orders", ["postcode"], sqlite_where=no_email, postgresql_where=no_email)
    op.create_index("ix_parcels_tracking_number", "parcels", ["tracking_number"])

    op.add_column("turns", sa.Column("outcome", sa.Text(), nullable=False, server_default="open"))
    worked = "UPDATE turns SET outcome = '{}' WHERE id IN (SELECT turn_id FROM tool_calls WHERE {})"
    op.execute(worked.format("answered", "tool IN ('lookup_order', 'look_up_policy') AND outcome = 'OK'"))
    op.execute(worked.format("unanswered", "failed"))
    op.execute(worked.format("handed_over", "tool = 'open_ticket' AND outcome = 'OK'"))
