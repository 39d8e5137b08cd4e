"""A ticket's thread: its entries in order, and what became of each reply."""

from dataclasses import fields

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from support_tools.domain.clock import now
from support_tools.domain.text import emails_in
from support_tools.domain.tickets import FROM_STAFF, Entry, EntryKind, folded
from support_tools.store import tables as t

_c = t.entries.c
_ENTRIES = select(*(_c[field.name] for field in fields(Entry)))

HAS_UNREAD_REPLY = exists().where(t.unread.c.conversation_id == t.conversations.c.id)


def add(db: Connection, ticket_id: int, kind: EntryKind, text: str, *, author: str = "", **columns: object) -> int:
    """Returns the entry's id."""
    row = {"ticket_id": ticket_id, "at": now(), "kind": kind, "author": author, "text": text} | columns
    return int(db.scalar(insert(t.entries).returning(_c.id), row | {"searchable": searchable(f"{author} {text}")}) or 0)


def rename_author(db: Connection, old: str, new: str) -> None:
    theirs = (_c.author == old) & _c.kind.in_(FROM_STAFF)
    db.execute(update(t.entries).where(theirs).values(author=new))


def searchable(text: str) -> str:
    """Each address is repeated in brackets, so that it can be matched whole."""
    return " ".join([folded(text), *(f"<{address}>" for address in emails_in(text))])


def entries(db: Connection, ticket_id: int, *, after: int = 0) -> list[Entry]:
    """Oldest first. `after` is an entry's id."""
    found = _ENTRIES.where(_c.ticket_id == ticket_id, _c.id > after).order_by(_c.at, _c.id)
    return [Entry(**row._asdict()) for row in db.execute(found)]


def latest_id(db: Connection, ticket_id: int) -> int:
    return db.scalar(select(func.max(_c.id)).where(_c.ticket_id == ticket_id)) or 0


def latest_reply(db: Connection, ticket_id: int) -> Entry | None:
    row = db.execute(_ENTRIES.where(_c.ticket_id == ticket_id, _c.kind == "reply").order_by(_c.id.desc())).first()
    return Entry(**row._asdict()) if row else None


def has_message(db: Connection, ticket_id: int, turn_id: int, message: str) -> bool:
    """Whether a tool has already put this turn's message on the thread, alone or as the end of a request."""
    texts = db.scalars(select(_c.text).where(_c.ticket_id == ticket_id, _c.turn_id == turn_id)).all()
    return any(f"\n{text}".endswith(f"\n{message}") for text in texts)


def is_in_chat(db: Connection, reply: Entry, conversation_id: int) -> bool:
    turn = t.turns.c
    return bool(db.scalar(select(exists().where(turn.conversation_id == conversation_id, turn.reply == reply.text))))


def await_reading(db: Connection, entry_id: int, conversation_id: int) -> None:
    db.execute(insert(t.unread), {"entry_id": entry_id, "conversation_id": conversation_id})


def unread(db: Connection, ticket_id: int) -> set[int]:
    """The replies that wait in a chat."""
    return set(db.scalars(select(t.unread.c.entry_id).join(t.entries).where(_c.ticket_id == ticket_id)))


def chat_was_shown(db: Connection, conversation_id: int) -> None:
    """The shopper has the chat before them, with every reply in it. It stays open for another day."""
    shown = delete(t.unread).where(t.unread.c.conversation_id == conversation_id).returning(t.unread.c.entry_id)
    if entry_ids := db.scalars(shown).all():
        db.execute(update(t.conversations).where(t.conversations.c.id == conversation_id).values(active_at=now()))
        mark_read(db, *entry_ids)


def mark_read(db: Connection, *entry_ids: int) -> None:
    db.execute(update(t.entries).where(_c.id.in_(entry_ids), _c.read_at.is_(None)).values(read_at=now()))


def mark_mailed(db: Connection, message_id: str) -> None:
    """The mail server has taken the mail. One that carries no reply changes nothing."""
    db.execute(update(t.entries).where(_c.message_id == message_id).values(mailed_at=now()))
