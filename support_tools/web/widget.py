"""The chat on the shop's own site: the script, and the way into the frame."""

from datetime import UTC, datetime
from pathlib import Path

import jwt
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from support_tools import logs
from support_tools.domain.clock import now
from support_tools.domain.resilience import StoreDown
from support_tools.domain.shop import Profile
from support_tools.domain.text import email_key, is_email
from support_tools.domain.words import not_accepted
from support_tools.server import server
from support_tools.store import documents
from support_tools.web import cookies
from support_tools.web.requests import field_of

LONGEST_TOKEN = 3600
"""Seconds that a token may still have to live."""
CLOCK_SKEW = 60

_SCRIPT = Path(__file__).with_name("widget.js").read_text(encoding="utf-8")


async def script(request: Request) -> Response:
    try:
        shop = await server().desk.setup.database.read(documents.profile)
    except StoreDown:
        shop = Profile()
    source = _SCRIPT.replace("ACCENT", shop.accent).replace("INK", shop.ink)
    return Response(source, media_type="text/javascript", headers={"Cache-Control": "max-age=60"})


async def enter(request: Request) -> Response:
    """The script posts the shop's token here, where no URL or log will hold it."""
    settings = server().desk.setup.settings
    # A site with a strict referrer policy posts with a null origin. The framing rule still holds it to the list.
    if not settings.widget_origins or request.headers.get("origin") not in (*settings.widget_origins, "null"):
        return PlainTextResponse("This site is not listed in PARCELDESK_WIDGET_ORIGINS.", 403)
    token, key = await field_of(request, "token"), settings.widget_secret
    secret = cookies.secret_in(request.cookies, cookies.WIDGET) or cookies.new_secret()
    try:
        if token and key and (customer := customer_in(token, key.get_secret_value())):
            await server().desk.sign_in(cookies.browser_of(secret), *customer)
        else:
            await server().desk.sign_out(cookies.browser_of(secret))
    except StoreDown:
        return PlainTextResponse(not_accepted.STORE_DOWN(), 503)
    return RedirectResponse("/?widget=1", 303, {"Set-Cookie": cookies.header(cookies.WIDGET, secret, https=True)})


def customer_in(token: str, key: str) -> tuple[str, datetime] | None:
    """The email address that the shop vouches for. A bad token counts as none."""
    try:
        claims = jwt.decode(token, key, algorithms=["HS256"], options={"require": ["exp", "email"]}, leeway=CLOCK_SKEW)
        email = email_key(str(claims["email"]))
        if float(claims["exp"]) - now().timestamp() > LONGEST_TOKEN + CLOCK_SKEW or not is_email(email):
            raise jwt.InvalidTokenError
    except jwt.PyJWTError as error:
        logs.log.warning("widget token refused", reason=type(error).__name__)
        return None
    return email, datetime.fromtimestamp(float(claims["exp"]), UTC)
