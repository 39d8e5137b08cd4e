"""Bar charts. ECharts takes plain lists, where Streamlit's simple charts would import pandas and Altair first."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st


def bars(
    title: str, labels: Sequence[str], series: Mapping[str, Sequence[float]], *, limit: float | None = None
) -> None:
    """Series are stacked. `limit` is drawn as a line."""
    stacks: list[dict[str, Any]] = [
        {"name": name, "type": "bar", "stack": "all", "barMaxWidth": 36, "data": list(values)}
        for name, values in series.items()
    ]
    if limit is not None:
        stacks.append({"name": "Daily cap", "type": "line", "symbol": "none", "data": [limit] * len(labels)})
    options = {
        "xAxis": {"type": "category", "data": list(labels)},
        "yAxis": {"type": "value", "minInterval": 1},
        "series": stacks,
        "tooltip": {"trigger": "axis"},
        "legend": {"show": len(stacks) > 1},
        "animation": False,
    }
    with st.container(border=True, key=f"panel {title}"):
        st.subheader(title, anchor=False)
        st.echarts_chart(options, height=250)
