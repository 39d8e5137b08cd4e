"""Refunds, links, fractional quantities, and orders found by postcode."""

import sqlalchemy as sa
from alembic import op

from support_tools.domain.records import postcode_key
from support_tools.domain.text import email_key

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    for name in ("postcode_key", "refunds", "source_id", "admin_link"):
        op.add_column("orders", sa.Column(name, sa.Text()))
    for name in ("link", "source_id"):
        op.add_column("parcels", sa.Column(name, sa.Text()))
    with op.batch_alter_table("items", table_kwargs={"sqlite_with_rowid": False}) as items:
        items.alter_column("quantity", type_=sa.Double())

    db = op.get_bind()
    no_email = db.execute(sa.text("SELECT key, postcode FROM orders WHERE email IS NULL"))
    if keys := [{"key": key, "proof": postcode_key(postcode) or None} for key, postcode in no_email]:
        db.execute(sa.text("UPDATE orders SET postcode_key = :proof WHERE key = :key"), keys)
    spelled = db.scalars(sa.text("SELECT DISTINCT email FROM orders WHERE email IS NOT NULL"))
    if emails := [{"old": email, "new": email_key(email)} for email in spelled if email != email_key(email)]:
        db.execute(sa.text("UPDATE orders SET email = :new WHERE email = :old"), emails)
    op.drop_index("ix_orders_postcode")
    for name in ("postcode_key", "source_id"):
        filled = sa.text(f"{name} IS NOT NULL")
        op.create_index(f"ix_orders_{name}", "orders", [name], sqlite_where=filled, postgresql_where=filled)

    # The next sync reads every order again, for what earlier ones left unread.
    op.execute("UPDATE feeds SET cursor = NULL WHERE source = 'shopify'")
