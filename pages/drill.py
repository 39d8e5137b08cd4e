"""The outage drill and its scorecard."""

import streamlit as st

from support_tools.demo import drill, scorecards
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.owner()
settings = member.setup.settings
background = st.cache_resource(show_spinner=False)(scorecards.BackgroundDrill)()


def start(claude: bool) -> None:
    member.authorise()
    background.start(settings, member.setup.database, claude=claude)


@st.fragment(run_every=1)
def progress() -> None:
    if not background.running:
        st.rerun()
    st.progress(background.progress, f"{background.progress:.0%} played. You can leave this page and come back.")


@st.dialog("Transcript", width="medium")
def transcript(cell: drill.Cell) -> None:
    marks = {"Answered": cell.answered, "Warned rightly": cell.warned_rightly, "Facts right": cell.facts_right}
    row = [cell.scenario, cell.outage, *("Yes" if mark else "No" for mark in marks.values())]
    draw("staff.table", "Marks", ["Scenario", "Outage", *marks], [row], [0] if cell.misses else [])
    draw("timeline.transcript", cell.transcript, member.shop.zone)


def scorecard(card: scorecards.Scorecard) -> None:
    cells, played = card.cells, card.at.astimezone(member.shop.zone)
    st.header(f"{sum(not cell.misses for cell in cells)} of {len(cells)} right", anchor=False)
    if card.shares:
        draw("staff.text", " ".join(card.shares))
    st.caption(
        f"Played on {played:%b} {played.day} at {played:%H:%M}. "
        "Each cell shows the seconds taken. Open one to read its transcript."
    )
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
st.caption(
    "Plays the showcase conversations under every outage, and checks that each was answered, warned when and only "
    "when something failed, and told the simulator's own facts. It runs on a throwaway demo shop, away from your "
    "data and shoppers.",
    width=760,
)
claude = bool(member.setup.claude) and st.toggle(
    f"Let Claude answer, and test its judge (roughly {scorecards.estimate(settings):.2f} USD, outside the daily cap)",
    disabled=background.running,
)
st.button("Run the drill", type="primary", disabled=background.running, on_click=start, args=[claude])
if background.running:
    progress()
elif background.failed:
    draw("chat.alert", ["The drill stopped because of a fault. The server's log has the details."])
elif latest := member.read(scorecards.latest):
    scorecard(latest)
else:
    draw("staff.empty", "No scorecard yet", "A drill takes about a minute, or a few minutes with Claude.")
