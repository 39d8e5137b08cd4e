"""The look-ups that a message clearly calls for, made before any model is asked. They save it two round trips."""

import asyncio

from support_tools.agent.hearing import Heard
from support_tools.domain.results import OrderFound, OrderList
from support_tools.tools.codes import enter_code
from support_tools.tools.orders import list_orders, lookup_order
from support_tools.tools.runner import Runner
from support_tools.tools.tickets import open_ticket
from support_tools.tools.tracking import get_tracking_status


async def gather(runner: Runner, heard: Heard) -> None:
    memory = runner.visit.memory
    if heard.reading.code and memory.code:
        await runner.use(enter_code, code=heard.reading.code)
    if heard.on_task and memory.customer and (memory.wish == "find_orders" or not memory.numbers):
        await _find_customers_orders(runner)
    if heard.about_order:
        await asyncio.gather(*(look_up(runner, number) for number in memory.numbers))
    # Asking for a person has to work whatever the model makes of it, so code opens that ticket.
    if memory.wish == "person" and heard.on_task:
        await runner.use(open_ticket, kind="person", order_number=next(iter(memory.numbers), None), note=memory.note)
    elif memory.unreachable and heard.reading.email:
        kind, number = memory.unreachable
        await runner.use(open_ticket, kind=kind, order_number=number)


async def look_up(runner: Runner, number: str) -> None:
    """Find one order, if there is a proof to try, and track all its parcels at once."""
    memory = runner.visit.memory
    if memory.open_order(number) or memory.customer or memory.email or memory.postcode:
        found = await runner.use(lookup_order, order_number=number, email=memory.email, postcode=memory.postcode)
        if isinstance(found, OrderFound):
            await track(runner, found)


async def track(runner: Runner, found: OrderFound) -> None:
    numbers = [parcel.tracking_number for parcel in found.order.parcels]
    await asyncio.gather(*(runner.use(get_tracking_status, tracking_number=number) for number in numbers))


async def _find_customers_orders(runner: Runner) -> None:
    memory = runner.visit.memory
    if memory.wish == "person":
        return
    listed = next((call.result for call in runner.visit.turn.calls if isinstance(call.result, OrderList)), None)
    result = listed or await runner.use(list_orders)
    if isinstance(result, OrderList) and len(result.orders) == 1:  # There is nothing to pick from.
        memory.numbers = [result.orders[0].number]
        memory.wish = "status" if memory.wish == "find_orders" else memory.wish
        await look_up(runner, memory.numbers[0])
