"""The team's saved replies."""

import streamlit as st

from support_tools.staff import inbox
from support_tools.staff.inbox import saved_replies
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.member()


def fill_form(title: str, text: str) -> None:
    st.session_state.update({"reply_title": title, "reply_text": text})


def save() -> None:
    try:
        member.write(saved_replies.save, st.session_state.reply_title, st.session_state.reply_text)
    except inbox.Stopped as problem:
        st.session_state.stopped = str(problem)
    else:
        fill_form("", "")


st.title("Saved replies", anchor=False)
left, right = st.columns([3, 2], gap="medium")
with left, st.container(gap="xsmall", key="saved_replies"):
    for title, text in (saved := member.read(saved_replies.by_title)).items():
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", border=True, key=f"row {title}"):
            draw("inbox.saved_reply", title, text)
            st.button("Edit", key=f"edit {title}", on_click=fill_form, args=[title, text])
            st.button("Delete", key=f"delete {title}", on_click=member.write, args=[saved_replies.remove, title])
    if not saved:
        draw("staff.empty", "No saved replies", "Write one here, and the whole team can use it on any ticket.")
with right, st.container(border=True, key="panel reply"), st.form("saved_reply", border=False):
    st.subheader("Add or change a reply", anchor=False)
    st.text_input("Title", key="reply_title", max_chars=60)
    st.text_area("Text", key="reply_text", max_chars=inbox.LONGEST_REPLY, height=160)
    draw("inbox.placeholders", inbox.PLACEHOLDERS)
    if problem := st.session_state.pop("stopped", None):
        draw("chat.alert", [problem])
    st.form_submit_button("Save", type="primary", on_click=save)
