"""The look-ups that a message clearly calls for, made before any model is asked. They save it two round trips."""

import asyncio

from support_tools.agent.hearing import Heard
from support_tools.domain.results import OrderFound, OrderList
from support_tools.domain.text import EMAIL
from support_tools.tools.codes import enter_code
from support_tools.tools.orders import list_orders, lookup_order
from support_tools.tools.runner import Runner
from support_tools.tools.tickets import open_ticket
from support_tools.tools.tracking import get_tracking_status


async def gather(runner: Runner, heard: Heard) -> None:
    memory = runner.visit.memory
    asks_again = heard.has("retry") and memory.wish == "person"
    wants_person = heard.reading.topic == "human" or asks_again
    if heard.reading.code and memory.code:
        await runner.use(enter_code, code=heard.reading.code)
    if heard.on_task and (heard.reading.numbers or not wants_person):
        if memory.customer and not memory.numbers:
            await _pick_from_customers_orders(runner)
        await asyncio.gather(*(_look_up(runner, number, email) for number, email in _proofs(runner, heard)))
    if wants_person:  # This has to work whatever the model makes of it, so code opens the ticket.
        note = memory.note if asks_again else heard.message
        await runner.use(open_ticket, kind="person", order_number=next(iter(memory.numbers), None), note=note)


async def track(runner: Runner, found: OrderFound) -> None:
    """All of an order's parcels at once."""
    numbers = [parcel.tracking_number for parcel in found.order.parcels]
    await asyncio.gather(*(runner.use(get_tracking_status, tracking_number=number) for number in numbers))


def _proofs(runner: Runner, heard: Heard) -> list[tuple[str, str | None]]:
    """Each order under discussion, with the email to try: its own, if the message gave one for each."""
    memory, typed = runner.visit.memory, EMAIL.findall(heard.message.lower())
    one_each = len(typed) == len(heard.reading.numbers) == len(memory.numbers) > 1
    return [(number, typed[n] if one_each else memory.email) for n, number in enumerate(memory.numbers)]


async def _look_up(runner: Runner, number: str, email: str | None) -> None:
    memory = runner.visit.memory
    if memory.open_order(number) or memory.customer or email or memory.postcode:
        found = await runner.use(lookup_order, order_number=number, email=email, postcode=memory.postcode)
        if isinstance(found, OrderFound):
            await track(runner, found)


async def _pick_from_customers_orders(runner: Runner) -> None:
    memory, listed = runner.visit.memory, runner.visit.turn.results(OrderList)
    result = listed[0] if listed else await runner.use(list_orders)
    if isinstance(result, OrderList) and len(result.orders) == 1:
        memory.numbers, memory.finding = [result.orders[0].number], False
