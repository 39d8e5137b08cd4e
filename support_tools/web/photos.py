"""Photos over HTTP: in from the chat page, and out to staff.

Streamlit's own upload would hold any visitor's files in memory, so the page posts each photo here.
"""

import asyncio
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from support_tools.chat import photos as chat_photos
from support_tools.domain import words
from support_tools.domain.photos import LARGEST_FILE, BadPhoto, Reason, explain
from support_tools.domain.resilience import StoreDown
from support_tools.domain.text import printable
from support_tools.server import server
from support_tools.store import photos
from support_tools.store.guesses import network
from support_tools.web import cookies
from support_tools.web.requests import TooLarge, body_of, client_of

AT_ONCE, AT_ONCE_FROM_ONE_ADDRESS = 12, 2
"""The most uploads that one process holds in memory."""
UPLOAD_SECONDS = 120

_STATUS: dict[Reason, int] = {"no_request": 404, "too_many": 409, "too_large": 413, "not_a_photo": 415, "not_now": 503}
_uploading: list[str] = []


async def upload(request: Request) -> Response:
    """The body is the file. The page names its browser in a header, since a frame may have no cookies."""
    setup, client = server().desk.setup, client_of(request)
    browser = printable(request.headers.get("x-browser", ""))
    try:
        with _counted_as_uploading(network(client)):
            await chat_photos.admit(setup, browser, client)
            async with asyncio.timeout(UPLOAD_SECONDS):
                file = await body_of(request, LARGEST_FILE)
            album = await chat_photos.add(setup, browser, file)
    except TooLarge:
        return _refusal(request, "too_large")
    except BadPhoto as bad:
        return _refusal(request, bad.reason)
    except (StoreDown, TimeoutError, ClientDisconnect):
        return _refusal(request, "not_now")
    return JSONResponse({"thumbnails": [data_url(jpeg) for jpeg in album.thumbnails], "room": album.room})


async def for_staff(request: Request) -> Response:
    photo_id, photo = request.path_params["id"], None
    if photo_id < 2**31 and await server().accounts.knows(request.cookies.get(cookies.STAFF, "")):
        photo = await server().desk.setup.database.read(photos.find, photo_id)
    if photo is None:
        return PlainTextResponse("Not found", 404)
    jpeg = photo.thumbnail if "small" in request.query_params else photo.jpeg
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": "no-store"})


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"


@contextmanager
def _counted_as_uploading(address: str) -> Iterator[None]:
    if len(_uploading) >= AT_ONCE or _uploading.count(address) >= AT_ONCE_FROM_ONE_ADDRESS:
        raise BadPhoto("not_now")
    _uploading.append(address)
    try:
        yield
    finally:
        _uploading.remove(address)


def _refusal(request: Request, reason: Reason) -> Response:
    with words.speaking(request.query_params.get("language", "en")):
        return JSONResponse({"error": explain(reason)}, _STATUS[reason])
