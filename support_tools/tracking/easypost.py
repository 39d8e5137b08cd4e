"""The client for EasyPost's tracker API: a total deadline, retries with jitter, a breaker, validated replies."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

import httpx2
import stamina
from pydantic import BaseModel, ValidationError

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel, Tracking
from support_tools.domain.resilience import Breaker, retry_after, worth_retrying
from support_tools.tracking.carriers import known
from support_tools.tracking.replies import TrackerReply
from support_tools.tracking.source import CarrierDown, LeftAlone, ParcelRejected, RequestRejected

DEADLINE = 4.0
"""Seconds for one look-up, retries included."""
ATTEMPTS = 3
LARGEST_REPLY = 1_000_000


class _Listing(BaseModel):
    trackers: list[object]


class EasyPost:
    def __init__(self, url: str, key: str, *, direct: bool = False) -> None:
        """`direct` ignores any proxy set in the environment."""
        self.breaker = Breaker()
        self._trackers = httpx2.URL(f"{url.rstrip('/')}/trackers")
        self._http = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {key}"},
            trust_env=not direct,
            timeout=None,  # It would be per read, which a dripping reply never trips.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=40),
        )

    async def track(self, parcel: Parcel, on_retry: Callable[[], None] = lambda: None) -> Tracking:
        breaker = self.breaker  # If it is replaced meanwhile, this look-up belongs to the old one.
        if not breaker.allows():
            raise LeftAlone("The carrier's tracking has been failing, so it is being left alone for a moment.")
        try:
            tracking = await self._keep_trying(parcel, on_retry)
        except ParcelRejected:
            breaker.reset()  # The service has answered, so any outage is over.
            raise
        except CarrierDown as down:
            breaker.failed(down.rest)
            raise
        breaker.reset()
        return tracking

    async def track_once(self, parcel: Parcel) -> Tracking:
        """For work that nobody waits for. It never retries, and its failures can't open the shoppers' breaker."""
        async with _in_time():
            return await self._ask(parcel)

    async def probe(self) -> None:
        """Check the address and the key. Listing trackers is free, where creating one is billed."""
        try:
            async with _in_time():
                _Listing.model_validate_json(await self._send("GET", params={"page_size": 1}))
        except (ValidationError, ParcelRejected):
            raise CarrierDown("What answers at the carrier's address is not a tracking service.") from None

    async def _keep_trying(self, parcel: Parcel, on_retry: Callable[[], None]) -> Tracking:
        retries = stamina.retry_context(worth_retrying, attempts=ATTEMPTS, wait_initial=0.05, wait_jitter=0.1)
        async with _in_time():
            async for attempt in retries:
                with attempt:
                    if attempt.num > 1:
                        on_retry()
                    tracking = await self._ask(parcel)
        return tracking

    async def _ask(self, parcel: Parcel) -> Tracking:
        tracker = {"tracking_code": parcel.tracking_number}
        if (carrier := known(parcel.carrier)) and carrier.easypost:
            tracker["carrier"] = carrier.easypost
        asked_at = now()
        try:
            reply = TrackerReply.model_validate_json(await self._send("POST", json={"tracker": tracker}))
        except ValidationError:
            raise CarrierDown("The carrier's tracking sent an answer that could not be read.", passing=True) from None
        if reply.tracking_code.replace(" ", "").upper() != parcel.tracking_number.replace(" ", "").upper():
            raise CarrierDown("The carrier's tracking answered about a different parcel.")
        return reply.tracking(asked_at)

    async def _send(self, method: str, **request: Any) -> bytearray:
        body = bytearray()
        try:
            async with self._http.stream(method, self._trackers, **request) as response:
                async for chunk in response.aiter_bytes():
                    body += chunk
                    if len(body) > LARGEST_REPLY:
                        raise CarrierDown("The carrier's tracking sent far too much.")
        except httpx2.HTTPError:
            raise CarrierDown("The carrier's tracking could not be reached.", passing=True) from None
        match response.status_code:
            case 200 | 201:
                return body
            case 400:
                raise RequestRejected("The carrier's tracking refused the request as malformed.")
            case 404 | 422:
                raise ParcelRejected("The carrier's tracking would not track this parcel.")
            case 402:
                raise CarrierDown("The carrier's tracking says that the shop's account needs a payment.")
            case 401 | 403:
                raise CarrierDown("The carrier's tracking did not accept the shop's account.")
            case 429:
                raise CarrierDown(
                    "The carrier's tracking is too busy.", passing=True, rest=retry_after(response.headers)
                )
        raise CarrierDown("The carrier's tracking answered with an error.", passing=True)

    async def close(self) -> None:
        await self._http.aclose()


@asynccontextmanager
async def _in_time() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(DEADLINE):
            yield
    except TimeoutError:
        raise CarrierDown("The carrier's tracking did not answer in time.") from None
