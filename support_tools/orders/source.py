"""What the sync needs of a shop's own system."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from email.utils import parsedate_to_datetime
from typing import Any, Protocol, TypeVar

import httpx2
import stamina

from support_tools.domain.clock import now
from support_tools.domain.records import FeedName, OrderRecord
from support_tools.domain.resilience import ServiceDown

T = TypeVar("T")

REQUEST_SECONDS = 30.0
QUERY_SECONDS = 120.0
"""The time allowed for one query, with all its retries and waits."""
PROBE_SECONDS = 10.0
OVERLAP = timedelta(minutes=5)
"""A shop's search can lag behind a change, so each sync reads this much again."""


class SyncFailed(ServiceDown):
    """Its text tells staff what went wrong and what to do. It never holds a secret or the shop's own text."""


@dataclass
class Page:
    orders: list[OrderRecord] = field(default_factory=list)
    gone: dict[str, str] = field(default_factory=dict)
    """The numbers of deleted and test orders, by source ID."""
    own_statuses: dict[str, str] = field(default_factory=dict)
    """The statuses whose meaning only the owner knows, by order number."""
    reached: datetime | None = None
    """Every change before this time has now been read."""


class Source(Protocol):
    name: FeedName
    title: str
    url: str
    """Every order's admin link begins with this."""

    def changes(self, since: datetime | None) -> AsyncIterator[Page]:
        """The orders that changed at or after this time, oldest change first."""

    async def review(self, orders: list[OrderRecord]) -> Page:
        """What became of up to 100 recent orders without showing among the changes."""

    async def probe(self) -> None:
        """Raises `SyncFailed` unless the credentials let us read an order."""

    async def close(self) -> None: ...


async def check(source: Source) -> None:
    """Probe the source with a short deadline, since staff are waiting. Raises `SyncFailed`."""
    try:
        async with asyncio.timeout(PROBE_SECONDS):
            await source.probe()
    except TimeoutError:
        raise no_answer(source.title) from None


class Client:
    """HTTP to a shop's system: deadlines, retries, its clock, and failures in our own words."""

    def __init__(self, title: str, auth: tuple[str, str] | None = None) -> None:
        self._title = title
        self._http = httpx2.AsyncClient(timeout=None, auth=auth, headers={"User-Agent": "Parcel Desk"})
        self._date: str | None = None

    @property
    def complete_until(self) -> datetime:
        """The latest answer was sure to show every change up to this time, which is by the shop's own clock."""
        return (parsedate_to_datetime(self._date) if self._date else now()) - OVERLAP

    async def with_retries(self, ask: Callable[[], Awaitable[T]], on_retry: Callable[[], None] = lambda: None) -> T:
        """Ask again after a temporary failure, and wait for as long as the shop says."""
        retries = stamina.retry_context(_backoff, attempts=6, timeout=None, wait_initial=0.5, name=self._title)
        try:
            async with asyncio.timeout(QUERY_SECONDS):
                async for attempt in retries:
                    with attempt, expecting_answers_from(self._title):
                        if attempt.num > 1:
                            on_retry()
                        answer = await ask()
        except TimeoutError:
            raise no_answer(self._title) from None
        return answer

    async def send(self, method: str, url: str, **request: Any) -> httpx2.Response:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                response = await self._http.request(method, url, **request)
        except (httpx2.HTTPError, TimeoutError):
            raise no_answer(self._title) from None
        self._date = response.headers.get("Date")
        if response.is_server_error:
            trouble = f"{self._title} is having trouble (HTTP {response.status_code})."
            raise SyncFailed(f"{trouble} The next sync carries on from here.", passing=True)
        return response

    async def close(self) -> None:
        await self._http.aclose()


def no_answer(title: str) -> SyncFailed:
    advice = "Check this server's connection; the next sync carries on from here."
    return SyncFailed(f"{title} did not answer in time. {advice}", passing=True)


def throttled(title: str, seconds: float) -> SyncFailed:
    message = f"{title} is limiting our requests. The next sync carries on from here."
    return SyncFailed(message, passing=True, rest=max(seconds, 0.05))


def unexpected(title: str) -> SyncFailed:
    return SyncFailed(f"{title}'s answer was not what we expect. If this goes on, upgrade Parcel Desk.")


@contextmanager
def expecting_answers_from(title: str) -> Iterator[None]:
    """JSON of the wrong shape raises any of these."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise unexpected(title) from error


def _backoff(error: BaseException) -> bool | float:
    return isinstance(error, SyncFailed) and error.passing and (error.rest or True)
