"""The admin area's gate, menu and paging."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from support_tools.domain.reading import Topic
from support_tools.domain.shop import Profile
from support_tools.server import server
from support_tools.staff import inbox
from support_tools.staff.accounts import NotLoggedIn, Staff
from support_tools.ui import frame
from support_tools.ui.html import draw
from support_tools.web import cookies

T = TypeVar("T")

PAGE_SIZE = 15
TOPICS: dict[Topic, str] = {
    "order_status": "Order status",
    "cancel": "Cancel",
    "return": "Return",
    "address": "Address",
    "human": "Person",
    "other": "Other",
}
_ICONS = {
    "outages": "toggle_on",
    "overview": "monitoring",
    "inbox": "inbox",
    "conversations": "forum",
    "drill": "fact_check",
    "orders": "upload_file",
    "health": "stethoscope",
    "settings": "settings",
}


def pages() -> list[StreamlitPage]:
    """The first is at /admin. A real shop has no outage switches."""
    names = [name for name in _ICONS if name != "outages" or server().desk.setup.demo]
    return [
        st.Page(
            f"pages/{name}.py",
            title=name.title(),
            url_path=f"admin-{name}" if n else "admin",
        )
        for n, name in enumerate(names)
    ]


def member() -> Staff:
    return server().accounts.staff(st.context.cookies.get(cookies.STAFF, ""))


def gate(menu: list[StreamlitPage]) -> None:
    """Draw the menu, or the login and nothing more."""
    try:
        shop, waiting = member().shop, member().read(inbox.counts).get("waiting")
    except NotLoggedIn:
        frame.dress(Profile())
        st.space("xsmall")
        _say_if_demo()
        draw("staff.login", st.query_params.get("login"))
        st.stop()
    frame.dress(shop, for_staff=True)
    with st.sidebar:
        draw("staff.brand", shop)
        with st.container(gap="xsmall"):
            for page in menu:
                label = f"Inbox ({waiting:,})" if page.title == "Inbox" and waiting else page.title
                # Given to st.Page, an icon would also be fetched from Google as the tab's.
                st.page_link(page, label=label, icon=f":material/{_ICONS[page.title.lower()]}:")
            st.page_link("pages/chat.py", label="Open the chat", icon=":material/chat:")
        draw("staff.logout")
    _say_if_demo()


def _say_if_demo() -> None:
    if server().desk.setup.demo:
        draw("chat.demo_banner")


def paged(fetch: Callable[[int, int], Sequence[T]], of: object, show: Callable[[T], None]) -> bool:
    """Show one page of what `fetch(offset, limit)` finds, back at the first when `of` changes. False if it is empty."""
    shown, offset = st.session_state.get("paged", (of, 0))
    offset = offset if shown == of else 0
    rows = fetch(offset, PAGE_SIZE + 1)
    for row in rows[:PAGE_SIZE]:
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", border=True):
            show(row)
    if offset or len(rows) > PAGE_SIZE:
        with st.container(horizontal=True):
            for label, step, there_is_more in (
                ("Previous", -PAGE_SIZE, offset > 0),
                ("Next", PAGE_SIZE, len(rows) > PAGE_SIZE),
            ):
                st.button(
                    label,
                    disabled=not there_is_more,
                    on_click=st.session_state.update,
                    args=[{"paged": (of, offset + step)}],
                )
    return bool(rows)


def open_button(**query: str) -> None:
    """Opens one row. The address says which, so it survives a reload and can be shared with a colleague."""
    st.button("Open", key=f"open {query}", on_click=st.query_params.from_dict, args=[query])


def back_button(label: str) -> None:
    st.button(label, type="tertiary", icon=":material/arrow_back:", on_click=st.query_params.clear)
