"""Searching conversations, and reading one with the timeline of each turn."""

from typing import Any

import streamlit as st

from support_tools.staff import inbox, search
from support_tools.staff.reports.outcomes import ENDINGS, REASONS
from support_tools.ui import staff
from support_tools.ui.html import draw
from support_tools.ui.refresh import redraw_when_changed

member = staff.member()
FLAGS = {"warned": "Warning", "rejected": "Rejected draft", "unhelpful": "Thumbs down"}


def row(found: search.Found) -> None:
    draw("staff.conversation_row", found, ENDINGS[found.ending])
    staff.open_button(number=str(found.id))


def one_of(label: str, choices: dict[Any, str]) -> Any:
    return st.selectbox(label, choices, None, choices.__getitem__, key=label, placeholder="Any", persist_state="page")


def listing() -> None:
    st.title("Conversations", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="search_filters"):
        hint = "Order, email or words"
        text = st.text_input(
            "Search", placeholder=hint, icon=":material/search:", max_chars=200, key="text", persist_state="page"
        )
        reason, ending = one_of("Reason", REASONS), one_of("Outcome", ENDINGS)
    flags = st.pills(
        "Only with",
        FLAGS,
        selection_mode="multi",
        format_func=FLAGS.__getitem__,
        key="flags",
        persist_state="page",
        label_visibility="collapsed",
    )
    wanted = search.Search(text, reason, ending, **dict.fromkeys(flags, True))
    if staff.paged(lambda offset, limit: member.read(search.conversations, wanted, offset, limit), wanted, row):
        return
    if wanted == search.Search():
        draw("staff.empty", "No conversations yet", "Each chat appears here as soon as its first message is sent.")
    else:
        draw("staff.empty", "Nothing matches", "Try fewer words, or clear a filter.")


def conversation(number: str) -> None:
    staff.back_button("Conversations")
    if not (number.isdecimal() and len(number) < 18 and (turns := member.read(search.transcript, int(number)))):
        draw("staff.empty", "There is no such conversation", "It may have been erased, on request or by its age.")
        return
    redraw_when_changed(lambda: member.read(search.transcript, int(number)), turns)
    with st.container(width=760):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.title(f"Conversation {number}", anchor=False)
            if st.button("Step in", icon=":material/support_agent:", help="Take over, and write to the shopper"):
                reference = member.write(inbox.step_in, member.person.name, int(number))
                st.switch_page("pages/inbox.py", query_params={"ticket": reference})
        draw("timeline.transcript", turns, member.shop.zone)


if "number" in st.query_params:
    conversation(st.query_params["number"])
else:
    listing()
