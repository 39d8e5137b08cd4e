"""Fetching orders from the shop's own system while the server runs."""

from contextlib import suppress
from datetime import timedelta

from support_tools.orders.source import SyncFailed
from support_tools.orders.sync import sync
from support_tools.store import leases
from support_tools.wiring import Setup

SYNC_EVERY = timedelta(minutes=5)
REVIEW_EVERY = timedelta(hours=1)


async def sync_orders(setup: Setup) -> None:
    if setup.order_source is not None and await setup.database.write(leases.claim_period, "sync", SYNC_EVERY):
        review = await setup.database.write(leases.claim_period, "review", REVIEW_EVERY)
        with suppress(SyncFailed):  # It is on the feed's record, where staff see it.
            await sync(setup.order_source, setup.database, review=review)
