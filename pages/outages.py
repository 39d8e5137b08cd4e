"""The demo's outage switches, with a chat to see what they do."""

import streamlit as st

from support_tools.demo import outages
from support_tools.demo.shop import SHOWCASE
from support_tools.domain import words
from support_tools.server import server, wait
from support_tools.staff.health.doctor import PARTS
from support_tools.staff.reports import activity
from support_tools.ui import chat, staff
from support_tools.ui.html import draw

member = staff.owner()


def flip(target: str) -> None:
    member.write(outages.switch, {target: st.session_state[target]})


def heal() -> None:
    member.write(outages.switch, outages.ALL_HEALTHY)


def set_rate() -> None:
    member.write(outages.switch, {}, st.session_state.rate / 100)


st.title("Outages", anchor=False)
st.caption("Break something, then ask about an order. A switch shows on the very next message, in every demo chat.")
left, right = st.columns(2, gap="large")

switches = member.read(outages.current)
st.session_state.update(
    switches.modes, rate=round(switches.failure_rate * 100)
)  # The command line may have moved them.
states = {}
with left:
    for target, modes in outages.MODES.items():
        with st.container(border=True, key=f"panel_{target}", gap="xsmall"):
            states[target] = st.empty()
            st.pills(
                PARTS[target],
                modes,
                key=target,
                required=True,
                on_change=flip,
                args=[target],
                label_visibility="collapsed",
                wrap=True,
            )
            if switches.modes[target] == "flaky":
                st.slider("Requests that fail", 0, 100, step=5, format="%d%%", key="rate", on_change=set_rate)
    st.button("All healthy", type="primary", on_click=heal)


def show_states() -> None:
    services, model = wait(member.setup.parts())
    breakers = {
        "carrier": services.tracker and services.tracker.carrier.breaker.state,
        "model": model and model.breaker.state,
    }
    for target, place in states.items():
        draw("staff.switch_state", PARTS[target], switches.modes[target], breakers.get(target), into=place)


show_states()
with right:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Test chat", anchor=False)
        st.button("Start over", type="tertiary", on_click=lambda: wait(server().desk.end(member.login)))
    window = st.container(height=500, key="window")
    chat.message_box(member.login)
with window:
    chat.conversation(chat.load(member.login), member.login, {case.title: case.question for case in SHOWCASE[:4]})
show_states()

st.header("Latest tool calls", anchor=False)
if calls := member.read(activity.recent_calls, 12):
    rows = [(words.ago(c.at), c.tool, c.outcome, c.attempts, f"{c.duration_ms:,} ms") for c in calls]
    failed = [n for n, call in enumerate(calls) if call.failed]
    draw("staff.table", "Latest tool calls", ("When", "Tool", "Outcome", "Attempts", "Took"), rows, failed)
else:
    draw("staff.empty", "No tool calls yet", "Ask about an order in the test chat.")
