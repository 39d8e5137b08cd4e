"""The outage drill and its scorecard."""

import asyncio

import streamlit as st

from support_tools.demo import drill
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.owner()
settings = member.setup.settings


@st.dialog("Transcript", width="medium")
def transcript(cell: drill.Cell) -> None:
    marks = {"Answered": cell.answered, "Warned rightly": cell.warned_rightly, "Facts right": cell.facts_right}
    row = [cell.scenario, cell.outage, *("Yes" if mark else "No" for mark in marks.values())]
    draw("staff.table", "Marks", ["Scenario", "Outage", *marks], [row], [0] if cell.misses else [])
    draw("timeline.transcript", cell.transcript, member.shop.zone)


def scorecard(cells: list[drill.Cell]) -> None:
    st.header(f"{sum(not cell.misses for cell in cells)} of {len(cells)} right", anchor=False)
    st.caption("Each cell shows the seconds taken. Open one to read its transcript.")
    with st.container(key="scorecard", gap="xxsmall"):
        with st.container(horizontal=True, wrap=False, gap="xxsmall", vertical_alignment="bottom"):
            st.space(130)
            for outage in drill.OUTAGES:
                st.caption(outage.replace(" ", "  \n"), text_alignment="center")
        for scenario in drill.SCENARIOS:
            with st.container(horizontal=True, wrap=False, gap="xxsmall", vertical_alignment="center"):
                st.markdown(scenario, width=130)
                for cell in (cell for cell in cells if cell.scenario == scenario):
                    label = "Miss" if cell.misses else f"✓ {cell.seconds:.1f}"
                    if st.button(
                        label,
                        key=f"cell {scenario} {cell.outage}",
                        type="primary" if cell.misses else "secondary",
                        width="stretch",
                    ):
                        transcript(cell)


st.title("Drill", anchor=False)
st.write(
    "Plays the showcase conversations under every outage, and checks that each was answered, warned when and only "
    "when something failed, and told the simulator's own facts. It runs on a throwaway demo shop, away from your "
    "data and shoppers."
)
claude = bool(member.setup.claude) and st.toggle(
    f"Let Claude answer (roughly {drill.estimate(settings):.2f} USD, outside the daily cap)"
)
if st.button("Run the drill", type="primary"):
    member.authorise()
    bar = st.progress(0.0, "Starting a throwaway shop")

    def advance(share: float) -> None:
        bar.progress(share, f"{share:.0%} played")

    st.session_state.scorecard = asyncio.run(drill.run(settings, claude=claude, progress=advance))
    bar.empty()
if "scorecard" in st.session_state:
    scorecard(st.session_state.scorecard)
