"""A carrier on loopback that speaks EasyPost's tracker API, and misbehaves on request, over real HTTP."""

import asyncio
import random
import socket
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import date, timedelta
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from support_tools.demo.outages import Switches
from support_tools.demo.stories import Beat, Story, story_of

SLOW_SECONDS = 2.5


class Simulator:
    def __init__(self, today: date) -> None:
        self.today = today
        self.switches = Switches()
        self.answered: Counter[str] = Counter()
        """Valid trackers served, by tracking number. The drill holds the chat's warnings against this."""

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[str]:
        """Yields the URL of the API."""
        app = Starlette(routes=[Route("/v2/trackers", self._trackers, methods=["GET", "POST"])])
        server = _Guest(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none"))
        with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            serving = asyncio.create_task(server.serve([listener]))
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}/v2"
            finally:
                server.should_exit = True
                await serving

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
        return JSONResponse({"tracking_code": code, "carrier": asked.get("carrier")} | self.tracker(story), 201)

    def tracker(self, story: Story) -> dict[str, Any]:
        due = None if story.due_in_days is None else f"{self.today + timedelta(days=story.due_in_days)}T00:00:00Z"
        return {
            "object": "Tracker",
            "status": story.status,
            "status_detail": story.beats[-1].detail,
            "est_delivery_date": due,
            "tracking_details": [self._event(beat) for beat in story.beats],
        }

    def _event(self, beat: Beat) -> dict[str, Any]:
        city, _, state = beat.place.partition(", ")
        return {
            "object": "TrackingDetail",
            "datetime": f"{self.today - timedelta(days=beat.days_ago)}T{beat.time}:00Z",
            "status": beat.status,
            "status_detail": beat.detail,
            "message": beat.message,
            "tracking_location": {"city": city or None, "state": state or None},
        }


def _error(status: int, code: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse({"error": {"code": code, "message": "Simulated outage.", "errors": []}}, status, headers)


class _Guest(uvicorn.Server):
    """Shares its event loop with the real server, whose signals it leaves alone."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield
