"""The chat page's side of the widget."""

from pathlib import Path

import streamlit as st

_SCRIPT = f"<script>{Path(__file__).with_suffix('.js').read_text(encoding='utf-8')}</script>"


def talk_to_shop_page() -> None:
    st.html(_SCRIPT, unsafe_allow_javascript=True)
