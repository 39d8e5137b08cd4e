"""Where a shopper adds photos to their request."""

from pathlib import Path

import streamlit as st

from support_tools.chat import photos as uploads
from support_tools.domain import photos
from support_tools.domain.words import about_photos
from support_tools.server import server, wait
from support_tools.ui.html import draw
from support_tools.web.photos import data_url

_UPLOAD = f"<script>{Path(__file__).with_name('photos.js').read_text(encoding='utf-8')}</script>"


def picker(browser: str) -> None:
    """Draws nothing unless the chat has an open request that takes photos."""
    if album := wait(uploads.album(server().desk.setup, browser)):
        st.html(_UPLOAD, unsafe_allow_javascript=True)
        draw("photos.picker", album, [data_url(jpeg) for jpeg in album.thumbnails], browser, photos, about_photos)
