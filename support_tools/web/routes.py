"""Every route and middleware, for `app.py`."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from support_tools.web import api, login, widget
from support_tools.web.guard import Guard

ROUTES = [
    Route("/healthz", api.health),
    Route("/api/chat", api.chat, methods=["POST"]),
    Route("/api/conversations/{id}", api.conversation),
    Route("/api/{unknown:path}", api.not_found, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
    Route("/staff/login", login.log_in, methods=["POST"]),
    Route("/staff/logout", login.log_out, methods=["POST"]),
    Route("/widget.js", widget.script),
    Route("/widget", widget.enter, methods=["POST"]),
]
MIDDLEWARE = [Middleware(Guard), Middleware(GZipMiddleware, minimum_size=4096, compresslevel=4)]
