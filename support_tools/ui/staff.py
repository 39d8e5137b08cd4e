"""The admin area's gate, menu and paging."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from support_tools.domain.people import Person
from support_tools.server import server, wait
from support_tools.staff.accounts import NotLoggedIn, NotOwner, Staff
from support_tools.staff.inbox import triage
from support_tools.ui import frame
from support_tools.ui.html import draw
from support_tools.web import cookies

T = TypeVar("T")

PAGE_SIZE = 15


class Entry(NamedTuple):
    """A line of the menu. Its page is pages/NAME.py, at /admin-NAME."""

    name: str
    title: str
    icon: str
    for_owner: bool = False
    """Hides the line from the others. The page itself must ask for `owner()`."""
    demo_only: bool = False


MENU = {
    "Support": [
        Entry("overview", "Overview", "monitoring"),
        Entry("inbox", "Inbox", "inbox"),
        Entry("conversations", "Conversations", "forum"),
        Entry("lookup", "Find an order", "search"),
        Entry("parcels", "Parcels", "local_shipping"),
        Entry("replies", "Saved replies", "bookmark"),
    ],
    "Your shop": [
        Entry("live", "Going live", "checklist", for_owner=True),
        Entry("orders", "Orders", "upload_file", for_owner=True),
        Entry("people", "People", "group", for_owner=True),
        Entry("settings", "Settings", "settings", for_owner=True),
    ],
    "The service": [
        Entry("health", "Health", "stethoscope"),
        Entry("tools", "Tools and spend", "speed"),
        Entry("outages", "Outages", "toggle_on", for_owner=True, demo_only=True),
        Entry("drill", "Drill", "fact_check", for_owner=True),
    ],
}


def pages() -> list[StreamlitPage]:
    """The overview is at /admin."""
    return [
        st.Page(
            f"pages/{entry.name}.py",
            title=entry.title,
            url_path="admin" if entry.name == "overview" else f"admin-{entry.name}",
        )
        for section in MENU.values()
        for entry in section
        if _is_served(entry)
    ]


def owners_pages() -> list[str]:
    return [entry.title for section in MENU.values() for entry in section if entry.for_owner and _is_served(entry)]


def _is_served(entry: Entry) -> bool:
    return bool(server().desk.setup.demo) or not entry.demo_only


def member() -> Staff:
    return server().accounts.staff(st.context.cookies.get(cookies.STAFF, ""))


def owner() -> Staff:
    """For the owner's pages. It stops anyone else here, and again in each action."""
    only_owner = replace(member(), must_be_owner=True)
    try:
        only_owner.authorise()
    except NotOwner as refusal:  # Streamlit would log it as a fault.
        frame.apologise(refusal)
        st.stop()
    return only_owner


def gate() -> None:
    """Draw the menu, or the login and nothing more."""
    try:
        person, shop, waiting = member().person, member().shop, member().read(triage.waiting)
    except NotLoggedIn:
        if st.session_state.get("was_logged_in"):
            raise  # For `frame.apologise`, which keeps what was typed.
        frame.dress(wait(server().accounts.shop()))
        st.space("xsmall")
        _say_if_demo()
        draw("staff.login", st.query_params.get("login"))
        st.stop()
    st.session_state.was_logged_in = True
    frame.restore_drafts()
    frame.dress(shop, for_staff=True)
    with st.sidebar, st.container(gap="xxsmall"):
        draw("staff.brand", shop)
        _menu(person, waiting)
        draw("staff.logout", person)
    _say_if_demo()


def _menu(person: Person, waiting: int) -> None:
    for heading, section in MENU.items():
        if entries := [entry for entry in section if _is_served(entry) and (person.is_owner or not entry.for_owner)]:
            draw("staff.menu_heading", heading)
        for entry in entries:
            label = f"Inbox ({waiting:,})" if entry.name == "inbox" and waiting else entry.title
            # The icon goes here, because st.Page would fetch it from Google for the browser's tab.
            st.page_link(f"pages/{entry.name}.py", label=label, icon=f":material/{entry.icon}:")


def _say_if_demo() -> None:
    if server().desk.setup.demo:
        draw("chat.demo_banner")


def paged(fetch: Callable[[int, int], Sequence[T]], of: object, show: Callable[[T], None]) -> bool:
    """Show one page of what `fetch(offset, limit)` finds, back at the first when `of` changes. False if it is empty."""
    shown, offset = st.session_state.get("paged", (of, 0))
    offset = offset if shown == of else 0
    rows = fetch(offset, PAGE_SIZE + 1)
    if offset and not rows:  # The last page has emptied.
        offset, rows = 0, fetch(0, PAGE_SIZE + 1)
    with st.container(gap="xsmall"):
        for n, row in enumerate(rows[:PAGE_SIZE]):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", border=True, key=f"row {n}"):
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
