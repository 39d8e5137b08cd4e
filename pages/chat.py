"""The shopper's chat."""

import streamlit as st

from support_tools.demo.shop import SHOWCASE
from support_tools.domain import words
from support_tools.server import server, wait
from support_tools.ui import chat, frame
from support_tools.ui.html import draw

browser, desk = frame.browser(), server().desk
view = chat.load(browser)
frame.dress(view.shop, title=words.PAGE_TITLE(shop=view.shop.name))

with st.container(key="top", gap="xsmall"):
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        draw("chat.header", view.shop)
        key = "end_in_widget" if frame.in_widget() else "end"
        ending = view.turns and st.button(words.END_CHAT(), key=key, type="tertiary")
    if ending and not view.reply_only_here:
        wait(desk.end(browser))
        st.rerun()
    if ending:
        draw("chat.status", words.BEFORE_ENDING())
        with st.container(horizontal=True, horizontal_alignment="center"):
            st.button(words.KEEP_CHATTING(), type="primary")
            st.button(words.END_ANYWAY(), on_click=lambda: wait(desk.end(browser)))

if desk.setup.demo:
    draw("chat.demo_banner")
    ask = words.WHERE_IS_MY_ORDER
    openers = {f"{case.number}: {case.label}": ask(number=case.number, email=case.email) for case in SHOWCASE}
else:
    first = words.TAPS["my_orders" if view.conversation and view.conversation.memory.access.customer else "status"]
    openers = {tap(): tap() for tap in (first, words.TAP_POLICY, words.TAP_PERSON)}

chat.message_box(browser)
chat.conversation(view, browser, openers)
