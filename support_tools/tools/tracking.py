"""Tracking a parcel."""

from support_tools.domain import words
from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import Failure, Result, Tracked
from support_tools.tools.tool import Forbidden, Word, tool
from support_tools.tools.visit import Visit
from support_tools.tracking.situations import explained


@tool(source="carrier")
async def get_tracking_status(visit: Visit, tracking_number: Word) -> Result:
    """Ask the carrier where a parcel is. Works only for tracking numbers that lookup_order returned."""
    holders = _orders_with(visit, tracking_number)
    if not holders:
        raise Forbidden("That parcel is not on an order that is open in this conversation. Look the order up first.")
    parcel = holders[0][1]
    carrier = parcel.carrier or words.THE_CARRIER()

    def on_retry() -> None:
        visit.retries[tracking_number] = visit.retries.get(tracking_number, 0) + 1
        visit.step(words.CHECKING_AGAIN.format(carrier=carrier))

    result: Tracked | Failure = Tracked(parcel=explained(parcel, "not_connected"))
    if tracker := visit.services.tracker:
        visit.step(words.CHECKING.format(carrier=carrier))
        result = await tracker.track(parcel, visit.shop, on_retry)
    for order, _ in holders:
        visit.show(order, result.parcel)
    return result


def _orders_with(visit: Visit, tracking_number: str) -> list[tuple[Order, Parcel]]:
    """More than one where the shop packed orders together."""
    return [
        (opened.order, parcel)
        for opened in visit.memory.opened.values()
        for parcel in opened.order.parcels
        if parcel.tracking_number.upper() == tracking_number.upper()
    ]
