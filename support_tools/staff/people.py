"""Adding and removing the people who may log in."""

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerifyMismatchError
from sqlalchemy import Connection

from support_tools.domain.people import UNNAMED_OWNER, name_key
from support_tools.store import accounts, documents, logins, threads, tickets
from support_tools.store.accounts import Account
from support_tools.store.database import lock

LONGEST_NAME, SHORTEST_PASSWORD = 60, 10

everyone = accounts.everyone
_hasher = PasswordHasher()


class BadAccount(Exception):
    """What is wrong with a name or a password, for the owner."""


def names(db: Connection) -> list[str]:
    """Those who can be given a ticket."""
    return [person.name for person in everyone(db)]


def hashed(password: str) -> str:
    """This is slow on purpose, so call it before taking the database's write lock."""
    if len(password) < SHORTEST_PASSWORD:
        raise BadAccount(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    return _hasher.hash(password.encode(errors="replace"))


def has_password(account: Account, password: str) -> bool:
    try:
        return _hasher.verify(account.password_hash, password.encode(errors="replace"))
    except (VerifyMismatchError, InvalidHashError):  # The demo's made-up people have no hash.
        return False


def add(db: Connection, name: str, password_hash: str) -> None:
    lock(db, "accounts")
    accounts.add(db, _free_name(name, taken=[UNNAMED_OWNER, *names(db)]), password_hash)


def set_password(db: Connection, name: str, password_hash: str) -> None:
    """Ends their logins."""
    account = _account(db, name)
    accounts.add(db, account.name, password_hash)
    logins.remove_all_of(db, account)


def remove(db: Connection, name: str) -> None:
    """Ends their logins, and frees their open tickets. What they wrote keeps their name."""
    account = _account(db, name)
    accounts.remove(db, account)
    tickets.unassign(db, account.name)


def name_owner(db: Connection, name: str) -> None:
    """Their tickets and what they wrote go with the new name, so that the reports show one person."""
    lock(db, "accounts")
    before, *others = names(db)
    owner = accounts.Owner(name=_free_name(name.strip() or UNNAMED_OWNER, taken=others))
    documents.save(db, owner)
    tickets.rename_assignee(db, before, owner.name)
    threads.rename_author(db, before, owner.name)


def _account(db: Connection, name: str) -> Account:
    lock(db, "accounts")
    if account := name.isprintable() and accounts.find(db, name):
        return account
    raise BadAccount(f"There is no account named {name!r}.")


def _free_name(typed: str, taken: list[str]) -> str:
    name = " ".join(typed.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise BadAccount(f"Give a name of at most {LONGEST_NAME} characters, such as Kim Lee.")
    if name_key(name) in map(name_key, taken):
        raise BadAccount(f"The name {name} is taken. Add a surname or an initial.")
    return name
