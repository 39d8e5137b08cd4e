"""A carrier on loopback that speaks EasyPost's tracker API, pushes scans, and misbehaves on request, over HTTP."""

import asyncio
import json
import random
import secrets
import socket
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import date, timedelta
from typing import Any

import httpx2
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from support_tools.demo.outages import Switches
from support_tools.demo.stories import Beat, Story, story_of
from support_tools.domain.clock import now
from support_tools.domain.records import Shipment
from support_tools.tracking.pushes import signature

SLOW_SECONDS = 2.5
WEBHOOK = "/webhooks/easypost"


class Simulator:
    def __init__(self, today: date) -> None:
        self.today = today
        self.switches = Switches()
        self.secret = secrets.token_hex()
        self._url = ""
        self.answered: Counter[str] = Counter()
        """Valid trackers served, by tracking number. The drill holds the chat's warnings against this."""

    @asynccontextmanager
    async def serving(self, webhook: Callable[[Request], Awaitable[Response]]) -> AsyncIterator[str]:
        """Yields the URL of the API. The shop's webhook is served here too, so that it works with no web server."""
        trackers = Route("/v2/trackers", self._trackers, methods=["GET", "POST"])
        app = Starlette(routes=[trackers, Route(WEBHOOK, webhook, methods=["POST"])])
        server = _ServerWithoutSignals(
            uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none")
        )
        with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            serving = asyncio.create_task(server.serve([listener]))
            self._url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            try:
                yield f"{self._url}/v2"
            finally:
                server.should_exit = True
                await serving

    async def push(self, shipments: Iterable[Shipment]) -> None:
        """Send a signed event about each parcel."""
        async with httpx2.AsyncClient(base_url=self._url, trust_env=False) as http:
            for code, carrier, *_ in shipments:
                if story := story_of(code):
                    tracker = self.tracker(code, carrier, story)
                    event = {"description": "tracker.updated", "mode": "production", "result": tracker}
                    body = json.dumps(event).encode()
                    await http.post(WEBHOOK, content=body, headers={"X-Hmac-Signature": signature(self.secret, body)})

    async def _trackers(self, request: Request) -> Response:
        if request.method == "GET":
            return JSONResponse({"trackers": [], "has_more": False})
        asked = (await request.json())["tracker"]
        match self.switches.modes["carrier"]:
            case "flaky" if random.random() < self.switches.failure_rate:
                return _error(random.choice((500, 502, 503)), "INTERNAL_SERVER_ERROR")
            case "slow":
                await asyncio.sleep(SLOW_SECONDS)
            case "timeout":
                await request.receive()  # Returns when the client hangs up.
                return _error(504, "GATEWAY_TIMEOUT")
            case "errors":
                return _error(503, "SERVICE_UNAVAILABLE")
            case "throttled":
                return _error(429, "RATE_LIMITED", {"Retry-After": "15"})
            case "garbage":
                return HTMLResponse("<h1>Down for maintenance</h1>")
        code = asked["tracking_code"]
        if (story := story_of(code)) is None:
            return _error(422, "TRACKER.INVALID_PARAMS")
        self.answered[code] += 1
        return JSONResponse(self.tracker(code, asked.get("carrier"), story), 201)

    def tracker(self, code: str, carrier: str | None, story: Story) -> dict[str, Any]:
        due = None if story.due_in_days is None else f"{self.today + timedelta(days=story.due_in_days)}T00:00:00Z"
        return {
            "object": "Tracker",
            "tracking_code": code,
            "carrier": carrier,
            "updated_at": now().isoformat(),
            "status": story.status,
            "status_detail": story.beats[-1].detail,
            "est_delivery_date": due,
            "tracking_details": [self._event(beat) for beat in story.beats],
        }

    def _event(self, beat: Beat) -> dict[str, Any]:
        city, _, state = beat.place.partition(", ")
        return {
            "object": "TrackingDetail",
            "datetime": f"{self.today - timedelta(days=beat.days_ago)}T{beat.time}:00-06:00",
            "status": beat.status,
            "status_detail": beat.detail,
            "message": beat.message,
            "tracking_location": {"city": city or None, "state": state or None},
        }


def _error(status: int, code: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": {"code": code, "message": "Simulated outage.", "errors": []}}, status, headers)


class _ServerWithoutSignals(uvicorn.Server):
    """Shares its event loop with the real server, whose signals it leaves alone."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield
