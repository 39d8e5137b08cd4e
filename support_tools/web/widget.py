"""The chat on the shop's own site: the script, the way into the frame, and who is logged in there."""

import json
import re
from collections.abc import Awaitable, Callable
from functools import cache, wraps
from pathlib import Path
from urllib.parse import urlencode

from limits import RateLimitItemPerMinute, storage, strategies
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from support_tools import logs
from support_tools.domain import words
from support_tools.domain.resilience import StoreDown
from support_tools.domain.shop import Profile
from support_tools.domain.words import in_widget, not_accepted
from support_tools.server import server
from support_tools.store import documents, widget_refusals
from support_tools.store.guesses import network
from support_tools.web import cookies, tokens
from support_tools.web.requests import client_of, form_of

Form = dict[str, str]

VISITS = RateLimitItemPerMinute(60)
"""The limit for one network address. Only requests that store something count."""

_limiter = strategies.FixedWindowRateLimiter(storage.MemoryStorage())
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_ORIGIN = re.compile(r"https?://[a-z0-9.-]{1,200}(:\d{1,5})?")
_REFUSED = '<script>parent.postMessage("refused", "*")</script>This site is not listed in PARCELDESK_WIDGET_ORIGINS.'


async def script(request: Request) -> Response:
    try:
        shop = await server().desk.setup.database.read(documents.profile)
    except StoreDown:
        shop = Profile()
    translations = {language: _words_in(language) for language in words.LANGUAGES}
    fallback = shop.language if shop.language in translations else "en"
    given = {"accent": shop.accent, "ink": shop.ink, "fallback": fallback, "translations": translations}
    source = _SCRIPT.replace("SHOP", json.dumps(given), 1)
    return Response(source, media_type="text/javascript", headers={"Cache-Control": "max-age=60"})


@cache
def _words_in(language: str) -> dict[str, str]:
    with words.speaking(language):
        return {name: phrase() for name, phrase in in_widget.WIDGET.items()}


def _from_listed_site(answer: Callable[[Request, Form], Awaitable[Response]]) -> Callable[..., Awaitable[Response]]:
    @wraps(answer)
    async def route(request: Request) -> Response:
        form, setup = await form_of(request), server().desk.setup
        # A page with a strict referrer policy posts with a null origin. The framing rule still holds it to the list.
        site = form.get("site", "") if (origin := request.headers.get("origin", "")) == "null" else origin
        listed = site in setup.settings.widget_origins
        if (form.get("token") or not listed) and not _limiter.hit(VISITS, network(client_of(request))):
            return PlainTextResponse(not_accepted.TOO_FAST(), 429)
        try:
            if listed:
                return await answer(request, form)
            if _ORIGIN.fullmatch(site):
                await setup.database.write(widget_refusals.refused, "site", site)
        except StoreDown:
            return PlainTextResponse(not_accepted.STORE_DOWN(), 503)
        return HTMLResponse(_REFUSED, 403)

    return route


@_from_listed_site
async def enter(request: Request, form: Form) -> Response:
    """The script posts the shop's token here, where no URL or log will hold it."""
    secret = cookies.secret_in(request.cookies, cookies.WIDGET) or cookies.new_secret()
    query = {"widget": "1"}
    if form.get("language") in words.LANGUAGES:
        query["language"] = form["language"]
    if await _take_token(secret, form.get("token", "")):
        query["expired"] = "1"
    cookie = cookies.header(cookies.WIDGET, secret, https=True)
    return RedirectResponse(f"/?{urlencode(query)}", 303, {"Set-Cookie": cookie})


@_from_listed_site
async def change_token(request: Request, form: Form) -> Response:
    """A page of the shop has loaded with another token, or with none."""
    if secret := cookies.secret_in(request.cookies, cookies.WIDGET):
        await _take_token(secret, form.get("token", ""))
    return Response(status_code=204)


async def _take_token(secret: str, token: str) -> bool:
    """Sign the browser in, or out if the token is missing or no good. Returns whether it had expired."""
    desk, browser = server().desk, cookies.browser_of(secret)
    key, database = desk.setup.settings.widget_secret, desk.setup.database
    try:
        customer = tokens.read(token, key.get_secret_value() if key else None) if token else None
    except tokens.ExpiredToken:
        await desk.sign_out(browser)
        return True
    except tokens.BadToken as reason:
        logs.log.warning("widget token refused", reason=str(reason))
        await database.write(widget_refusals.refused, "token", str(reason))
        customer = None
    if customer:
        await desk.sign_in(browser, *customer)
        await database.write(widget_refusals.token_worked)
    else:
        await desk.sign_out(browser)
    return False
