"""An order as staff see it."""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from support_tools.domain.records import OrderRecord
from support_tools.orders.book import for_shopper
from support_tools.server import wait
from support_tools.staff import lookup
from support_tools.staff.accounts import Staff
from support_tools.ui.html import draw

FRESH_SECONDS = 120


def order_card(member: Staff, record: OrderRecord, place: DeltaGenerator, known_email: str | None = None) -> None:
    """Draw this last: it waits for the carrier. The answer is kept, so that the next click doesn't wait again."""
    asked_about, asked_at, order = st.session_state.get("tracked", (None, 0.0, None))
    if asked_about != record or time.monotonic() - asked_at > FRESH_SECONDS:
        draw("inbox.order", record, for_shopper(record), known_email, running=True, into=place)
        order = wait(lookup.tracked(member.setup, record, member.shop))
        st.session_state.tracked = record, time.monotonic(), order
    draw("inbox.order", record, order, known_email, into=place)
