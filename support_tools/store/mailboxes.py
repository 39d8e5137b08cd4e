"""How far the support mailbox has been read."""

from datetime import timedelta
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection, delete, select, update

from support_tools.domain.clock import now
from support_tools.store import documents
from support_tools.store import tables as t
from support_tools.store.database import lock, put, upsert

FINGERPRINTS_KEPT = timedelta(days=30)

_c = t.mailboxes.c


class Bookmark(NamedTuple):
    name: str
    validity: int
    first_new_uid: int
    """The number of the first mail to arrive after we first looked."""
    last_uid: int


class MailboxProblem(BaseModel):
    text: str | None = None


def bookmark(db: Connection, name: str, validity: int) -> Bookmark | None:
    row = db.execute(select(t.mailboxes).where(_c.name == name, _c.validity == validity)).first()
    return Bookmark(*row) if row else None


def begin(db: Connection, name: str, validity: int, next_uid: int) -> Bookmark:
    """Make the bookmark for a folder that is new to us, or that has numbered its mail anew."""
    lock(db, "mailboxes")
    if begun := bookmark(db, name, validity):
        return begun
    put(db, t.mailboxes, (fresh := Bookmark(name, validity, next_uid, 0))._asdict())
    return fresh


def take(db: Connection, place: Bookmark, uid: int, fingerprint: str) -> bool:
    """True once for each mail. Whoever gets it stores the mail in the same transaction."""
    behind = update(t.mailboxes).where(_c.name == place.name, _c.validity == place.validity, _c.last_uid < uid)
    if not db.execute(behind.values(last_uid=uid)).rowcount:
        return False
    db.execute(delete(t.mails_taken).where(t.mails_taken.c.at < now() - FINGERPRINTS_KEPT))
    first_copy = upsert(db, t.mails_taken).values(fingerprint=fingerprint, at=now()).on_conflict_do_nothing()
    return db.execute(first_copy.returning(t.mails_taken.c.at)).first() is not None


def problem(db: Connection) -> str | None:
    """What went wrong at the latest look at the mailbox, if anything did."""
    return (documents.load(db, MailboxProblem) or MailboxProblem()).text


def note_problem(db: Connection, text: str | None) -> None:
    documents.save(db, MailboxProblem(text=text))
