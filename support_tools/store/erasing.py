"""Forgetting: one customer on request, and everything else in its time."""

from datetime import timedelta

from sqlalchemy import Connection, delete, select, union

from support_tools.domain.clock import now
from support_tools.store import guesses
from support_tools.store import tables as t
from support_tools.store.conversations import HAS_OPEN_TICKET

BATCH = 200


def forget(db: Connection, email: str) -> tuple[int, int]:
    """Erase the customer's orders and every conversation about them or their address. Returns both counts.

    Items, parcels, watches, turns, tickets and their mail go with their owners.
    """
    keys = db.scalars(select(t.orders.c.key).where(t.orders.c.email == email)).all()
    theirs = union(
        select(t.mentions.c.conversation_id).where(t.mentions.c.mention.in_([email, *keys])),
        select(t.tickets.c.conversation_id).where(
            (t.tickets.c.email == email) | (t.tickets.c.order_key.in_(keys) & t.tickets.c.verified_by.is_not(None))
        ),
    )
    conversations = db.execute(
        delete(t.conversations).where(t.conversations.c.id.in_(db.scalars(theirs).all()))
    ).rowcount
    parcels = select(t.parcels.c.tracking_number).where(t.parcels.c.order_key.in_(keys))
    db.execute(delete(t.scans).where(t.scans.c.tracking_number.in_(parcels)))
    db.execute(delete(t.orders).where(t.orders.c.email == email))
    for table in (t.mails, t.outbox):
        db.execute(delete(table).where(table.c.recipient == email))
    subjects = [guesses.digest(f"{what} {email}") for what in ("email", "codes for", "guesses for")]
    db.execute(delete(t.wrong_guesses).where(t.wrong_guesses.c.subject.in_(subjects)))
    return len(keys), conversations


def expire(db: Connection, keep: timedelta) -> bool:
    """Erase a batch of what has had its time. True if there may be more."""
    old = select(t.conversations.c.id).where(t.conversations.c.active_at < now() - keep, ~HAS_OPEN_TICKET).limit(BATCH)
    if db.execute(delete(t.conversations).where(t.conversations.c.id.in_(old))).rowcount == BATCH:
        return True
    db.execute(delete(t.wrong_guesses).where(t.wrong_guesses.c.at < now() - guesses.WINDOW))
    db.execute(delete(t.logins).where(t.logins.c.expires_at < now()))
    db.execute(delete(t.mails).where(t.mails.c.due_at.is_(None), t.mails.c.ticket_id.is_(None)))
    db.execute(delete(t.outbox).where(t.outbox.c.at < now() - keep))
    db.execute(delete(t.scans).where(t.scans.c.checked_at < now() - keep))
    return False
