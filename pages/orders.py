"""Uploading an order or shipment file, with a preview."""

from typing import Literal

import streamlit as st

from support_tools.orders import importing
from support_tools.orders.files import BadFile
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.member()
settings = member.setup.settings
DATES: dict[str, Literal["day-first", "month-first"] | None] = {
    "Work it out from the file": None,
    "Day first (31/12)": "day-first",
    "Month first (12/31)": "month-first",
}

st.title("Orders", anchor=False)
st.write("Upload an export from Shopify or WooCommerce, or a shipment file. Importing an order again updates it.")
if member.setup.demo:
    draw("chat.status", "Uploads go to your real shop, never into the demo. Restart the server afterwards to serve it.")
upload = st.file_uploader("Order or shipment file", ["csv", "tsv", "txt", "xlsx"])
dates = DATES[st.selectbox("Dates", DATES, width=280)]
if upload is None:
    st.session_state.pop("checked", None)
    st.stop()

bar = st.empty()


def advance(share: float) -> None:
    bar.progress(share)


member.authorise()
if st.session_state.get("checked", [None])[0] != (upload.file_id, dates):
    upload.seek(0)
    try:
        st.session_state.checked = (
            (upload.file_id, dates),
            importing.read_file(settings, upload.name, upload, dates, advance),
        )
    except BadFile as bad:
        draw("chat.alert", [f"{upload.name} can't be imported, so nothing was changed.", *bad.problems[:200]], into=bar)
        st.download_button("Download this list", "\n".join(bad.problems), "problems.txt", on_click="ignore")
        st.stop()
file = st.session_state.checked[1]
draw(
    "staff.text",
    f"{file.layout}. Orders: {file.order_count:,}. Shipments: {file.shipment_count:,}. It begins:",
    into=bar,
)
if rows := file.preview(8):
    draw("staff.table", "Preview", rows[0], [row.values() for row in rows])
if file.notes:
    draw("chat.alert", file.notes)
if st.button("Import", type="primary"):
    member.authorise()
    bar = st.empty()
    draw("chat.status", importing.write_file(settings, file, advance), into=bar)
