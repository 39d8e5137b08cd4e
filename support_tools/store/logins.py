"""Staff who are logged in, and where they have logged in before. Only digests are kept."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Connection, bindparam, delete, insert, select

from support_tools.domain.clock import now
from support_tools.domain.people import Person
from support_tools.store import accounts
from support_tools.store import tables as t
from support_tools.store.accounts import Account
from support_tools.store.database import lock, put

LASTS = timedelta(hours=12)
FAMILIAR_FOR = timedelta(days=90)

_place = t.login_places.c
_HOLDER = (
    select(t.accounts.c.name)
    .outerjoin_from(t.logins, t.accounts)
    .where(t.logins.c.digest == bindparam("digest"), t.logins.c.expires_at > bindparam("now"))
)


def add(db: Connection, digest: str, account: Account | None, places: Sequence[str]) -> bool:
    """With no account, the login is the owner's. False if the account has changed since its password was checked."""
    lock(db, "accounts")
    if account and accounts.find(db, account.name) != account:
        return False
    db.execute(insert(t.logins), {"digest": digest, "account": account and account.key, "expires_at": now() + LASTS})
    db.execute(delete(t.login_places).where(_place.used_at < now() - FAMILIAR_FOR))
    put(db, t.login_places, *({"digest": place, "used_at": now()} for place in places))
    return True


def holder(db: Connection, digest: str) -> Person | None:
    login = db.execute(_HOLDER, {"digest": digest, "now": now()}).first()
    if login is None:
        return None
    return Person(login.name) if login.name else accounts.owner(db)


def first_familiar(db: Connection, places: Sequence[str]) -> str | None:
    used = select(_place.digest).where(_place.digest.in_(places), _place.used_at > now() - FAMILIAR_FOR)
    return min(db.scalars(used), key=places.index, default=None)


def remove(db: Connection, digest: str) -> None:
    db.execute(delete(t.logins).where(t.logins.c.digest == digest))


def remove_all_of(db: Connection, account: Account) -> None:
    db.execute(delete(t.logins).where(t.logins.c.account == account.key))
