"""The team's saved replies."""

import streamlit as st

from support_tools.staff import inbox
from support_tools.staff.inbox import saved_replies
from support_tools.ui import dialogs, staff
from support_tools.ui.html import draw

member = staff.member()


@st.dialog("Saved reply", width="medium")
def edit(old_title: str = "", old_text: str = "") -> None:
    with st.form("edit", border=False):
        title, text = st.text_input("Title", old_title), st.text_area("Text", old_text, height=180)
        draw("inbox.placeholders", inbox.PLACEHOLDERS)
        done = f"“{title}” is saved."
        dialogs.submit("Save", lambda: member.write(saved_replies.save, title, text, replacing=old_title), done)


@st.dialog("Delete this reply?")
def delete(title: str, text: str) -> None:
    with st.form("delete", border=False):
        draw("inbox.saved_reply", title, text)
        dialogs.submit(
            "Delete for everyone", lambda: member.write(saved_replies.remove, title), f"“{title}” is deleted."
        )


st.title("Saved replies", anchor=False)
st.caption("The whole team can use these on any ticket.")
with st.container(width=760, gap="xsmall", key="saved_replies"):
    dialogs.show_outcome()
    for title, text in (saved := member.read(saved_replies.by_title)).items():
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", border=True, key=f"row {title}"):
            draw("inbox.saved_reply", title, text)
            if st.button("Edit", key=f"edit {title}"):
                edit(title, text)
            if st.button("Delete", key=f"delete {title}"):
                delete(title, text)
    if not saved:
        draw("staff.empty", "No saved replies", "Add the answers that you write most often.")
if st.button("Add a reply", type="primary", icon=":material/add:"):
    edit()
