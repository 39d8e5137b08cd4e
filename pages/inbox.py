"""The tickets, or the one that the address names."""

from typing import Any

import streamlit as st

from support_tools.domain.clock import now
from support_tools.domain.tickets import STATES, TITLES
from support_tools.staff import people
from support_tools.staff.inbox import cases, triage
from support_tools.ui import staff, ticket
from support_tools.ui.html import draw
from support_tools.ui.refresh import redraw_when_changed

member = staff.member()
EMPTY = {
    "waiting": ("Nobody is waiting", "A ticket appears here by itself as soon as a shopper needs you."),
    "answered": (
        "No answered tickets",
        "A ticket stays here from your reply until you close it or the shopper writes.",
    ),
    "closed": ("No closed tickets", "A closed ticket is kept for as long as a conversation is."),
}


def filters() -> triage.Filter:
    names = {"": "Nobody yet"} | {name: name for name in member.read(people.names)}
    kept: dict[str, Any] = {"label_visibility": "collapsed", "persist_state": "session"}
    with st.container(horizontal=True, gap="xsmall", key="search_filters"):
        hint = "Reference, order, email or words"
        text = st.text_input("Search", placeholder=hint, icon=":material/search:", max_chars=200, key="sought", **kept)
        kind = st.selectbox("Kind", TITLES, None, TITLES.__getitem__, key="kind", placeholder="Any kind", **kept)
        name = st.selectbox("Assignee", names, None, names.__getitem__, key="whose", placeholder="Any assignee", **kept)
    return triage.Filter(text, kind, name)


def row(found: triage.Row) -> None:
    draw("inbox.row", found)
    staff.open_button(ticket=found.ticket.reference)


def listing() -> None:
    st.title("Inbox", anchor=False)
    redraw_when_changed(lambda: (member.read(triage.version), now().minute))
    tabs, wanted = st.container(), filters()
    counts = member.read(triage.counts, wanted)
    choices: dict[Any, str] = {state: f"{state.title()} ({counts.get(state, 0):,})" for state in STATES}
    if member.setup.demo:
        choices["outbox"] = "Demo outbox"
    state: Any = tabs.pills(
        "Show",
        choices,
        default="waiting",
        required=True,
        format_func=choices.__getitem__,
        key="tickets",
        label_visibility="collapsed",
        wrap=True,
        persist_state="session",
    )
    if state == "outbox":
        outbox()
    elif not staff.paged(lambda *span: member.read(triage.page, state, wanted, *span), (state, wanted), row):
        nothing = "Nothing matches", "Look under another state, or clear a filter."
        draw("staff.empty", *(EMPTY[state] if wanted == triage.Filter() else nothing))


def outbox() -> None:
    for mail in (kept := member.read(triage.demo_mail)):
        draw("inbox.mail", mail)
    if not kept:
        draw("staff.empty", "No mail yet", "The demo sends no email. Codes, updates and replies land here instead.")


if not (reference := st.query_params.get("ticket")):
    ticket.leave()
    listing()
elif case := member.read(cases.case, reference):
    ticket.TicketPage(member, case).show()
else:
    staff.back_button("Inbox")
    draw("staff.empty", "There is no such ticket", "It may have been erased, on request or by its age.")
