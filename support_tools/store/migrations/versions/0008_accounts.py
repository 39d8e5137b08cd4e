"""Staff accounts, and a greeting and reply time that are empty until the owner writes their own."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

OLD_DEFAULTS = {
    "greeting": "I can track your order, answer questions, or put you through to our team.",
    "reply_time": "as soon as they can",
}


def upgrade() -> None:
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

    db = op.get_bind()
    if saved := db.scalar(sa.text("SELECT body FROM documents WHERE name = 'Profile'")):
        own = {field: value for field, value in json.loads(saved).items() if value != OLD_DEFAULTS.get(field)}
        db.execute(sa.text("UPDATE documents SET body = :body WHERE name = 'Profile'"), {"body": json.dumps(own)})
