"""Logging in. Every action checks the login again, because Streamlit runs a callback before the page's own check."""

import asyncio
import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from support_tools.domain.people import Person
from support_tools.domain.refusals import TooMany
from support_tools.domain.shop import Profile
from support_tools.staff import people
from support_tools.store import accounts, documents, guesses, logins
from support_tools.store.accounts import Account
from support_tools.wiring import Setup

P = ParamSpec("P")
T = TypeVar("T")

WRONG_FROM_ONE_PLACE, WRONG_FROM_STRANGERS = 5, 100
"""Wrong passwords in `guesses.WINDOW`: from one browser or address, and for one person from all unfamiliar ones."""


class NotLoggedIn(Exception):
    pass


class NotOwner(Exception):
    pass


class Accounts:
    def __init__(self, setup: Setup, password: str) -> None:
        self.setup = setup
        self._password = password.encode()
        self._hashing = asyncio.Lock()  # Each hash takes 64 MB.

    async def log_in(self, password: str, client: str, *, name: str = "", browser: str | None = None) -> str | None:
        """A token for the right password, None for a wrong one. Raises `TooMany` during a pause.

        A name that has no account stands for the owner. A browser or address from which this person has logged in
        before has a count of its own, so strangers' guesses can't shut them out.
        """
        database = self.setup.database
        account = await database.read(accounts.find, name)
        who = account.key if account else ""
        places = [guesses.digest(f"{place} as {who}") for place in (browser, client) if place]
        if familiar := await database.read(logins.first_familiar, places):
            limits = {f"logins at {familiar}": WRONG_FROM_ONE_PLACE}
        else:
            limits = {f"logins from {client}": WRONG_FROM_ONE_PLACE, f"logins as {who}": WRONG_FROM_STRANGERS}

        async with self._hashing:
            await self._admit(limits, wrong=False)  # A guess during a pause costs us no hash.
            right = await self._is_right(account, password)
            await self._admit(limits, wrong=not right)
        if not right:
            return None
        token = secrets.token_urlsafe(32)
        return token if await database.write(logins.add, self._digest(token), account, places) else None

    async def log_out(self, token: str) -> None:
        await self.setup.database.write(logins.remove, self._digest(token))

    async def knows(self, token: str) -> bool:
        return await self.setup.database.read(logins.holder, self._digest(token)) is not None

    async def shop(self) -> Profile:
        """For the login page's colour, which every shopper sees too."""
        return await self.setup.database.read(documents.profile)

    def staff(self, token: str) -> "Staff":
        return Staff(self.setup, self._digest(token))

    async def _admit(self, limits: dict[str, int], *, wrong: bool) -> None:
        if not await self.setup.database.write(guesses.admit, limits, wrong=secrets.token_hex() if wrong else None):
            raise TooMany

    async def _is_right(self, account: Account | None, password: str) -> bool:
        if account:
            return await asyncio.to_thread(people.has_password, account, password)
        return hmac.compare_digest(password.encode(errors="replace"), self._password)

    def _digest(self, token: str) -> str:
        """Keyed by the password, so that changing it logs everyone out."""
        return hmac.new(self._password, token.encode(errors="replace"), "sha256").hexdigest()


@dataclass(frozen=True)
class Staff:
    """Whoever holds a login cookie, valid or not. The methods block, so call them from a page's thread."""

    setup: Setup
    login: str
    must_be_owner: bool = False

    def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._checked(writing=False) as db:
            return query(db, *args, **kwargs)

    def write(self, action: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._checked(writing=True) as db:
            return action(db, *args, **kwargs)

    @property
    def person(self) -> Person:
        return self.read(self._person)

    @property
    def shop(self) -> Profile:
        return self.read(documents.profile)

    def authorise(self) -> None:
        """Check the login, for an action that doesn't go through `read` or `write`."""
        self.read(lambda db: None)

    @contextmanager
    def _checked(self, *, writing: bool) -> Iterator[Connection]:
        with self.setup.database.writing() if writing else self.setup.database.reading() as db:
            self._person(db)
            yield db

    def _person(self, db: Connection) -> Person:
        person = logins.holder(db, self.login)
        if person is None:
            raise NotLoggedIn
        if self.must_be_owner and not person.is_owner:
            raise NotOwner
        return person
