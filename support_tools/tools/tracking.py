"""Tracking a parcel."""

from datetime import date

from support_tools.domain import words
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import Failure, Result, Tracked
from support_tools.tools.tool import Forbidden, Word, tool
from support_tools.tools.visit import Visit
from support_tools.tracking.situations import explained


@tool(source="carrier")
async def get_tracking_status(visit: Visit, tracking_number: Word) -> Result:
    """Ask the carrier where a parcel is. Works only for tracking numbers that lookup_order returned."""
    wanted = tracking_number.upper()
    holders = [  # More than one where the shop packed orders together.
        (opened.order, parcel)
        for opened in visit.access.opened.values()
        for parcel in opened.order.parcels
        if parcel.tracking_number.upper() == wanted
    ]
    if holders:
        order, parcel = holders[0]
        result = await _track(visit, parcel, order.placed_on)
        for order, _ in holders:
            visit.show(order, result.parcel)
        return result
    for number, parcel in visit.access.parcels.items():
        if number.upper() == wanted:
            result = await _track(visit, parcel)
            visit.show_parcel(result.parcel or parcel)
            return result
    raise Forbidden("That parcel is not on an order that is open in this conversation. Look the order up first.")


async def _track(visit: Visit, parcel: Parcel, placed_on: date | None = None) -> Tracked | Failure:
    number, carrier = parcel.tracking_number, parcel.carrier or words.THE_CARRIER()
    if visit.services.tracker is None:
        return Tracked(parcel=explained(parcel, "not_connected"))

    def on_retry() -> None:
        visit.retries[number] = visit.retries.get(number, 0) + 1
        visit.step(words.CHECKING_AGAIN(carrier=carrier))

    visit.step(words.CHECKING(carrier=carrier))
    return await visit.services.tracker.track(parcel, visit.shop, on_retry, placed_on)
