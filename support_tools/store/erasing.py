"""Erasing one customer on request, and everyone's data once it is old enough."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Text, delete, exists, select

from support_tools.domain.clock import now
from support_tools.domain.text import emails_in
from support_tools.store import guesses, tickets
from support_tools.store import tables as t

BATCH = 200

# Where people's own words are kept, and the conversation or ticket that each belongs to.
_IN_CONVERSATIONS = (
    (t.turns.c.message, t.turns.c.conversation_id),
    (t.turns.c.reply, t.turns.c.conversation_id),
    (t.waiting_messages.c.message, t.waiting_messages.c.conversation_id),
)
_IN_TICKETS = (
    (t.tickets.c.note, t.tickets.c.id),
    (t.entries.c.text, t.entries.c.ticket_id),
    (t.entries.c.author, t.entries.c.ticket_id),
    (t.entries.c.mailed_to, t.entries.c.ticket_id),
    (t.message_ids.c.address, t.message_ids.c.ticket_id),
)


class Traces(NamedTuple):
    """The rows that belong to one customer."""

    email: str
    order_keys: list[str]
    conversation_ids: list[int]
    ticket_ids: list[int]


class Leftover(NamedTuple):
    table: str
    address: str


def find(db: Connection, email: str) -> Traces:
    """This reads every message that could hold the address, so it belongs outside a write."""

    def naming(places: tuple[tuple[ColumnElement[Any], ColumnElement[Any]], ...]) -> set[int]:
        return {
            owner
            for words, owner_id in places
            for address, owner in _addresses(db, email, words, owner_id)
            if re.fullmatch(rf"{re.escape(email)}(\.\w{{3,}})?", address)  # A word may have run into it.
        }

    respelled = (key for address, key in _addresses(db, email, t.orders.c.email, t.orders.c.key) if address == email)
    keys = sorted({*respelled, *db.scalars(select(t.orders.c.key).where(t.orders.c.email == email))})
    theirs = (t.tickets.c.email == email) | (t.tickets.c.order_key.in_(keys) & t.tickets.c.verified_by.is_not(None))
    conversation_ids = {
        *naming(_IN_CONVERSATIONS),
        *db.scalars(select(t.mentions.c.conversation_id).where(t.mentions.c.mention.in_([email, *keys]))),
        *db.scalars(select(t.ticket_chats.c.conversation_id).join(t.tickets).where(theirs)),
    }
    return Traces(email, keys, sorted(conversation_ids), sorted(naming(_IN_TICKETS)))


def is_answering(db: Connection, traces: Traces) -> bool:
    running = exists().where(t.turns.c.conversation_id.in_(traces.conversation_ids), t.turns.c.lease_until > now())
    return bool(db.scalar(select(running)))


def erase(db: Connection, traces: Traces) -> int:
    """Returns how many tickets went. Items, parcels, watches, turns, threads, photos and mail go with their owners."""
    email, keys, conversation_ids, ticket_ids = traces
    erased = db.execute(delete(t.tickets).where(t.tickets.c.id.in_(ticket_ids))).rowcount
    erased += tickets.forget(db, email, keys, conversation_ids)
    parcels = select(t.parcels.c.tracking_number).where(t.parcels.c.order_key.in_(keys))
    for table, condition in (
        (t.conversations, t.conversations.c.id.in_(conversation_ids)),
        (t.scans, t.scans.c.tracking_number.in_(parcels)),
        (t.orders, t.orders.c.key.in_(keys)),
        (t.sign_ins, t.sign_ins.c.email == email),
        (t.mails, t.mails.c.recipient == email),
        (t.outbox, t.outbox.c.recipient == email),
    ):
        db.execute(delete(table).where(condition))
    return erased


def leftovers(db: Connection, email: str) -> set[Leftover]:
    """Wherever the address still stands, by itself or as part of a longer one that may be someone else's."""
    within = re.compile(rf"(?<![^\W_]){re.escape(email)}(?![^\W_])")
    return {
        Leftover(table.name, address)
        for table in t.metadata.sorted_tables
        for column in table.c
        if isinstance(column.type, Text)
        for address, _ in _addresses(db, email, column, column)
        if within.search(address)
    }


def _addresses(
    db: Connection, email: str, words: ColumnElement[Any], beside: ColumnElement[Any]
) -> Iterator[tuple[str, Any]]:
    """The addresses in each row whose words could hold this one, with the row's value of `beside`."""
    # Accents, apostrophes and the domain can each be spelled in two ways. Plain letters before the @ can't.
    plain = max(re.findall("[a-z0-9]+", email.partition("@")[0]), key=len, default="")
    rows = select(words, beside).where(words.contains("@"), words.icontains(plain))
    for text, value in db.execute(rows, execution_options={"yield_per": BATCH}):
        yield from ((address, value) for address in emails_in(text))


def expire(db: Connection, keep: timedelta) -> bool:
    """Erase a batch of what is too old to keep. Returns True if there may be more."""
    before = now() - keep
    old = select(t.conversations.c.id).where(t.conversations.c.active_at < before, ~tickets.HAS_OPEN_TICKET)
    conversations = db.execute(delete(t.conversations).where(t.conversations.c.id.in_(old.limit(BATCH)))).rowcount
    if BATCH in (conversations, tickets.expire(db, before, BATCH)):
        return True
    for table, condition in (
        (t.wrong_guesses, t.wrong_guesses.c.at < now() - guesses.WINDOW),
        (t.logins, t.logins.c.expires_at < now()),
        (t.sign_ins, t.sign_ins.c.until < now()),
        (t.mails, t.mails.c.due_at.is_(None) & t.mails.c.ticket_id.is_(None)),
        (t.outbox, t.outbox.c.at < before),
        (t.scans, t.scans.c.checked_at < before),
    ):
        db.execute(delete(table).where(condition))
    return False
