"""Keeping a staff page current."""

from collections.abc import Callable

import streamlit as st

SECONDS = 2


def redraw_when_changed(look: Callable[[], object], drawn: object = None) -> None:
    """Run the page again once `look` no longer gives what is drawn. By default, that is what it gives now."""
    drawn, just_drawn = drawn or look(), [True]

    @st.fragment(run_every=SECONDS)
    def watch() -> None:
        if just_drawn:
            just_drawn.clear()
        elif look() != drawn:
            st.rerun()

    with st.container(key="refresh"):
        watch()
