"""What each mail is for, the support mailbox, and photos."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
OLD_INVITATION = "\n\nYou can answer in our chat, or by replying to this email."


def upgrade() -> None:
    op.add_column("mails", sa.Column("purpose", sa.Text(), nullable=False, server_default="notice"))
    op.add_column("mails", sa.Column("language", sa.Text(), nullable=False, server_default="en"))
    op.execute("UPDATE mails SET purpose = 'update' WHERE order_key IS NOT NULL")
    op.execute("UPDATE mails SET purpose = 'code' WHERE order_key IS NULL AND ticket_id IS NULL")
    replies = "UPDATE mails SET purpose = 'reply', body = replace(body, :old, '') WHERE subject LIKE '% replied (PD-%'"
    op.execute(sa.text(replies).bindparams(old=OLD_INVITATION))

    op.create_table(
        "mail_attempts",
        sa.Column("id", ID, primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("problem", sa.Text()),
        sa.Column("fault", sa.Text()),
        sa.Column("final", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "message_ids",
        sa.Column("id", ID, primary_key=True),
        sa.Column("ticket_id", ID, sa.ForeignKey("tickets.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("message_id", sa.Text(), nullable=False, index=True),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text()),
    )
    op.create_table(
        "mailboxes",
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("validity", sa.BigInteger(), nullable=False),
        sa.Column("first_new_uid", sa.BigInteger(), nullable=False),
        sa.Column("last_uid", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "mails_taken",
        sa.Column("fingerprint", sa.Text(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
    )
    op.create_table(
        "photos",
        sa.Column("id", ID, primary_key=True),
        sa.Column("ticket_id", ID, sa.ForeignKey("tickets.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("entry_id", ID, sa.ForeignKey("entries.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("conversation_id", ID, sa.ForeignKey("conversations.id", ondelete="CASCADE"), index=True),
        sa.Column("thumbnail", sa.LargeBinary(), nullable=False),
        sa.Column("jpeg", sa.LargeBinary(), nullable=False),
        sqlite_autoincrement=True,
    )
