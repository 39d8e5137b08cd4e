"""What every page has: its style, who is looking, and a plain word when it breaks."""

from pathlib import Path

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


def dress(shop: Profile, *, title: str | None = None, for_staff: bool = False) -> None:
    st.set_page_config(
        page_title=title, page_icon=_ICON, layout="wide" if for_staff else "centered", initial_sidebar_state=230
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


def apologise(error: Exception) -> bool:
    """Shown in place of a traceback."""
    if isinstance(error, NotOwner):
        draw("staff.empty", "Only the owner can do this", "The owner logs in with the admin password.")
        return True
    dress(Profile())
    if isinstance(error, NotLoggedIn):
        draw("staff.login", "expired")
        return True
    if not isinstance(error, StoreDown):
        logs.bug("page", error)
    draw("chat.alert", [words.STORE_DOWN() if isinstance(error, StoreDown) else words.PAGE_BROKE()])
    st.button(words.TAP_RETRY(), key="after_error")
    return True
