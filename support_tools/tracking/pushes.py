"""Scans that EasyPost pushes to us. They are signed, and can come late, twice and in any order."""

import asyncio
import hmac
import unicodedata
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, ValidationError
from sqlalchemy import Connection
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from support_tools.domain.clock import now
from support_tools.domain.parcels import Tracking
from support_tools.domain.resilience import StoreDown
from support_tools.store import scans
from support_tools.store.database import Database
from support_tools.tracking.easypost import LARGEST_REPLY
from support_tools.tracking.recording import record
from support_tools.tracking.replies import TrackerReply

Reports = list[tuple[str, Tracking]]


class _TrackerEvent(BaseModel):
    description: Literal["tracker.created", "tracker.updated"]
    mode: Literal["production"]
    result: TrackerReply


def signature(secret: str, body: bytes) -> str:
    return "hmac-sha256-hex=" + hmac.digest(unicodedata.normalize("NFKD", secret).encode(), body, "sha256").hex()


class Pushes:
    def __init__(self, database: Database, secret: str) -> None:
        self._database, self._secret = database, secret
        self._next_batch: tuple[Reports, asyncio.Task[None]] | None = None
        self._writing = asyncio.Lock()

    async def receive(self, request: Request) -> Response:
        """Success means that the event is stored or of no use to us. EasyPost sends the others again."""
        body = bytearray()
        with suppress(ClientDisconnect):  # Half a body fails its signature.
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_REPLY:
                    return PlainTextResponse("The event is too large.", 413)
        given = request.headers.get("x-hmac-signature", "")
        if not hmac.compare_digest(given.encode(), signature(self._secret, bytes(body)).encode()):
            return PlainTextResponse("The signature is wrong.", 401)
        try:
            tracker = _TrackerEvent.model_validate_json(body).result
        except ValidationError:  # A webhook gets every event of the account, those of its test mode too.
            return Response(status_code=204)
        # A late or repeated event vouches for the moment it was made, and not for now.
        news = tracker.tracking(min(tracker.updated_at or now(), now()), pushed=True)
        try:
            await self._store(tracker.tracking_code, news)
        except StoreDown:
            return PlainTextResponse("The event could not be stored.", 503)
        return Response(status_code=204)

    async def _store(self, code: str, news: Tracking) -> None:
        """Events that come during a write share the next one, so a burst takes few turns at the write lock."""
        if self._next_batch is None:
            batch: Reports = []
            self._next_batch = batch, asyncio.create_task(self._write(batch))
        batch, written = self._next_batch
        batch.append((code, news))
        await asyncio.shield(written)

    async def _write(self, batch: Reports) -> None:
        async with self._writing:
            self._next_batch = None
            await self._database.write(_keep_ours, batch)


def _keep_ours(db: Connection, batch: Reports) -> None:
    ours = {number.upper(): number for number in scans.on_our_orders(db, (code for code, _ in batch))}
    record(db, [(ours[code.upper()], news) for code, news in batch if code.upper() in ours])
    scans.note_push(db)
