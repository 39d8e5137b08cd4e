"""Around every request: security headers, the chat's cookie, and the list of what may be reached."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from support_tools.server import server
from support_tools.web import cookies

# Nothing loads from another host, so no text in a page can report a visit to one.
POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self' data:; worker-src 'self' blob:; object-src 'none'; base-uri 'self'; "
    "form-action 'self'; frame-ancestors {}"
)

# All that the pages need of Streamlit. Any other route of its own, today's or a later version's, is never reached.
_STREAMLIT = re.compile(r"/(favicon\.png|manifest\.json|(static|media)/[\w./~-]+|_stcore/(health|host-config))")
_STREAM, _UPLOADS = "/_stcore/stream", "/_stcore/upload_file/"
_PAGE = re.compile(r"/[\w-]*")


class Guard:
    def __init__(self, app: ASGIApp, routes: Sequence[Route]) -> None:
        self.app = app
        self._ours = [route.path_regex for route in routes]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if scope["type"] == "websocket":
            # Left to Streamlit, a foreign origin would make it look up this machine's public address.
            allowed = scope["path"] == _STREAM and is_same_origin(request)
            return await (self.app(scope, receive, send) if allowed else send({"type": "websocket.close"}))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                _add_headers(request, MutableHeaders(scope=message))
            await send(message)

        if await self._allows(request):
            return await self.app(scope, receive, send_with_headers)
        if _PAGE.fullmatch(scope["path"]):  # Every page is the same document, whose script reads the address.
            return await self.app({**scope, "path": "/", "raw_path": b"/"}, receive, send_with_headers)
        return await PlainTextResponse("Not found", 404)(scope, receive, send_with_headers)

    async def _allows(self, request: HTTPConnection) -> bool:
        path = request.scope["path"]
        if path.startswith(_UPLOADS):  # Streamlit would hold any visitor's upload in memory.
            return await server().accounts.knows(request.cookies.get(cookies.STAFF, ""))
        return any(pattern.fullmatch(path) for pattern in (_STREAMLIT, *self._ours))


def is_same_origin(request: HTTPConnection) -> bool:
    """Programs send no origin, and no one's cookies either."""
    origin = request.headers.get("origin")
    return origin is None or urlsplit(origin).netloc == request.headers.get("host")


def _add_headers(request: HTTPConnection, headers: MutableHeaders) -> None:
    path = request.scope["path"]
    in_widget = path == "/widget" or (path == "/" and "widget" in request.query_params)
    framers = " ".join(server().desk.setup.settings.widget_origins) if in_widget else ""
    if path == "/widget":  # It answers with a redirect, or with a refusal that an unlisted site is meant to get.
        framers = "*"
    headers["Content-Security-Policy"] = POLICY.format(framers or "'none'")
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "same-origin"
    is_page = headers.get("content-type", "").startswith("text/html")
    if is_page or path.startswith("/api/"):
        headers["Cache-Control"] = "no-store"
    if is_page and not in_widget:
        secret = cookies.secret_in(request.cookies, cookies.CHAT) or cookies.new_secret()
        headers.append("Set-Cookie", cookies.header(cookies.CHAT, secret, https=request.scope["scheme"] == "https"))
