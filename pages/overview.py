"""How the assistant is doing, with whatever is failing on top."""

import streamlit as st

from support_tools.staff import doctor, reports
from support_tools.ui import charts, staff
from support_tools.ui.html import draw

member = staff.member()
st.title("Overview", anchor=False)
all_well = [doctor.Finding("Right now", "ok", "Nothing has failed in the last 15 minutes.")]
draw("staff.findings", member.read(doctor.failing_now, member.setup) or all_well)

span = st.segmented_control(
    "Period", (7, 30), default=7, required=True, format_func="Last {} days".format, label_visibility="collapsed"
)
found = member.read(reports.of_last, span, member.shop)
turns, cap = sum(found.topics.values()), float(member.setup.settings.daily_spend_usd)
if not (turns and found.conversations):
    draw(
        "staff.empty",
        "No conversations in this period",
        "Open the chat and ask about an order, and figures will appear here.",
    )
    st.stop()

with st.container(horizontal=True):
    st.metric("Conversations", f"{found.conversations:,}", border=True)
    st.metric("Answered without a ticket", f"{1 - found.with_ticket / found.conversations:.0%}", border=True)
    st.metric("Turns with a warning", f"{found.warned_turns / turns:.0%}", border=True)
    st.metric(f"Spent today, of {cap:,.2f} USD", f"{found.days[-1].micro_usd / 1e6:,.2f}", border=True)

days = [f"{day.day:%b} {day.day.day}" for day in found.days]
warnings = {name: [day.warnings.get(source, 0) for day in found.days] for source, name in doctor.PARTS.items()}
topics = dict(sorted(found.topics.items(), key=lambda topic: -topic[1]))
left, right = st.columns(2)
with left:
    charts.bars("Conversations", days, {"Conversations": [day.conversations for day in found.days]})
    charts.bars("Turns with a warning, by source", days, warnings)
with right:
    charts.bars("Turns by topic", [staff.TOPICS[topic] for topic in topics], {"Turns": list(topics.values())})
    charts.bars("Spend in USD", days, {"Spent": [round(day.micro_usd / 1e6, 2) for day in found.days]}, limit=cap)

if tools := found.tools:
    names = [tool.tool for tool in tools]
    with left:
        charts.bars(
            "Tool calls that failed, in %", names, {"Failed": [round(100 * t.failed / t.calls, 1) for t in tools]}
        )
    with right:
        charts.bars("Tool latency in ms, 95th percentile", names, {"95th percentile": [t.p95_ms for t in tools]})
    rows = [
        (t.tool, f"{t.calls:,}", f"{t.failed / t.calls:.1%}", f"{t.median_ms:,} ms", f"{t.p95_ms:,} ms") for t in tools
    ]
    draw("staff.table", "Tools", ("Tool", "Calls", "Failed", "Median", "95th percentile"), rows)
