"""Tickets, and answering one."""

from typing import Any

import streamlit as st

from support_tools.domain.refusals import BadMessage
from support_tools.server import wait
from support_tools.staff import inbox
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.member()
EMPTY = {
    "waiting": (
        "Nobody is waiting",
        "A ticket appears here when a shopper asks for a person, a cancellation or a return.",
    ),
    "answered": ("No answered tickets", "A ticket stays here from your reply until you close it."),
    "closed": ("No closed tickets", "A closed ticket is kept for as long as its conversation."),
}


def ticket_line(ticket: inbox.Ticket) -> None:
    draw("inbox.ticket_line", ticket)
    staff.open_button(ticket=ticket.reference)


def listing() -> None:
    st.title("Inbox", anchor=False)
    counts = member.read(inbox.counts)
    choices: dict[Any, str] = {state: f"{state.title()} ({counts.get(state, 0):,})" for state in inbox.STATES}
    if member.setup.demo:
        choices["outbox"] = "Demo outbox"
    state: Any = st.pills(
        "Show",
        choices,
        default="waiting",
        required=True,
        format_func=choices.__getitem__,
        key="tickets",
        label_visibility="collapsed",
        wrap=True,
    )
    if state == "outbox":
        for mail in (kept := member.read(inbox.demo_mail, 30)):
            draw("inbox.mail", mail)
        if not kept:
            draw("staff.empty", "No mail yet", "The demo sends no email. Codes, updates and replies land here instead.")
    elif not staff.paged(lambda offset, limit: member.read(inbox.page, state, offset, limit), state, ticket_line):
        draw("staff.empty", *EMPTY[state])


@st.fragment(run_every=3)
def transcript(conversation_id: int) -> None:
    with st.container(height=440, autoscroll=True):
        draw("timeline.transcript", member.read(inbox.transcript, conversation_id), member.shop.zone)


def answering(case: inbox.Case) -> None:
    ticket, can_mail = case.ticket, wait(member.setup.parts())[0].mailer is not None

    def send() -> None:
        try:
            member.write(inbox.reply, ticket.reference, st.session_state.reply, by_mail=can_mail)
        except BadMessage as problem:
            st.toast(str(problem))
        else:
            st.session_state.reply = ""

    staff.back_button("Inbox")
    left, right = st.columns([5, 6], gap="medium")
    with left:
        draw("inbox.case", case, case.card, can_mail)
    with right:
        transcript(ticket.conversation_id)
        with st.form("answer", border=False):
            st.text_area("Your reply", key="reply", max_chars=4000)
            st.form_submit_button("Send reply", type="primary", on_click=send)
        with st.container(horizontal=True):
            if case.conversation.with_staff:
                st.button(
                    "Hand back to the assistant",
                    on_click=lambda: member.write(inbox.hand_back, ticket.conversation_id),
                )
            elif ticket.state != "closed":
                st.button("Take over", on_click=lambda: member.write(inbox.take_over, ticket.conversation_id))
            if ticket.state != "closed":
                st.button("Close ticket", on_click=lambda: member.write(inbox.close, ticket))
        st.caption("A reply takes over the chat, until you hand back or have been silent for 15 minutes.")


if (reference := st.query_params.get("ticket")) and (opened := member.read(inbox.case, reference)):
    answering(opened)
else:
    listing()
