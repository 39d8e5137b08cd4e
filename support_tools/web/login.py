"""Staff logging in and out. These are plain form posts, since only a response can set a cookie."""

from urllib.parse import parse_qsl

from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from support_tools.domain.refusals import TooMany
from support_tools.domain.resilience import StoreDown
from support_tools.domain.text import printable
from support_tools.server import server
from support_tools.store.guesses import network
from support_tools.web import cookies
from support_tools.web.guard import is_same_origin
from support_tools.web.requests import TooLarge, body_of, client_of


async def log_in(request: Request) -> Response:
    if not is_same_origin(request):
        return Response(status_code=403)
    page = _page_of(request)
    try:
        form = dict(parse_qsl((await body_of(request)).decode(errors="replace")))
        token = await server().accounts.log_in(
            form.get("password", ""),
            network(client_of(request)),
            name=printable(form.get("username", "")),
            browser=cookies.secret_in(request.cookies, cookies.CHAT),
        )
    except TooLarge:
        token = None
    except TooMany:
        return RedirectResponse(page.include_query_params(login="paused"), 303)
    except StoreDown:
        return RedirectResponse(page, 303)  # The page says what is wrong.
    if not token:
        return RedirectResponse(page.include_query_params(login="wrong"), 303)
    return RedirectResponse(page, 303, _cookie(request, token))


async def log_out(request: Request) -> Response:
    if not is_same_origin(request):
        return Response(status_code=403)
    try:
        await server().accounts.log_out(request.cookies.get(cookies.STAFF, ""))
    except StoreDown:
        return RedirectResponse("/admin", 303)
    return RedirectResponse("/admin", 303, _cookie(request, ""))


async def to_page(request: Request) -> Response:
    """Streamlit's addresses can't hold a slash, so /admin/inbox leads to /admin-inbox."""
    name = request.path_params["page"].strip("/")
    if name and not name.isalpha():  # Streamlit tries /admin/_stcore/health, and would take an answer for its home.
        return Response(status_code=404)
    return RedirectResponse(URL(path=f"/admin-{name}" if name else "/admin", query=request.url.query), 303)


def _page_of(request: Request) -> URL:
    """The admin page that showed the form, so that a link to a ticket still leads there after logging in."""
    path, _, query = request.headers.get("referer", "").removeprefix(request.headers.get("origin", "")).partition("?")
    return URL(path=path, query=query).remove_query_params("login") if path.startswith("/admin") else URL("/admin")


def _cookie(request: Request, token: str) -> dict[str, str]:
    return {"Set-Cookie": cookies.header(cookies.STAFF, token, https=request.url.scheme == "https")}
