"""A ticket becomes a thread of its own, which chats join."""

import json
import re
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

from support_tools.store.threads import searchable

revision = "0006"
down_revision = "0005"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MOVED = re.compile(r"\n?\(Asked again in a new chat\. The earlier one is conversation (\d{1,15})\.\)")
SAVED_REPLIES = {
    "Cancelled": "I've cancelled order {order}, and your refund is on its way.",
    "Asking the carrier": "I'm sorry about the wait. I've asked {carrier} about parcel {tracking_number}, and I'll "
    "write as soon as they answer.",
    "Who is asking?": "To keep the order safe, could you send me its number and the email address used at checkout?",
}


def upgrade() -> None:
    db = op.get_bind()
    old = db.execute(sa.text("SELECT * FROM tickets ORDER BY id")).all()
    _rebuild_tickets(db)
    _create_tables()
    tables = sa.MetaData()
    tables.reflect(db)
    db.execute(tables.tables["saved_replies"].insert(), [{"title": k, "text": v} for k, v in SAVED_REPLIES.items()])
    for ticket in old:
        _make_thread(db, tables, ticket)


def _rebuild_tickets(db: sa.Connection) -> None:
    # SQLite rebuilds the table by dropping it, which would take each ticket's waiting mail along.
    mails = db.execute(sa.text("SELECT id, ticket_id FROM mails WHERE ticket_id IS NOT NULL")).mappings().all()
    op.execute("UPDATE mails SET ticket_id = NULL")
    op.add_column("tickets", sa.Column("state_since", sa.DateTime()))
    op.execute("UPDATE tickets SET state_since = opened_at")
    with op.batch_alter_table("tickets") as tickets:
        tickets.drop_index("ix_tickets_state")
        tickets.drop_index("ix_tickets_conversation_id")
        tickets.drop_column("conversation_id")
        tickets.alter_column("state_since", nullable=False)
        tickets.add_column(sa.Column("origin", sa.Text(), nullable=False, server_default="chat"))
        tickets.add_column(sa.Column("withdrawn", sa.Boolean(), nullable=False, server_default="0"))
        tickets.add_column(sa.Column("item", sa.Text()))
        tickets.add_column(sa.Column("language", sa.Text(), nullable=False, server_default="en"))
        tickets.add_column(sa.Column("assignee", sa.Text()))
        tickets.add_column(sa.Column("first_reply_at", sa.DateTime()))
        tickets.create_index("ix_tickets_state", ["state", "state_since"])
    for mail in mails:
        db.execute(sa.text("UPDATE mails SET ticket_id = :ticket_id WHERE id = :id"), dict(mail))


def _owner(name: str, target: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, ID, sa.ForeignKey(target, ondelete="CASCADE"), nullable=False, **options)


def _create_tables() -> None:
    op.create_table(
        "ticket_chats",
        _owner("ticket_id", "tickets.id", primary_key=True),
        _owner("conversation_id", "conversations.id", primary_key=True, index=True),
        sa.Column("proof", sa.Text()),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "entries",
        sa.Column("id", ID, primary_key=True),
        _owner("ticket_id", "tickets.id", index=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("kind", "author", "text", "searchable")),
        sa.Column("proof", sa.Text()),
        sa.Column("conversation_id", ID, sa.ForeignKey("conversations.id", ondelete="SET NULL"), index=True),
        sa.Column("turn_id", ID, sa.ForeignKey("turns.id", ondelete="SET NULL"), index=True),
        sa.Column("read_at", sa.DateTime()),
        sa.Column("mailed_to", sa.Text()),
        sa.Column("message_id", sa.Text(), index=True),
        sa.Column("mailed_at", sa.DateTime()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "unread",
        _owner("conversation_id", "conversations.id", primary_key=True),
        _owner("entry_id", "entries.id", primary_key=True, index=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "saved_replies", sa.Column("title", sa.Text(), primary_key=True), sa.Column("text", sa.Text(), nullable=False)
    )


def _make_thread(db: sa.Connection, tables: sa.MetaData, old: sa.Row[Any]) -> None:
    """The thread is the ticket's note, and all that was written in its chats since it was opened."""
    tickets, chats, entries = (tables.tables[name] for name in ("tickets", "ticket_chats", "entries"))
    opened_at = db.execute(sa.select(tickets.c.opened_at).where(tickets.c.id == old.id)).scalar_one()
    # A ticket used to move to the latest chat, and kept no record of what the earlier ones had proved.
    earlier = [chat for chat in map(int, MOVED.findall(old.note)) if _was_told(db, tables, chat, old.reference)]
    proofs = dict.fromkeys(earlier, old.verified_by and "email") | {old.conversation_id: old.verified_by}
    db.execute(chats.insert(), [{"ticket_id": old.id, "conversation_id": k, "proof": v} for k, v in proofs.items()])

    note, turns = MOVED.sub("", old.note).strip(), tables.tables["turns"]
    thread = [{"at": opened_at, "kind": "request", "text": note, "conversation_id": min(proofs), "turn_id": None}]
    later = sa.select(turns).where(turns.c.conversation_id.in_(proofs), turns.c.at > opened_at).order_by(turns.c.id)
    for turn in db.execute(later).all():
        kind, text = ("chat", turn.message) if turn.message else ("reply", turn.reply)
        thread.append(
            {"at": turn.at, "kind": kind, "text": text, "conversation_id": turn.conversation_id, "turn_id": turn.id}
        )
    for entry in thread:
        proof = None if entry["kind"] == "reply" else proofs[entry["conversation_id"]]
        entry |= {"ticket_id": old.id, "author": "", "proof": proof, "searchable": searchable(entry["text"])}
    db.execute(entries.insert(), thread)

    replies = [entry["at"] for entry in thread if entry["kind"] == "reply"]
    waited_from = next((entry["at"] for entry in thread if not replies or entry["at"] > replies[-1]), None)
    changes = {
        "note": note,
        "email": next(filter(None, _addresses(db, tables, old)), None),
        "first_reply_at": min(replies, default=None),
        "state_since": (old.state == "waiting" and waited_from) or thread[-1]["at"],
    }
    db.execute(tickets.update().where(tickets.c.id == old.id), changes)


def _was_told(db: sa.Connection, tables: sa.MetaData, conversation_id: int, reference: str) -> bool:
    """A shopper could have typed the note's line about an earlier chat, so that chat's tool record has to agree."""
    turns, records = tables.tables["turns"], tables.tables["records"]
    stored = db.scalars(sa.select(records.c.turn).join(turns).where(turns.c.conversation_id == conversation_id))
    return any(call["result"].get("reference") == reference for turn in stored for call in json.loads(turn)["calls"])


def _addresses(db: sa.Connection, tables: sa.MetaData, old: sa.Row[Any]) -> Iterator[str | None]:
    """The best first. One that came after the ticket was kept only in the chat's memory."""
    memories = tables.tables["memories"].c
    memory = json.loads(
        db.scalar(sa.select(memories.memory).where(memories.conversation_id == old.conversation_id)) or "{}"
    )
    if old.verified_by:
        yield old.email
    yield from (holder["email"] for holder in (memory.get("customer"), *memory.get("opened", {}).values()) if holder)
    yield from (memory.get("email"), old.email)
