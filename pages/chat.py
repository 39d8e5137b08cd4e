"""The shopper's chat."""

import streamlit as st

from support_tools.demo.shop import SHOWCASE
from support_tools.domain import words
from support_tools.server import server, wait
from support_tools.ui import chat, frame
from support_tools.ui.html import draw

browser, desk = frame.browser(), server().desk
view = chat.load(browser)
frame.dress(view.shop, title=f"{view.shop.name} support")

with st.container(key="top", gap="xsmall"):
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        draw("chat.header", view.shop)
        if view.turns:
            key = "end_in_widget" if frame.in_widget() else "end"
            st.button(words.END_CHAT, key=key, type="tertiary", on_click=lambda: wait(desk.end(browser)))
    if desk.setup.demo:
        draw("chat.demo_banner")

if desk.setup.demo:
    openers = {f"{case.number}: {case.title}": case.question for case in SHOWCASE}
else:
    first = words.TAP_MY_ORDERS if view.conversation and view.conversation.memory.customer else words.TAP_TRACK
    openers = {tap: tap for tap in (first, words.TAP_POLICY, words.TAP_PERSON)}

chat.message_box(browser)
chat.conversation(view, browser, openers)
