"""The staff's door. Every action checks the login itself, because Streamlit's callbacks skip a page's gate."""

import hmac
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from support_tools.domain.refusals import TooMany
from support_tools.domain.shop import Profile
from support_tools.store import documents, guesses, logins
from support_tools.wiring import Setup

P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS, ATTEMPTS_IN_ALL = 5, 100
"""Wrong passwords in `guesses.WINDOW`: from one client address, and from all."""


class NotLoggedIn(Exception):
    pass


class Accounts:
    def __init__(self, setup: Setup, password: str) -> None:
        self.setup = setup
        self._password = password.encode()

    async def log_in(self, password: str, client: str) -> str | None:
        """A token for the right password, None for a wrong one. Raises `TooMany` during a pause."""
        right = hmac.compare_digest(password.encode(errors="replace"), self._password)
        limits = {f"logins from {client}": ATTEMPTS, "logins": ATTEMPTS_IN_ALL}
        if not await self.setup.database.write(guesses.admit, limits, wrong=None if right else secrets.token_hex()):
            raise TooMany
        if not right:
            return None
        token = secrets.token_urlsafe(32)
        await self.setup.database.write(logins.add, self._digest(token))
        return token

    async def log_out(self, token: str) -> None:
        await self.setup.database.write(logins.remove, self._digest(token))

    async def knows(self, token: str) -> bool:
        return await self.setup.database.read(logins.is_valid, self._digest(token))

    def staff(self, token: str) -> "Staff":
        return Staff(self.setup, self._digest(token))

    def _digest(self, token: str) -> str:
        """Keyed by the password, so that changing it logs everyone out."""
        return hmac.new(self._password, token.encode(errors="replace"), "sha256").hexdigest()


@dataclass(frozen=True)
class Staff:
    """Whoever holds a login cookie, valid or not. These block, so they are for a page's thread."""

    setup: Setup
    login: str

    def read(self, query: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._checked(writing=False) as db:
            return query(db, *args, **kwargs)

    def write(self, action: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._checked(writing=True) as db:
            return action(db, *args, **kwargs)

    @property
    def shop(self) -> Profile:
        return self.read(documents.profile)

    def save_shop(self, shop: Profile) -> None:
        self.write(documents.save, shop)

    def authorise(self) -> None:
        """For an action that doesn't go through `read` or `write`."""
        self.read(lambda db: None)

    @contextmanager
    def _checked(self, *, writing: bool) -> Iterator[Connection]:
        with self.setup.database.writing() if writing else self.setup.database.reading() as db:
            if not logins.is_valid(db, self.login):
                raise NotLoggedIn
            yield db
