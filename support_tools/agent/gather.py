"""Making the dialogue's calls. Its look-ups come before any model is asked, which saves that two round trips."""

import asyncio
from collections.abc import Sequence

from support_tools.agent.dialogue import Call
from support_tools.domain.results import OrderFound, Result, Tracked
from support_tools.tools.runner import Runner

MOST_PARCELS = 50
"""Of one order. The card lists any others, as not checked."""


async def gather(runner: Runner, calls: Sequence[Call]) -> None:
    """Orders are looked up at once, and the rest in turn, since a ticket's proof depends on them."""
    await asyncio.gather(*(_look_up(runner, call) for call in calls if call.tool == "lookup_order"))
    for call in calls:
        if call.tool != "lookup_order":
            await runner.use(call.tool, **call.arguments)


async def track(runner: Runner, found: Result) -> None:
    """All of an order's parcels at once."""
    match found:
        case OrderFound(order=order):
            numbers = [parcel.tracking_number for parcel in order.parcels[:MOST_PARCELS]]
        case Tracked(parcel=parcel) if parcel.situation == "not_checked":
            numbers = [parcel.tracking_number]
        case _:
            return
    await asyncio.gather(*(runner.use("get_tracking_status", tracking_number=number) for number in numbers))


async def _look_up(runner: Runner, call: Call) -> None:
    await track(runner, await runner.use(call.tool, **call.arguments))
