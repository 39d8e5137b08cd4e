"""What every page has: its style, the visitor's browser and address, and an apology when it breaks."""

from pathlib import Path
from typing import Any

import streamlit as st

from support_tools import logs
from support_tools.domain import words
from support_tools.domain.resilience import StoreDown
from support_tools.domain.shop import Profile
from support_tools.staff.accounts import NotLoggedIn, NotOwner
from support_tools.ui.html import draw
from support_tools.web import cookies

_HERE = Path(__file__).parent
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_STYLES = {
    area: "".join(sheet.read_text(encoding="utf-8") for sheet in sorted(_HERE.glob(f"styles/{area}/*.css")))
    for area in ("chat", "staff")
}
_RELOAD_FOR_LOGIN = """<script>{
  const page = new URL(location);
  page.searchParams.set("login", "expired");
  location.replace(page);
}</script>"""

_drafts: dict[str, dict[str, Any]] = {}
"""By browser, what was typed when its login ended. Logging in starts a new session, which would know nothing of it."""


def dress(shop: Profile, *, title: str | None = None, for_staff: bool = False) -> None:
    icon = _ICON.replace(Profile().accent, shop.accent).replace('"#fff"', f'"{shop.ink}"')
    st.set_page_config(
        page_title=title, page_icon=icon, layout="wide" if for_staff else "centered", initial_sidebar_state=230
    )
    st.html(f"<style>{_STYLES['chat']}{_STYLES['staff'] if for_staff else ''}</style>")
    st.html(f"<style>:root {{ --accent: {shop.accent}; --on-accent: {shop.ink} }}</style>")


def in_widget() -> bool:
    return "widget" in st.query_params


def browser() -> str:
    """Where cookies are blocked, a conversation lasts as long as the page does."""
    secret = cookies.secret_in(st.context.cookies, cookies.WIDGET if in_widget() else cookies.CHAT)
    return cookies.browser_of(secret or st.session_state.setdefault("browser", cookies.new_secret()))


def client() -> str:
    return st.context.ip_address or "127.0.0.1"


def _keep_drafts() -> None:
    """Keep the fields whose keys begin with "draft ", for this browser's next login."""
    if typed := {str(key): value for key, value in st.session_state.items() if str(key).startswith("draft ")}:
        _drafts[browser()] = typed


def restore_drafts() -> None:
    st.session_state.update(_drafts.pop(browser(), {}))


def apologise(error: Exception) -> bool:
    """Shown in place of a traceback."""
    if isinstance(error, NotOwner):
        draw("staff.empty", "Only the owner can do this", "The owner logs in with the admin password.")
        return True
    if isinstance(error, NotLoggedIn):
        _keep_drafts()
        st.html(_RELOAD_FOR_LOGIN, unsafe_allow_javascript=True)
        return True
    dress(Profile())
    if not isinstance(error, StoreDown):
        logs.bug("page", error)
    draw("chat.alert", [words.STORE_DOWN() if isinstance(error, StoreDown) else words.PAGE_BROKE()])
    st.button(words.TAP_RETRY(), key="after_error")
    return True
