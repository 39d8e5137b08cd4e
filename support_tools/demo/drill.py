"""The outage drill: the showcase conversations under every outage, on a throwaway demo shop, through the real engine.

What should have happened is taken from the switches and the simulator's own records, never from the turn.
"""

import asyncio
import tempfile
from collections.abc import Callable, Iterator
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel, computed_field

from support_tools.chat.desk import Desk
from support_tools.demo import outages
from support_tools.demo.shop import SHOWCASE, Showcase
from support_tools.demo.simulator import Simulator
from support_tools.demo.stories import STORIES, tracking_number
from support_tools.domain import words
from support_tools.domain.turns import Turn
from support_tools.settings import Settings

OUTAGES: dict[str, dict[str, str]] = {"healthy": {}} | {
    f"{target} {mode}": {target: mode} for target, modes in outages.MODES.items() for mode in modes if mode != "healthy"
}
NO_NUMBER = "No order number"
SCENARIOS = (*(case.title for case in SHOWCASE), NO_NUMBER)
CELLS = len(OUTAGES) * len(SCENARIOS)
TURN_SECONDS = 25
NO_CAP = Decimal(10**6)
"""The drill's cost is agreed to beforehand, and a cap would pass for a fault of the product."""


class Cell(BaseModel):
    scenario: str
    outage: str
    answered: bool
    warned_rightly: bool
    """When, and only when, something failed."""
    facts_right: bool
    seconds: float
    transcript: list[Turn]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def misses(self) -> list[str]:
        marks = {"no answer": self.answered, "wrong warning": self.warned_rightly, "wrong facts": self.facts_right}
        return [miss for miss, right in marks.items() if not right]


async def run(
    settings: Settings, *, claude: bool = False, progress: Callable[[float], None] = lambda _: None
) -> list[Cell]:
    """Only the model's settings are taken over, so no real database, carrier or mail server can be touched."""
    cells: list[Cell] = []
    with tempfile.TemporaryDirectory() as folder:
        key = settings.anthropic_api_key if claude else None
        throwaway = {"demo": True, "data_dir": Path(folder), "anthropic_api_key": key, "daily_spend_usd": NO_CAP}
        async with Desk.open(settings.model_copy(update=throwaway)) as desk:
            for outage, modes in OUTAGES.items():
                await desk.setup.database.write(outages.switch, outages.ALL_HEALTHY | modes)
                plays = [_track(desk, case, outage) for case in SHOWCASE]
                cells += await asyncio.gather(*plays, _lose_the_number(desk, outage))
                progress(len(cells) / CELLS)
    return cells


def table(cells: list[Cell]) -> str:
    """The scorecard for a terminal: the seconds that each cell took, or MISS."""
    marks = {(cell.scenario, cell.outage): "MISS" if cell.misses else f"{cell.seconds:.1f} s" for cell in cells}
    headings = [outage.partition(" ") for outage in OUTAGES]
    rows = [["", *(heading[0] for heading in headings)], ["", *(heading[2] for heading in headings)]]
    rows += [[scenario, *(marks[scenario, outage] for outage in OUTAGES)] for scenario in SCENARIOS]
    grid = [f"{first:19}" + "".join(f"{mark:>10}" for mark in rest) for first, *rest in rows]
    missed = [f"{cell.scenario}, {cell.outage}: {', '.join(cell.misses)}" for cell in cells if cell.misses]
    return "\n".join([*grid, "", *missed, f"{len(cells) - len(missed)} of {len(cells)} right."])


async def _track(desk: Desk, case: Showcase, outage: str) -> Cell:
    assert desk.setup.demo
    simulator, broken = desk.setup.demo.simulator, set(OUTAGES[outage])
    stories = {
        tracking_number(case.carrier, story, int(case.number)): story for story in case.contents.values() if story
    }
    before = simulator.answered.copy()
    turn = await _say(desk, case.question, outage)
    live = {n for n in stories if "carrier" not in broken or simulator.answered[n] > before[n]}
    failed = broken & {"orders", "model"}
    if "orders" in broken:
        facts_right = not turn.orders
    else:
        failed |= {"carrier"} if live != set(stories) else set()
        facts_right = [order.status for order in turn.orders] == [case.status] and all(
            _truths(turn, stories, live, simulator)
        )
    return _cell(case.title, outage, turn, failed, facts_right)


def _truths(turn: Turn, stories: dict[str, str], live: set[str], simulator: Simulator) -> Iterator[bool]:
    parcels = turn.orders[0].parcels
    yield {parcel.tracking_number for parcel in parcels} == set(stories)
    for parcel in parcels:
        story = STORIES[stories[parcel.tracking_number]]
        due = None if story.due_in_days is None else simulator.today + timedelta(days=story.due_in_days)
        if parcel.tracking_number in live:
            yield (parcel.status, parcel.stale) == (story.status, False) and parcel.estimated_delivery in (due, None)
        else:
            yield (parcel.status, parcel.stale) in ((None, False), (story.status, True))


async def _lose_the_number(desk: Desk, outage: str) -> Cell:
    """The scenario that needs mail. Each outage gets its own address, to stay within the limit on codes."""
    turn = await _say(desk, f"{words.TAP_NO_NUMBER}. My email is {outage.replace(' ', '.')}@example.com", outage)
    return _cell(NO_NUMBER, outage, turn, set(OUTAGES[outage]) - {"carrier"}, facts_right=not turn.orders)


async def _say(desk: Desk, message: str, outage: str) -> Turn:
    return await (await desk.submit(message, client=outage)).finished()


def _cell(scenario: str, outage: str, turn: Turn, failed: set[str], facts_right: bool) -> Cell:
    seconds = turn.duration_ms / 1000
    return Cell(
        scenario=scenario,
        outage=outage,
        answered=bool(turn.reply) and seconds < TURN_SECONDS,
        warned_rightly={warning.source for warning in turn.warnings} == failed,
        facts_right=facts_right,
        seconds=seconds,
        transcript=[turn],
    )
