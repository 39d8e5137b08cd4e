"""The shop's name, look, promises and policies."""

from zoneinfo import available_timezones

import streamlit as st
from pydantic import ValidationError

from support_tools.domain.shop import Profile
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.owner()
shop = member.shop
zones = sorted(available_timezones() | {shop.time_zone})


def save() -> None:
    try:
        member.save_shop(
            Profile(**{name: st.session_state[name] for name in Profile.model_fields if name != "language"})
        )
    except ValidationError as error:
        st.session_state.problems = [
            f"Not saved. {str(e['loc'][0]).replace('_', ' ').capitalize()}: {e['msg']}." for e in error.errors()
        ]
    else:
        st.toast("Saved, and in effect now.")


st.title("Settings", anchor=False)
with st.form("shop", width=760, border=False):
    with st.container(horizontal=True):
        st.text_input("Shop name", shop.name, 60, key="name")
        st.color_picker("Accent colour", shop.accent, key="accent")
    st.text_area(
        "Greeting",
        shop.greeting,
        68,
        400,
        key="greeting",
        help="It follows a sentence that says this is an AI assistant.",
    )
    st.text_input("Our team will reply …", shop.reply_time, 80, key="reply_time", placeholder="within one business day")
    with st.container(horizontal=True):
        st.selectbox("Time zone", zones, zones.index(shop.time_zone), key="time_zone")
        st.number_input(
            "Days without a scan until a parcel is stuck", 1, 60, shop.stuck_after_days, key="stuck_after_days"
        )
    st.text_area("Policies", shop.policies, 300, 20_000, key="policies")
    st.caption(
        "Start each policy with a heading such as `## Returns`. The assistant quotes these, and states no other rules."
    )
    st.toggle("Let Claude answer", shop.use_claude, key="use_claude")
    st.caption(
        "When this is off, or there is no API key, the built-in responder answers and nothing is sent to Anthropic."
    )
    if problems := st.session_state.pop("problems", None):
        draw("chat.alert", problems)
    st.form_submit_button("Save", type="primary", on_click=save)
