"""How shoppers were served, with whatever is failing on top."""

from functools import partial

import streamlit as st

from support_tools.domain.period import Period
from support_tools.domain.tickets import TITLES
from support_tools.staff import going_live
from support_tools.staff.health import doctor
from support_tools.staff.reports import exports, outcomes, workload
from support_tools.ui import charts, figures, staff
from support_tools.ui.figures import Tile, duration, percent
from support_tools.ui.html import draw

member = staff.member()
COLOURS = {"answered": "#3d8b63", "handed_over": "#4a6fb5", "unanswered": "#d98218"}
COUNTED = {
    "answered": "ended on an answer",
    "handed_over": "opened or joined a ticket",
    "unanswered": "failed or broke off",
}


def notice(text: str, page: str) -> None:
    with st.container(key="notice"):
        st.page_link(f"pages/{page}.py", label=text, icon=":material/arrow_forward:", icon_position="right")


def conversations(period: Period) -> None:
    found = member.read(outcomes.count, period)
    endings, total = found.endings, found.endings.total()
    if not total:
        draw("staff.empty", "No conversations in this period", "Figures appear as soon as a shopper writes.")
        return
    shares = (
        Tile(title, percent(endings[ending], total), f"{endings[ending]:,} {COUNTED[ending]}", COLOURS[ending])
        for ending, title in outcomes.ENDINGS.items()
    )
    began = Tile("Conversations", f"{total:,}", f"begun since {figures.short_day(period.days[0])}")
    draw("figures.tiles", [began, *shares])
    left, right = st.columns([3, 2])
    with left:
        series = {title: [day[ending] for day in found.days.values()] for ending, title in outcomes.ENDINGS.items()}
        charts.by_day("Conversations by day", period.days, series, list(COLOURS.values()))
    reasons = [(outcomes.REASONS[reason], count) for reason, count in found.reasons.most_common()]
    draw("figures.bars", "Reasons for contact", "Conversations, by the first thing asked", reasons, into=right)


def replies(period: Period) -> None:
    st.header("The assistant's replies", anchor=False)
    helpful, warned, rejected = member.read(outcomes.replies, period)
    tiles = [
        Tile("Thumbs up", percent(*helpful), "{:,} of {:,} replies that got a thumb".format(*helpful)),
        Tile("With a warning", percent(*warned), "{:,} of {:,} replies to a shopper's message".format(*warned)),
        Tile("Drafts rejected", percent(*rejected), "{:,} of {:,} first drafts by Claude".format(*rejected)),
    ]
    draw("figures.tiles", tiles)
    if questions := member.read(outcomes.unanswered, period, 10):
        st.header("Questions that we couldn't answer", anchor=False)
        st.caption("Once the owner adds a policy under Settings, the assistant can answer the next shopper who asks.")
        draw("figures.questions", questions)


def tickets(period: Period) -> None:
    st.header("Tickets", anchor=False)
    found = member.read(workload.count, period)
    if not (found.kinds or any(any(counts) for _, *counts in found.loads)):
        draw("staff.empty", "No tickets in this period", "One opens when a shopper needs your team.")
        return
    longest = f"the longest for {duration(max(found.waits))}" if found.waits else "the inbox is clear"
    tiles = [
        Tile("Opened", f"{found.kinds.total():,}", "by chat or by mail"),
        Tile("Time to first reply", duration(found.first_reply.time), f"median of {found.first_reply.of:,} replied to"),
        Tile("Time to close", duration(found.closing.time), f"median of {found.closing.of:,} closed"),
        Tile("Waiting now", f"{len(found.waits):,}", longest),
    ]
    draw("figures.tiles", tiles)
    left, right = st.columns(2)
    kinds = [(TITLES[kind], count) for kind, count in found.kinds.most_common()]
    draw("figures.bars", "What was requested", "Tickets opened in this period", kinds, into=left)
    with right:
        draw("figures.bars", "Age of the backlog", "Tickets waiting now, by their wait", list(found.backlog.items()))
        loads = [(name or "Unassigned", *map("{:,}".format, counts)) for name, *counts in found.loads]
        how = "Tickets that they hold now, and their work in this period"
        headings = ("Person", "Waiting", "Answered", "Replies", "Closed")
        draw("figures.titled_table", "Each person's load", how, headings, loads)


def downloads(period: Period) -> None:
    st.header("Export", anchor=False)
    st.caption("The rows behind these figures, as CSV, with times in the shop's time zone.")
    with st.container(horizontal=True):
        for name, export in exports.FILES.items():
            file_name = f"{name.lower()}-{period.days[0]}-to-{period.days[-1]}.csv"
            data = partial(member.read, export, period)
            st.download_button(name, data, file_name, "text/csv", icon=":material/download:", on_click="ignore")


with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Overview", anchor=False)
    chosen = figures.choose_period(member.shop)
if failing := member.read(doctor.failing_now, member.setup):
    draw("staff.findings", failing)
if member.person.is_owner and member.setup.demo:
    notice("These two weeks are made up. See the six steps to your own shop", "live")
elif member.person.is_owner and member.read(going_live.needs_settings):
    notice("Shoppers still read “Our shop”. Give your shop its name and policies", "settings")
for section in (conversations, tickets, replies, downloads):
    section(chosen)
