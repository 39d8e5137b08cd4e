"""The photos on a ticket. One that came from a chat is erased with that chat."""

from collections import defaultdict

from sqlalchemy import Connection, func, insert, select

from support_tools.domain.photos import PER_CHAT_OR_MAIL, PER_TICKET, Photo
from support_tools.store import tables as t

_c = t.photos.c


def add(db: Connection, photo: Photo, ticket_id: int, entry_id: int, conversation_id: int | None = None) -> None:
    owners = {"ticket_id": ticket_id, "entry_id": entry_id, "conversation_id": conversation_id}
    db.execute(insert(t.photos), photo._asdict() | owners)


def room(db: Connection, ticket_id: int, conversation_id: int | None = None) -> int:
    """How many more the ticket takes from this chat, or from one mail."""
    chats = db.scalars(select(_c.conversation_id).where(_c.ticket_id == ticket_id)).all()
    return min(PER_TICKET - len(chats), PER_CHAT_OR_MAIL - (chats.count(conversation_id) if conversation_id else 0))


def has(db: Connection, photo: Photo, ticket_id: int, conversation_id: int | None = None) -> bool:
    """Whether this chat, or else the ticket's mail, has brought the same photo before."""
    same = (_c.ticket_id == ticket_id) & _c.conversation_id.is_not_distinct_from(conversation_id)
    return bool(db.scalar(select(func.count()).where(same, _c.jpeg == photo.jpeg)))


def thumbnails(db: Connection, ticket_id: int, conversation_id: int) -> list[bytes]:
    """A chat sees only the photos that it added itself."""
    own = select(_c.thumbnail).where(_c.ticket_id == ticket_id, _c.conversation_id == conversation_id)
    return list(db.scalars(own.order_by(_c.id)))


def by_entry(db: Connection, ticket_id: int) -> dict[int, list[int]]:
    """The ids of the photos, under those of the thread's entries."""
    found = defaultdict(list)
    for entry_id, photo_id in db.execute(select(_c.entry_id, _c.id).where(_c.ticket_id == ticket_id).order_by(_c.id)):
        found[entry_id].append(photo_id)
    return dict(found)


def find(db: Connection, photo_id: int) -> Photo | None:
    row = db.execute(select(_c.jpeg, _c.thumbnail).where(_c.id == photo_id)).first()
    return Photo(*row) if row else None
