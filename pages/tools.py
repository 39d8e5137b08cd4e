"""For whoever runs the service: how the tools fare, what warned, and what the models cost."""

import streamlit as st

from support_tools.staff.health import doctor
from support_tools.staff.reports import activity
from support_tools.ui import charts, figures, staff
from support_tools.ui.html import draw

member = staff.member()
shop = member.shop
COLOURS = ("#d98218", "#4a6fb5", "#7d6aa8", "#b4443a", "#77807e")

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Tools and spend", anchor=False)
    period = figures.choose_period(shop)
days, tools = member.read(activity.days, period), member.read(activity.tools, period)
calls, failed = sum(tool.calls for tool in tools), sum(tool.failed for tool in tools)
spent, cap = [day.micro_usd / 1e6 for day in days], member.setup.settings.daily_spend_usd
tiles = [
    figures.Tile("Tool calls", f"{calls:,}", "each counted once, with its retries"),
    figures.Tile("Failed", figures.percent(failed, calls), f"{failed:,} calls, after their retries"),
    figures.Tile("Spent today", f"${member.read(activity.spent_today, shop) / 1e6:,.2f}", f"of a cap of ${cap:,.2f}"),
    figures.Tile(f"Spent in {period.length} days", f"${sum(spent):,.2f}", "on Claude and its judge"),
]
draw("figures.tiles", tiles)

left, right = st.columns(2)
with left:
    warnings = {name: [day.warnings.get(source, 0) for day in days] for source, name in doctor.PARTS.items()}
    charts.by_day("Replies with a warning", period.days, warnings, COLOURS)
with right:
    if any(spent):
        charts.by_day("Spend in US dollars", period.days, {"Spent": [round(usd, 2) for usd in spent]}, [shop.accent])
    else:
        draw("figures.bars", "Spend in US dollars", "On Claude and its judge", [])

if tools:
    left, right = st.columns(2)
    draw("figures.bars", "Failed calls", "By tool", [(tool.tool, tool.failed) for tool in tools], into=left)
    slowest = [(tool.tool, tool.p95_ms) for tool in tools]
    draw("figures.bars", "Latency", "Milliseconds within which 95% of calls ended", slowest, into=right)
    rows = [
        (t.tool, f"{t.calls:,}", figures.percent(t.failed, t.calls), f"{t.median_ms:,}", f"{t.p95_ms:,}") for t in tools
    ]
    draw("staff.table", "Tools", ("Tool", "Calls", "Failed", "Median, ms", "95th percentile, ms"), rows)
