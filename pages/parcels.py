"""Parcels in trouble, notes to their shoppers, and how each carrier is doing."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st
from babel import Locale

from support_tools.domain import words
from support_tools.server import wait
from support_tools.staff.parcels import board, export, notes
from support_tools.staff.parcels.board import TROUBLES, Troubled
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.member()
shop, (services, _) = member.shop, wait(member.setup.parts())
writable: list[Troubled] = []  # Those on this page whose shoppers can be emailed.
selected: dict[str, Troubled] = st.session_state.setdefault("selected", {})


def tick(parcel: Troubled) -> str:
    return f"tick {parcel.order_key} {parcel.tracking_number}"


def toggle(parcel: Troubled) -> None:
    if selected.pop(tick(parcel), None) is None:
        selected[tick(parcel)] = parcel


def open_ticket(parcel: Troubled) -> None:
    reference = member.write(notes.open_ticket, member.person.name, parcel)
    st.switch_page("pages/inbox.py", query_params={"ticket": reference})


def row(parcel: Troubled) -> None:
    can_write = bool(services.mailer) and parcel.can_be_emailed
    if can_write:
        writable.append(parcel)
    st.session_state[tick(parcel)] = tick(parcel) in selected  # A tick outlasts its page of the list.
    st.checkbox(
        "Select this parcel",
        key=tick(parcel),
        on_change=toggle,
        args=[parcel],
        label_visibility="collapsed",
        disabled=not can_write,
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=f"parcel {tick(parcel)}"):
        draw("parcels.line", parcel)
        if st.button("Email", key=f"email {tick(parcel)}", size="small", disabled=not can_write):
            preview([parcel])
        if st.button("Ticket", key=f"ticket {tick(parcel)}", size="small"):
            open_ticket(parcel)


def edited(note: notes.Note, alone: bool) -> notes.Note:
    draw("parcels.envelope", note)
    key = f"note {tick(note.parcel)} {note.language}"
    return replace(
        note, text=st.text_area("Note", note.text, 330 if alone else 200, 5000, key, label_visibility="collapsed")
    )


@st.dialog("Preview", width="medium")
def preview(parcels: list[Troubled]) -> None:
    language = st.selectbox(
        "Language", words.LANGUAGES, None, lambda code: str(Locale(code).english_name), placeholder="The shopper's own"
    )
    prepared = member.read(notes.prepare, parcels, language, has_mailbox=member.setup.mailbox is not None)
    drafts = [edited(note, len(parcels) == 1) for note in prepared]
    if st.button(f"Send {len(drafts)} email{'s' * (len(drafts) != 1)}", type="primary", disabled=not drafts):
        st.session_state.sent = len(drafts), member.write(notes.send, member.person.name, drafts)
        for parcel in parcels:
            selected.pop(tick(parcel), None)
        st.rerun()


def kept(name: str) -> dict[str, Any]:
    """A filter is still set when staff come back from a ticket."""
    return {"key": f"parcels_{name}", "persist_state": "session"}


st.title("Parcels", anchor=False)
if not (member.setup.follower or member.setup.demo):
    st.caption("Only parcels that a shopper has asked about are here. The Health page says how to follow them all.")
if sent := st.session_state.pop("sent", None):
    draw("parcels.sent", *sent)

pills = st.container()
with st.container(horizontal=True, vertical_alignment="center"):
    hint = "Order, tracking number or email"
    text = st.text_input(
        "Search",
        max_chars=254,
        placeholder=hint,
        label_visibility="collapsed",
        icon=":material/search:",
        **kept("text"),
    )
    carrier_menu = st.container(width=170)
    wanted = board.Filter(text=text, not_emailed=st.toggle("Not emailed yet", **kept("not_emailed")))
    export_button = st.container(width="content")

counted = member.read(board.counts, shop, wanted)
carriers = sorted({carrier for _, carrier, _ in counted} | {st.session_state.get("parcels_carrier")} - {None}, key=str)
carrier = carrier_menu.selectbox(
    "Carrier", carriers, None, placeholder="Any carrier", label_visibility="collapsed", **kept("carrier")
)
totals: Counter[str] = Counter()
for name, its_carrier, count in counted:
    totals[name] += count if carrier in (None, its_carrier) else 0
trouble = pills.pills(
    "Trouble",
    [name for name in TROUBLES if totals[name] or name == st.session_state.get("parcels_trouble")],
    format_func=lambda name: f"{TROUBLES[name]} ({totals[name]:,})",
    label_visibility="collapsed",
    wrap=True,
    **kept("trouble"),
)
wanted = replace(wanted, trouble=trouble, carrier=carrier)
total = totals[trouble] if trouble else totals.total()
export_button.download_button(
    f"Export {total:,} as CSV",
    partial(member.read, export.as_csv, shop, wanted),
    f"parcels-{shop.today()}.csv",
    "text/csv",
    on_click="ignore",
    icon=":material/download:",
    disabled=not total,
)

several = st.container(horizontal=True, vertical_alignment="center")
with st.container(gap="xsmall"):
    if not staff.paged(lambda offset, limit: member.read(board.page, shop, wanted, offset, limit), wanted, row):
        if wanted == board.Filter():
            draw("staff.empty", "No parcel is in trouble", "Late, stuck, lost and returning parcels will appear here.")
        else:
            draw("staff.empty", "Nothing matches", "Clear a filter, or check the number.")
if writable or selected:
    this_page = {tick(parcel): parcel for parcel in writable}
    several.button(
        "Select this page", type="tertiary", icon=":material/checklist:", on_click=selected.update, args=[this_page]
    )
    if several.button(
        f"Email the {len(selected)} selected" if selected else "Email the selected", disabled=not selected
    ):
        preview(list(selected.values()))
    if selected:
        several.button("Clear", type="tertiary", on_click=selected.clear)
elif total and not services.mailer:
    several.caption("Shoppers can be emailed from here once mail is set up.")

if records := member.read(board.records, shop.today()):
    draw("parcels.carriers", records, board.CHARTED_DAYS)
