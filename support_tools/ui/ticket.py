"""One ticket: its thread, the reply box, and the order beside them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from support_tools.server import wait
from support_tools.staff import inbox, people
from support_tools.staff.accounts import Staff
from support_tools.staff.inbox import cases, saved_replies
from support_tools.staff.inbox.cases import Case
from support_tools.ui import staff
from support_tools.ui.html import draw
from support_tools.ui.orders import order_card
from support_tools.ui.refresh import redraw_when_changed

_KEEP_DRAFT = f"<script>{Path(__file__).with_name('draft.js').read_text(encoding='utf-8')}</script>"


def leave() -> None:
    st.session_state.pop("open ticket", None)


class TicketPage:
    """Its buttons act on the ticket as it was drawn, so the inbox can tell when that is out of date."""

    def __init__(self, member: Staff, case: Case) -> None:
        self.member, self.case, self.ticket = member, case, case.ticket
        self.name = member.person.name
        self.can_mail = wait(member.setup.parts())[0].mailer is not None
        reference = case.ticket.reference
        # Each draft has widgets of its own, so a click that comes late finds its button gone.
        self.draft = f"draft-{reference}-{st.session_state.get(f'sent {reference}', 0)}"
        self.seen = self._read_so_far()
        self._have_seen(self.seen)
        st.session_state["open ticket"] = reference

    def _read_so_far(self) -> int:
        """Whoever opens a ticket reads all of it, unless they come back to a draft that they began before the news."""
        reference, last = self.ticket.reference, self.case.last_entry
        seen: int | None = st.session_state.get(f"seen {reference}")
        if seen is None:
            before_reload = st.context.cookies.get(f"draft-{reference}", "")  # draft.js sets it.
            return min(int(before_reload), last) if before_reload.isdecimal() else last
        return seen if st.session_state.get("open ticket") == reference or self._written else last

    @property
    def _written(self) -> str:
        return str(st.session_state.get(self.draft, "")).strip()

    def show(self) -> None:
        redraw_when_changed(lambda: self.member.read(cases.case, self.ticket.reference), self.case)
        self._heading()
        left, right = st.columns([3, 2], gap="medium")
        with left, st.container(gap="xsmall"):
            with st.container(height=380, autoscroll=True, key="thread"):
                draw("inbox.thread", self.case, self.seen, self.member.shop.zone)
            self._news()
            self._reply_box()
        with right:
            draw("inbox.shopper", self.case)
            card = st.empty()
            if self.case.other_orders or self.case.other_tickets:
                draw("inbox.others", self.case.other_orders, self.case.other_tickets)
        if self.case.order:
            order_card(self.member, self.case.order, card, self.ticket.email)

    def _heading(self) -> None:
        assignee = self.ticket.assignee
        names = list(dict.fromkeys([*self.member.read(people.names), assignee, None]))
        key = f"assignee {self.ticket.reference} {assignee} {self.seen} {st.session_state.get('stops')}"
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="ticket_heading"):
            staff.back_button("Inbox")
            draw("inbox.heading", self.ticket)
            if self.ticket.state == "closed":
                st.button("Reopen", on_click=self._act, args=[inbox.reopen])
            # No button takes the place of another, where the second half of a double click would press it.
            cannot_take = self.ticket.state == "closed" or assignee == self.name
            st.button("Take it", disabled=cannot_take, on_click=self._act, args=[inbox.assign, self.name])
            st.selectbox(
                "Assignee",
                [name or "" for name in names],
                names.index(assignee),
                lambda name: f"Assigned to {name}" if name else "Unassigned",
                key=key,
                on_change=lambda: self._act(inbox.assign, st.session_state[key] or None),
                label_visibility="collapsed",
                width=230,
            )

    def _news(self) -> None:
        """The container is there even with no news, so that the reply box below it keeps its focus."""
        with st.container(gap="xsmall"):
            if (last := self.case.last_entry) > self.seen:
                with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="news"):
                    draw("inbox.news", self.case, self.seen, st.session_state.pop("stopped", None))
                    st.button("I've read it", key=f"read {last}", on_click=self._have_seen, args=[last])

    def _problem(self) -> None:
        """This goes below the buttons, or it would move them between the two halves of a double click."""
        with st.container():
            if problem := st.session_state.pop("stopped", None):
                draw("chat.alert", [problem])

    def _reply_box(self) -> None:
        draft, is_open = self.draft, self.ticket.state != "closed"
        st.text_area(
            "Your reply",
            key=draft,
            on_change="ignore",  # A redraw on leaving the box could move the button that is being pressed.
            placeholder="Write a reply, or a note for your colleagues",
            label_visibility="collapsed",
            persist_state="session",
        )
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Send reply", key=f"send {draft}", type="primary", on_click=self._reply)
            st.button("Send and close", key=f"finish {draft}", on_click=self._reply, kwargs={"close": True})
            st.button("Add note", key=f"note {draft}", on_click=self._write, args=[inbox.note])
            st.button("Close ticket", disabled=not is_open, on_click=self._close)
        self._problem()
        with st.container(horizontal=True, vertical_alignment="center"):
            self._saved_replies()
            if self.case.in_chat and is_open:
                self._takeover_buttons()
        draw("inbox.reach", self.case, self.can_mail)
        if self.can_mail and self.ticket.email and not self.case.may_mail_in_full:
            st.checkbox("Email the whole reply all the same", key=f"full {draft}")
        st.html(_KEEP_DRAFT, unsafe_allow_javascript=True)

    def _takeover_buttons(self) -> None:
        def button(label: str, icon: str, action: Callable[..., None], *, disabled: bool = False) -> None:
            act = partial(self.member.write, action, self.ticket)
            st.button(label, type="tertiary", icon=f":material/{icon}:", disabled=disabled, on_click=act)

        button("Take over the chat", "support_agent", inbox.take_over, disabled=self.case.with_staff)
        if self.case.with_staff:
            button("Hand back", "smart_toy", inbox.hand_back)

    def _saved_replies(self) -> None:
        key = f"saved replies {st.session_state.get('inserted', 0)}"
        with st.popover("Saved replies", type="tertiary", icon=":material/bookmark:", key=key):
            for title, text in self.member.read(saved_replies.by_title).items():
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    draw("inbox.saved_reply", title, text)
                    st.button("Use", key=f"use {title}", on_click=self._insert, args=[text])
            st.page_link("pages/replies.py", label="Edit saved replies", icon=":material/edit:")

    def _insert(self, saved: str) -> None:
        st.session_state[self.draft] = f"{self._written}\n\n{saved_replies.filled(saved, self.case)}".strip()
        _count("inserted")

    def _reply(self, close: bool = False) -> None:
        in_full = st.session_state.get(f"full {self.draft}", False)
        self._write(partial(inbox.reply, can_mail=self.can_mail, in_full=in_full, close=close))

    def _write(self, action: Callable[..., int]) -> None:
        self._act(action, self._written)
        if "stopped" not in st.session_state:
            _count(f"sent {self.ticket.reference}")

    def _close(self) -> None:
        if self._written:
            st.session_state.stopped = "Your draft has not been sent. Send it or clear it, and then close the ticket."
        else:
            self._act(inbox.close)

    def _act(self, action: Callable[..., int], *args: object) -> None:
        try:
            self._have_seen(self.member.write(action, inbox.Act(self.name, self.ticket.reference, self.seen), *args))
        except inbox.AlreadyDone:
            pass
        except inbox.Stopped as problem:
            st.session_state.stopped = str(problem)
            _count("stops")

    def _have_seen(self, entry_id: int) -> None:
        st.session_state[f"seen {self.ticket.reference}"] = entry_id


def _count(name: str) -> None:
    """These counts go into widgets' keys, because a new key is the way to start a widget afresh."""
    st.session_state[name] = st.session_state.get(name, 0) + 1
