"""One email when tracking is back, or when an order is delivered. `chat/watching.py` keeps the promise."""

from datetime import timedelta

from support_tools.domain import words
from support_tools.domain.orders import order_key
from support_tools.domain.results import Declined, Result, Until, Watching, WatchStopped
from support_tools.store import watches
from support_tools.tools.tool import Forbidden, Word, tool
from support_tools.tools.visit import Visit

LASTS: dict[Until, timedelta] = {"tracking_back": timedelta(days=3), "delivered": timedelta(days=30)}


@tool(source="orders", step=words.NOTING_EMAILS, deed=True, needs_mail=True)
async def watch_order(visit: Visit, order_number: Word, until: Until) -> Result:
    """Have one email sent to the address on an open order, when its tracking works again or when it is delivered.
    Use it only when the shopper asked for this or said yes to it."""
    opened = visit.access.open_order(order_number)
    if opened is None:
        raise Forbidden("That order is not open in this conversation. Look it up first.")
    if visit.services.tracker is None:
        raise Forbidden("Live tracking is not connected in this shop, so there is nothing to watch.")
    if not opened.email:
        return Declined(reason="no_address")
    await visit.services.database.write(watches.watch, order_key(opened.order.number), until, words.language())
    return Watching(order_number=opened.order.number, until=until, expires_in_days=LASTS[until].days)


@tool(source="orders", step=words.NOTING_EMAILS, deed=True, needs_mail=True)
async def stop_watching(visit: Visit) -> Result:
    """Cancel the emails that were set up for the orders open in this conversation."""
    return WatchStopped(count=await visit.services.database.write(watches.stop_watching, list(visit.access.opened)))
