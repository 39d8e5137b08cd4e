"""Fetching orders from the shop's own system while the server runs."""

from contextlib import suppress
from datetime import timedelta

from support_tools.orders.shopify import SyncFailed
from support_tools.store import leases
from support_tools.wiring import Setup

SYNC_EVERY = timedelta(minutes=5)


async def sync_orders(setup: Setup) -> None:
    if setup.shopify is not None and await setup.database.write(leases.claim_period, "sync", SYNC_EVERY):
        with suppress(SyncFailed):  # It is on the feed's record, where staff see it.
            await setup.shopify.sync(setup.database)
