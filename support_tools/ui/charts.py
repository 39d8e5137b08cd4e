"""Charts by day. ECharts takes plain lists, where Streamlit's simple charts would import pandas and Altair first."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

import streamlit as st

from support_tools.ui.figures import short_day
from support_tools.ui.html import draw


def by_day(title: str, days: Sequence[date], series: Mapping[str, Sequence[float]], colours: Sequence[str]) -> None:
    """Series are stacked."""
    stacks = [
        {"name": name, "type": "bar", "stack": "all", "barMaxWidth": 32, "data": list(values)}
        for name, values in series.items()
    ]
    options: dict[str, Any] = {
        "xAxis": {"type": "category", "data": [short_day(day) for day in days]},
        "yAxis": {"type": "value", "minInterval": 1},
        "series": stacks,
        "color": list(colours),
        "grid": {"left": 8, "right": 8, "top": 12, "bottom": 56 if len(stacks) > 1 else 24},
        "tooltip": {"trigger": "axis"},
        "legend": {"show": len(stacks) > 1, "type": "plain", "bottom": 0, "itemWidth": 12, "itemHeight": 12},
        "animation": False,
    }
    with st.container(border=True, key=f"panel {title}", gap="xsmall", height="stretch"):
        draw("figures.heading", title)
        st.echarts_chart(options, height=230)
