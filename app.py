"""The app: navigation, and the server that also carries the HTTP routes. `parceldesk serve` runs this file."""

from contextlib import AbstractAsyncContextManager

import streamlit as st

from support_tools import server
from support_tools.ui import frame, in_widget, staff
from support_tools.web.routes import MIDDLEWARE, ROUTES


def main() -> None:
    """A callable and not a script, or Streamlit would run a file in pages/ without passing the gate below."""
    chat = st.Page("pages/chat.py", title="Support chat", default=True)
    staff_pages = [] if frame.in_widget() else staff.pages()
    page = st.navigation([chat, *staff_pages], position="hidden")
    if page.url_path:
        staff.gate()
    if frame.in_widget():
        in_widget.talk_to_shop_page()
    page.run()


def lifespan(app: st.App) -> AbstractAsyncContextManager[None]:
    return server.serving(f"http://{st.get_option('server.address')}:{st.get_option('server.port')}")


app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan, on_script_error=frame.apologise)
