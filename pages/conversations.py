"""Searching conversations, and reading one with the timeline of each turn."""

import streamlit as st

from support_tools.staff import inbox, search
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.member()
FLAGS = {"warned": "Warning", "rejected": "Rejected draft", "unhelpful": "Thumbs down"}


def line(found: search.Found) -> None:
    draw("staff.conversation_line", found)
    staff.open_button(number=str(found.id))


number = st.query_params.get("number", "")
if number.isdecimal() and len(number) < 18 and (turns := member.read(inbox.transcript, int(number))):
    staff.back_button("Conversations")
    st.title(f"Conversation {number}", anchor=False)
    with st.container(width=760):
        draw("timeline.transcript", turns, member.shop.zone)
    st.stop()

st.title("Conversations", anchor=False)
with st.container(horizontal=True, vertical_alignment="bottom"):
    text = st.text_input("Search", placeholder="Order, email or words", max_chars=200, key="text", persist_state="page")
    topic = st.selectbox(
        "Topic",
        staff.TOPICS,
        None,
        staff.TOPICS.__getitem__,
        key="topic",
        placeholder="Any",
        width=190,
        persist_state="page",
    )
    flags = st.pills(
        "Only with", FLAGS, selection_mode="multi", format_func=FLAGS.__getitem__, key="flags", persist_state="page"
    )
wanted = search.Search(text, topic, **dict.fromkeys(flags, True))
if not staff.paged(lambda offset, limit: member.read(search.conversations, wanted, offset, limit), wanted, line):
    if wanted == search.Search():
        draw("staff.empty", "No conversations yet", "Each chat appears here as soon as its first message is sent.")
    else:
        draw("staff.empty", "Nothing matches", "Try fewer words, or clear a filter.")
