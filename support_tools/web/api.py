"""The HTTP API."""

import json
from collections.abc import AsyncIterator
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from support_tools.chat.live import LiveTurn
from support_tools.domain import refusals, words
from support_tools.domain.orders import Order
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import TicketOpened
from support_tools.domain.turns import Alert, Event, Step, Turn
from support_tools.server import server
from support_tools.store import documents
from support_tools.web.requests import LARGEST_BODY, TooLarge, body_of, client_of

_STATUS = {
    refusals.UnknownConversation: 404,
    refusals.TurnRunning: 409,
    refusals.BadMessage: 422,
    refusals.TooMany: 429,
    refusals.Unavailable: 503,
}
_EVENT_NAMES = {Step: "step", Order: "order", Alert: "warning", Turn: "turn"}
_PUBLIC = {"at", "message", "reply", "responder", "topic", "warnings", "orders", "parcels", "suggestions", "language"}
"""The rest of a turn is for staff: it holds the tool record, and any draft that was rejected."""


class Posted(BaseModel):
    message: str
    conversation: str | None = None
    language: str | None = None


async def chat(request: Request) -> Response:
    try:
        posted = Posted.model_validate_json(await body_of(request))
        live = await server().desk.submit(
            posted.message, conversation=posted.conversation, client=client_of(request), language=posted.language
        )
    except TooLarge:
        return _error(413, f"The request is larger than {LARGEST_BODY:,} bytes.")
    except ValidationError:
        return _error(422, 'Send valid JSON such as {"message": "Hello", "conversation": null}.')
    except refusals.Refused as refusal:
        return _error(_STATUS[type(refusal)], str(refusal))
    if "text/event-stream" in request.headers.get("accept", ""):
        return StreamingResponse(_events(live), media_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
    return JSONResponse(_public(await live.finished(), live.conversation))


async def conversation(request: Request) -> Response:
    secret = request.path_params["id"]
    try:
        return JSONResponse({"turns": [_public(turn, secret) for turn in await server().desk.history(secret)]})
    except refusals.UnknownConversation as unknown:
        return _error(404, str(unknown))
    except StoreDown:
        return _error(503, words.STORE_DOWN())


async def health(request: Request) -> Response:
    try:
        await server().desk.setup.database.read(documents.profile)
    except StoreDown as down:
        return _error(503, str(down))
    return JSONResponse({"status": "ok"})


async def not_found(request: Request) -> Response:
    return _error(404, "The API has POST /api/chat and GET /api/conversations/{id}.")


async def _events(live: LiveTurn) -> AsyncIterator[str]:
    async for batch in live.follow():
        yield "".join(_frame(event, live.conversation) for event in batch)


def _frame(event: Event, conversation: str) -> str:
    data = _public(event, conversation) if isinstance(event, Turn) else event.model_dump(mode="json")
    return f"event: {_EVENT_NAMES[type(event)]}\ndata: {json.dumps(data)}\n\n"


def _public(turn: Turn, conversation: str) -> dict[str, Any]:
    tickets = [{"reference": ticket.reference, "about": ticket.about} for ticket in turn.results(TicketOpened)]
    proposal = turn.proposal and {"about": turn.proposal.about, "order": turn.proposal.order}
    fields = turn.model_dump(mode="json", include=_PUBLIC)
    return {"conversation": conversation, **fields, "tickets": tickets, "proposal": proposal}


def _error(status: int, message: str) -> Response:
    return JSONResponse({"error": message}, status, {"Retry-After": "10"} if status in (429, 503) else None)
