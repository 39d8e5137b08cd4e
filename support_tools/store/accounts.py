"""Staff accounts, and the owner's name."""

from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection, delete, select

from support_tools.domain.people import UNNAMED_OWNER, Person, name_key
from support_tools.store import documents
from support_tools.store import tables as t
from support_tools.store.database import put

_c = t.accounts.c


class Owner(BaseModel):
    name: str = UNNAMED_OWNER


class Account(NamedTuple):
    key: str
    name: str
    password_hash: str


def owner(db: Connection) -> Person:
    return Person((documents.load(db, Owner) or Owner()).name, is_owner=True)


def everyone(db: Connection) -> list[Person]:
    """The owner, then the others by name."""
    return [owner(db), *map(Person, db.scalars(select(_c.name).order_by(_c.key)))]


def find(db: Connection, name: str) -> Account | None:
    row = db.execute(select(t.accounts).where(_c.key == name_key(name))).first()
    return Account(*row) if row else None


def add(db: Connection, name: str, password_hash: str) -> None:
    put(db, t.accounts, Account(name_key(name), name, password_hash)._asdict())


def remove(db: Connection, account: Account) -> None:
    """Their logins go with them."""
    db.execute(delete(t.accounts).where(_c.key == account.key))
