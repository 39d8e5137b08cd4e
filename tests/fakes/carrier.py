"""A stand-in for EasyPost, whose answer for each parcel a test chooses."""

import asyncio
import hmac
import json
from collections import Counter
from datetime import UTC, datetime, timedelta

import httpx2
from starlette.responses import HTMLResponse, JSONResponse, StreamingResponse
from starlette.routing import request_response

from tests.fakes.server import Loopback

UPSTREAM = "edge-3.carrier.invalid"
"""In every error body, and never to be seen again."""
WEBHOOK_SECRET = "the webhook's secret"
FAULTS = ("500", "401", "422", "429", "html", "shapeless", "other parcel", "hang", "drip")


def day(offset):
    return datetime.now(UTC).date() + timedelta(days=offset)


def tracker(code, status="in_transit", *, detail=None, message="Arrived at facility", scanned=-1, due=2):
    scan = {"datetime": f"{day(scanned)}T08:30:00Z", "status": status, "message": message}
    return {
        "tracking_code": code,
        "carrier": "UPS",
        "status": status,
        "status_detail": detail,
        "est_delivery_date": None if due is None else f"{day(due)}T00:00:00Z",
        "tracking_details": [scan | {"tracking_location": {"city": "TULSA", "state": "OK"}}] * (status != "unknown"),
    }


def signed(result, secret=WEBHOOK_SECRET, *, age=0, **event):
    """The body and headers of a push about a tracker that was updated `age` seconds ago."""
    updated_at = (datetime.now(UTC) - timedelta(seconds=age)).isoformat()
    event = {
        "description": "tracker.updated",
        "mode": "production",
        "result": {"updated_at": updated_at} | result,
    } | event
    body = json.dumps(event).encode()
    return {
        "content": body,
        "headers": {"X-Hmac-Signature": "hmac-sha256-hex=" + hmac.new(secret.encode(), body, "sha256").hexdigest()},
    }


def push(shop, result, **options):
    """To a `Shop` that has the webhook secret and no web server. Returns the HTTP status."""

    async def post():
        transport = httpx2.ASGITransport(request_response(shop.desk.setup.pushes.receive))
        async with httpx2.AsyncClient(transport=transport) as http:
            return (await http.post("http://shop/", **signed(result, **options))).status_code

    return shop.wait(post)


class FakeCarrier(Loopback):
    def __init__(self):
        super().__init__()
        self.latency = 0
        self.behaviour = lambda code: "in_transit"
        """A status, one of FAULTS, or a whole tracker."""
        self.asked = Counter()

    def always(self, behaviour):
        self.behaviour = lambda code: behaviour

    async def answer(self, request):
        if request.method == "GET":
            if self.behaviour("") == "html":
                return HTMLResponse(f"<p>{UPSTREAM} is resting</p>")
            return JSONResponse({"trackers": []}, 401 if self.behaviour("") == "401" else 200)
        code = (await request.json())["tracker"]["tracking_code"]
        self.asked[code] += 1
        behaviour = self.behaviour(code)
        await asyncio.sleep(self.latency)
        match behaviour:
            case dict():
                return JSONResponse(behaviour | {"tracking_code": code}, 201)
            case "500" | "400" | "401" | "402" | "422" | "429":
                headers = {"Retry-After": "120"} if behaviour == "429" else None
                return JSONResponse({"error": {"message": f"{UPSTREAM} said no"}}, int(behaviour), headers)
            case "html":
                return HTMLResponse(f"<p>{UPSTREAM} is resting</p>")
            case "shapeless":
                return JSONResponse({"tracking_code": code, "status": UPSTREAM})
            case "other parcel":
                return JSONResponse(tracker("SOMEONE-ELSES", "delivered"))
            case "hang":
                await request.receive()
                return HTMLResponse("")
            case "drip":
                return StreamingResponse(drip())
        return JSONResponse(tracker(code, behaviour), 201)


async def drip():
    for _ in range(600):
        yield " "
        await asyncio.sleep(0.05)
