"""The three cookies. Scripts can read none of them."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from support_tools.store import logins
from support_tools.store.guesses import digest

CHAT, WIDGET, STAFF = "parceldesk_chat", "parceldesk_widget", "parceldesk_staff"

_MONTH = timedelta(days=30)
_RULES = {
    CHAT: (_MONTH, "SameSite=Lax"),
    WIDGET: (_MONTH, "SameSite=None; Partitioned"),  # No other kind reaches a frame on the shop's site.
    STAFF: (logins.LASTS, "SameSite=Lax"),
}


def header(name: str, value: str, *, https: bool) -> str:
    """An empty value removes the cookie."""
    lasts, same_site = _RULES[name]
    secure = "; Secure" if https or name == WIDGET else ""
    return f"{name}={value}; Path=/; Max-Age={lasts.total_seconds() if value else 0:.0f}; HttpOnly; {same_site}{secure}"


def new_secret() -> str:
    return secrets.token_hex(24)


def secret_in(cookies: Mapping[str, str], name: str) -> str | None:
    value = cookies.get(name, "")
    return value if len(value) == 48 and value.isascii() and value.isalnum() else None


def browser_of(secret: str) -> str:
    """What the database knows a browser by, so that a copy of it opens no one's chat."""
    return digest(secret)
