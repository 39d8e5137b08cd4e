"""Figures as staff read them."""

from datetime import date, timedelta
from typing import NamedTuple

import streamlit as st

from support_tools.domain.period import Period
from support_tools.domain.shop import Profile


class Tile(NamedTuple):
    title: str
    value: str
    how: str
    """What was counted."""
    tone: str = ""


def choose_period(shop: Profile) -> Period:
    length = st.segmented_control(
        "Period",
        (7, 14, 30),
        default=14,
        required=True,
        format_func="{} days".format,
        label_visibility="collapsed",
        key="period",
        persist_state="session",
    )
    return Period(shop, length)


def percent(part: int, whole: int) -> str:
    """Rounding never turns some into none, or most into all."""
    if not whole:
        return "–"
    share = f"{part / whole:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(share, share) if 0 < part < whole else share


def duration(time: timedelta | None) -> str:
    if time is None:
        return "–"
    hours, minutes = divmod(time // timedelta(minutes=1), 60)
    parts = {"d": hours // 24, "h": hours % 24} if hours >= 24 else {"h": hours, "min": minutes}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count) or "<1 min"


def short_day(day: date) -> str:
    return f"{day:%b} {day.day}"
