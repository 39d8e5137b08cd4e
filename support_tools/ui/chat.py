"""The conversation, for the chat page and for the test chat beside the outage switches.

A turn runs on the server. This only submits messages and follows them, so a rerun or a reload can't harm one.
"""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from support_tools.chat.desk import Chat
from support_tools.chat.live import LiveTurn
from support_tools.domain import words
from support_tools.domain.refusals import Refused
from support_tools.domain.results import TicketOpened
from support_tools.domain.turns import Turn
from support_tools.server import server, wait
from support_tools.ui import frame, photos
from support_tools.ui.html import draw

_SCRIPTS = "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("follow.js", "typing.js"))

TURNS_DRAWN = 6
GLANCE = 0.25
"""Seconds between looks at a running turn. Events don't wait for it; a click does."""


def load(browser: str) -> Chat:
    """The conversation. From here on, the page speaks its language."""
    chat = wait(server().desk.chat(browser, st.session_state.get("turns_drawn", TURNS_DRAWN)))
    spoken = next((turn.language for turn in reversed(chat.turns) if turn.reply and turn.responder != "staff"), None)
    words.speak(spoken or _page_language() or chat.shop.language)
    return chat


def message_box(browser: str) -> None:
    def send() -> None:
        _send(browser, st.session_state.message)

    st.html(f"<script>{_SCRIPTS}</script>", unsafe_allow_javascript=True)
    st.chat_input(words.PLACEHOLDER(), key="message", on_submit=send)


def conversation(chat: Chat, browser: str, openers: Mapping[str, str]) -> None:
    """`openers` are the first things to tap: a label, and the message it sends."""
    if chat.conversation and chat.conversation.turn_count > len(chat.turns):
        st.button(words.SHOW_EARLIER(), type="tertiary", on_click=_draw_more, args=[len(chat.turns)])
    else:
        draw("chat.greeting", chat.shop)
    # Everything gets its place first, so that what the last run drew there goes at once.
    log, below = st.container(key="log", gap="xsmall"), st.empty()
    running = before = None
    for turn in chat.turns:
        show, actions = partial(_draw_turn, before=before, into=log.empty()), log.empty()
        show(turn)
        if turn.reply:
            _actions(actions, turn, browser)
        else:
            running = turn, show, actions
        before = turn if turn.orders else before
    for message in chat.waiting:
        draw("chat.unsent", message, words.WAITING_TO_SEND(), into=log)
    if refused := st.session_state.pop("refused", None):
        draw("chat.unsent", *refused, refused=True, into=log)

    last = chat.turns[-1] if chat.turns else None
    if running and chat.live:
        last = _follow(chat.live, running[1])
        if last.language != words.language():
            st.rerun()
        _actions(running[2], last, browser)
    # A message is about to start its turn, or the running one is another process's.
    if chat.waiting or (running and not chat.live):
        time.sleep(GLANCE)
        st.rerun()
    with below.container():
        has_request = chat.conversation and (chat.conversation.has_open_ticket or (last and last.results(TicketOpened)))
        if has_request:
            photos.picker(browser)
        _taps({tap: tap for tap in last.suggestions} if last else openers, browser, after=last.id if last else 0)
        if chat.conversation:
            _watch_for_staff(browser, last, chat.conversation.with_staff, every=2 if has_request else 10)


def _page_language() -> str | None:
    """That of the shop's page around the widget, or else the browser's, if we speak it."""
    wanted = (st.query_params.get("language") or st.context.locale or "").partition("-")[0].lower()
    return wanted if wanted in words.LANGUAGES else None


def _draw_turn(turn: Turn, before: Turn | None, into: DeltaGenerator) -> None:
    with words.speaking(turn.language if turn.responder != "staff" else words.language()):
        draw("chat.turn", turn, before, into=into)


def _follow(live: LiveTurn, show: Callable[[Turn], None]) -> Turn:
    async def glance(seen: int) -> tuple[int, bool, Turn]:
        with suppress(TimeoutError):
            await asyncio.wait_for(live.changed(seen), GLANCE)
        return len(live.events), live.done, live.turn.model_copy(update={} if live.done else {"reply": ""})

    seen, done = 0, False
    while not done:
        events, done, turn = wait(glance(seen))
        if events > seen:
            show(turn)
        seen = st.session_state.events_seen = events  # Touching the state is where Streamlit lets a click in.
    return turn


def _actions(place: DeltaGenerator, turn: Turn, browser: str) -> None:
    if turn.responder == "staff" or turn.was_only_passed_on:
        return
    key = f"helpful_{turn.id}"

    def rate() -> None:
        thumb = st.session_state[key]
        wait(server().desk.rate(browser, turn.id, None if thumb is None else bool(thumb)))

    with place.container(horizontal=True, vertical_alignment="center", key=f"actions_{turn.id}"):
        if turn.warnings:
            st.button(
                words.TAP_RETRY(),
                key=f"retry_{turn.id}",
                icon=":material/refresh:",
                on_click=_retry,
                args=[browser, turn],
            )
        st.feedback("thumbs", key=key, default=None if turn.helpful is None else int(turn.helpful), on_change=rate)


def _taps(taps: Mapping[str, str], browser: str, after: int) -> None:
    with st.container(horizontal=True, gap="xsmall", key="taps"):
        for n, (label, message) in enumerate(taps.items()):
            plain = "".join(c if c.isalnum() or c in " ,'?" or not c.isascii() else f"\\{c}" for c in label)
            st.button(plain, key=f"tap_{after}_{n}", on_click=_tap, args=[browser, message, after])


def _watch_for_staff(browser: str, last: Turn | None, with_staff: bool, every: int) -> None:
    """Look out for a reply or a change of hands. Staff can step into any conversation."""
    drawn, language = ([last.id] if last else [], with_staff), words.language()

    @st.fragment(run_every=2 if with_staff else every)
    def look() -> None:
        words.speak(language)
        present = wait(server().desk.chat(browser, 1))
        held, shop = present.conversation, present.shop
        if held is None or ([turn.id for turn in present.turns], held.with_staff) != drawn:
            st.rerun()
        if with_staff:
            draw("chat.status", words.STAFF_PRESENT())
        elif held.has_open_ticket and not (last and last.results(TicketOpened) and last.responder == "builtin"):
            when = words.owners_words(shop.reply_time, shop.language) or words.AS_SOON_AS_THEY_CAN()
            draw("chat.status", words.STAFF_AWAITED(when=when))

    look()


def _draw_more(drawn: int) -> None:
    st.session_state.turns_drawn = drawn + 4 * TURNS_DRAWN


def _retry(browser: str, turn: Turn) -> None:
    """An older turn's look-up or question is asked in full. Never its "yes", which would answer something else."""
    latest = wait(server().desk.chat(browser, 1)).turns
    pressed, at = st.session_state.get("retried", (0, 0.0))
    st.session_state.retried = turn.id, time.monotonic()
    if not (latest and latest[-1].reply) or (pressed == turn.id and time.monotonic() - at < 1):  # A double click.
        return
    numbers = [call.arguments.get("order_number") for call in turn.calls if call.tool == "lookup_order"]
    with words.speaking(latest[-1].language):
        if latest[-1].id == turn.id or not (numbers or len(turn.message.split()) > 3):
            _send(browser, words.TAP_RETRY())
        else:
            _send(browser, words.WHERE_IS_ORDER(number=numbers[0]) if numbers else turn.message)


def _tap(browser: str, message: str, after: int) -> None:
    """A button answers the turn that it was drawn under. After a double click, or in a stale tab, that one is past."""
    present = wait(server().desk.chat(browser, 1))
    if not present.waiting and next((turn.id for turn in present.turns), 0) == after:
        _send(browser, message)


def _send(browser: str, message: str) -> None:
    st.session_state.pop("turns_drawn", None)
    try:
        wait(server().desk.post(message, client=frame.client(), browser=browser, language=_page_language()))
    except Refused as refusal:
        st.session_state.refused = message, str(refusal)
