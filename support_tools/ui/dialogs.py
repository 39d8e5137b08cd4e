"""A form in a dialog, and the line that says what it did."""

from collections.abc import Callable

import streamlit as st

from support_tools.staff.inbox import Stopped
from support_tools.staff.people import BadAccount
from support_tools.ui.html import draw


def submit(label: str, action: Callable[[], None], done: str) -> None:
    """The form's button. A refusal is shown in the dialog, and success closes it."""
    if st.form_submit_button(label, type="primary"):
        try:
            action()
        except (BadAccount, Stopped) as problem:
            draw("chat.alert", [str(problem)])
        else:
            st.session_state.done = done
            st.rerun()


def show_outcome() -> None:
    if done := st.session_state.pop("done", None):
        draw("chat.status", done)
