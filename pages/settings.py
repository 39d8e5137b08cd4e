"""The shop's name, look, language, promises and policies."""

from collections.abc import Mapping
from typing import Any
from zoneinfo import available_timezones

import streamlit as st
from babel import Locale
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from support_tools.domain.shop import Profile
from support_tools.domain.words.phrases import LANGUAGES
from support_tools.staff import going_live, profile
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.owner()
state = st.session_state
SPOKEN = {code: str(Locale(code).english_name) for code in LANGUAGES}
LABELS = {
    "name": "Shop name",
    "accent": "Colour",
    "greeting": "Greeting",
    "language": "Default language",
    "time_zone": "Time zone",
    "reply_time": "Our team will reply …",
    "stuck_after_days": "Days without a scan until a parcel is stuck",
    "policies": "Policies",
    "use_claude": "Let Claude answer",
}


def field(name: str) -> dict[str, Any]:
    return {"label": LABELS[name], "key": f"draft {name}"}


def fill(values: Mapping[str, Any], based_on: Profile) -> None:
    state.update({f"draft {name}": value for name, value in values.items()} | {"draft basis": based_on})


def advice(fault: ErrorDetails) -> str:
    label = LABELS[str(fault["loc"][0])]
    if limit := fault.get("ctx", {}).get("max_length"):
        return f"“{label}” is too long: it has {len(fault['input']):,} characters, and the limit is {limit:,}."
    return f"Please fill in “{label}”."


def save() -> None:
    typed, based_on = {name: state[f"draft {name}"] for name in LABELS}, state["draft basis"]
    try:
        new = Profile(**typed)
        member.write(profile.save, new, based_on=based_on)
    except ValidationError as error:
        state.problems = [f"Not saved. {advice(fault)}" for fault in error.errors()]
    except profile.ChangedMeanwhile as newer:
        fill(profile.merged(typed, based_on, newer.current), newer.current)
        state.problems = ["Not saved yet, because someone else has just changed these settings."]
        state.theirs = [(LABELS[name], value) for name, value in profile.changes(based_on, newer.current).items()]
    else:
        fill(dict(new), new)
        st.toast("Saved, and in effect now.", icon=":material/check:")


def shop_fields() -> None:
    with st.container(horizontal=True):
        st.text_input(**field("name"))
        st.color_picker(**field("accent"))
    with st.container(horizontal=True):
        st.selectbox(**field("language"), options=SPOKEN, format_func=SPOKEN.__getitem__)
        st.selectbox(**field("time_zone"), options=sorted(available_timezones() | {state["draft time_zone"]}))
    st.caption("The chat follows each shopper's language, and uses the default where it doesn't speak theirs.")


def wording_fields() -> None:
    st.text_area(**field("greeting"), height=68, placeholder="Leave empty for our own greeting")
    st.text_input(**field("reply_time"), placeholder="For example: within one business day")
    st.caption("Shoppers read these as you write them. Left empty, ours stand in, in the shopper's language.")
    st.text_area(**field("policies"), height=320)
    st.caption("Start each with a heading such as `## Returns`. The assistant quotes these, and states no other rules.")


def assistant_fields() -> None:
    st.number_input(**field("stuck_after_days"), min_value=1, max_value=60, width=320)
    st.toggle(**field("use_claude"))
    st.caption("When this is off, or there is no API key, the built-in responder answers and Anthropic gets nothing.")


from_demo = going_live.demo_edits(member.setup.settings) if member.read(going_live.needs_settings) else {}
if "draft name" not in state:
    fill(dict(member.shop) | from_demo, member.shop)

st.title("Settings", anchor=False)
with st.form("shop", width=760, border=False):
    if from_demo:
        draw("chat.status", "What you changed in the demo is filled in. Check it, then save it for your own shop.")
    for title, fields in (
        ("Your shop", shop_fields),
        ("Your words", wording_fields),
        ("The assistant", assistant_fields),
    ):
        with st.container(border=True, key=f"panel {title}"):
            draw("figures.heading", title)
            fields()
    if problems := state.pop("problems", None):
        draw("chat.alert", problems)
    if theirs := state.pop("theirs", None):
        draw("staff.table", "Their changes", ("Setting", "What they saved"), theirs)
        st.caption("The form now holds their changes, except where you typed your own. Save again to keep it.")
    st.form_submit_button("Save", type="primary", on_click=save)
