"""Finding any order by its number, its email address or a tracking number."""

import streamlit as st

from support_tools.domain.records import OrderRecord
from support_tools.staff import lookup
from support_tools.ui import staff
from support_tools.ui.html import draw
from support_tools.ui.orders import order_card

member = staff.member()


def row(order: OrderRecord) -> None:
    draw("inbox.order_row", order)
    st.button("Open", key=f"open {order.number}", on_click=st.session_state.update, args=[{"order": order.number}])


st.title("Find an order", anchor=False)
sought = st.text_input(
    "Order number, email or tracking number",
    key="order",
    icon=":material/search:",
    max_chars=254,
    width=560,
    bind="query-params",
)
found = member.read(lookup.find, sought) if sought else []
with st.container(width=560, gap="xsmall"):
    if len(found) == 1:
        card = st.empty()
        if tickets := member.read(lookup.tickets_of, found[0]):
            draw("inbox.others", [], tickets, "Its tickets")
        order_card(member, found[0], card)
    elif not sought:
        draw("staff.empty", "Look up any order", "You see it with live tracking and its tickets.")
    elif not staff.paged(lambda offset, limit: found[offset : offset + limit], sought, row):
        draw("staff.empty", "No order found", "Numbers and addresses have to be whole.")
