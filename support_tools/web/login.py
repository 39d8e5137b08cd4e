"""Staff logging in and out. These are plain form posts, since only a response can set a cookie."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from support_tools.domain.refusals import TooMany
from support_tools.domain.resilience import StoreDown
from support_tools.server import server
from support_tools.store.guesses import network
from support_tools.web import cookies
from support_tools.web.guard import is_same_origin
from support_tools.web.requests import client_of, field_of


async def log_in(request: Request) -> Response:
    if not is_same_origin(request):
        return Response(status_code=403)
    try:
        token = await server().accounts.log_in(await field_of(request, "password"), network(client_of(request)))
    except TooMany:
        return RedirectResponse("/admin?login=paused", 303)
    except StoreDown:
        return RedirectResponse("/admin", 303)  # The page says what is wrong.
    return _to_admin(request, token) if token else RedirectResponse("/admin?login=wrong", 303)


async def log_out(request: Request) -> Response:
    if not is_same_origin(request):
        return Response(status_code=403)
    try:
        await server().accounts.log_out(request.cookies.get(cookies.STAFF, ""))
    except StoreDown:
        return RedirectResponse("/admin", 303)
    return _to_admin(request, "")


def _to_admin(request: Request, token: str) -> Response:
    cookie = cookies.header(cookies.STAFF, token, https=request.url.scheme == "https")
    return RedirectResponse("/admin", 303, {"Set-Cookie": cookie})
