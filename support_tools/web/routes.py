"""Every route and middleware, for `app.py`."""

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from support_tools.web import api, login, photos, webhooks, widget
from support_tools.web.guard import Guard

ROUTES = [
    Route("/healthz", api.health),
    Route("/api/chat", api.chat, methods=["POST"]),
    Route("/api/conversations/{id}", api.conversation),
    Route("/api/{unknown:path}", api.not_found, methods=["GET", "POST", "PUT", "PATCH", "DELETE"]),
    Route("/webhooks/easypost", webhooks.easypost, methods=["POST"]),
    Route("/photos", photos.upload, methods=["POST"]),
    Route("/staff/photos/{id:int}", photos.for_staff),
    Route("/staff/login", login.log_in, methods=["POST"]),
    Route("/staff/logout", login.log_out, methods=["POST"]),
    Route("/admin/{page:path}", login.to_page),
    Route("/widget.js", widget.script),
    Route("/widget", widget.enter, methods=["POST"]),
    Route("/widget/token", widget.change_token, methods=["POST"]),
]
MIDDLEWARE = [Middleware(Guard, routes=ROUTES), Middleware(GZipMiddleware, minimum_size=4096, compresslevel=4)]
