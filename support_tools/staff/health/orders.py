"""Health checks of the orders, and of the system that they come from."""

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.findings import Finding
from support_tools.orders import source, sync
from support_tools.orders.book import old_since
from support_tools.store import orders
from support_tools.wiring import Setup


async def check_records(setup: Setup) -> Finding:
    return await setup.database.read(from_records, setup)


async def check_sync(setup: Setup) -> Finding:
    """Reads one order from Shopify or WooCommerce, as a sync would."""
    if (shop := setup.order_source) is None:
        return Finding(
            "Sync", "off", "Orders come from files only.", "Connect Shopify or WooCommerce (docs/orders.md)."
        )
    try:
        await source.check(shop)
    except source.SyncFailed as failure:
        return Finding(shop.title, "problem", str(failure))
    if unexplained := (await setup.database.read(sync.own_statuses)).unexplained:
        return Finding(
            shop.title,
            "problem",
            f"We don't know these statuses, so their orders may be told as not shipped: {', '.join(unexplained)}.",
            f'Say what each means, as in `parceldesk sync --status "{unexplained[0]}=shipped"`.',
        )
    return Finding(shop.title, "ok", "The credentials work, and orders can be read.")


def from_records(db: Connection, setup: Setup) -> Finding:
    refresh = (
        "Run `parceldesk sync`." if setup.order_source else "Run `parceldesk import FILE`, or use the Orders page."
    )
    if setup.demo:
        return Finding("Orders", "off", "This is the demo shop.", f"{refresh} Then start the server again.")
    feeds = orders.feeds(db)
    if problems := [feed.problem for feed in feeds if feed.problem]:
        return Finding("Orders", "problem", " ".join(problems), refresh)
    updated_at = max((feed.updated_at for feed in feeds if feed.updated_at), default=None)
    if updated_at is None:
        loading = "The first sync has not finished yet." if feeds else "There are no orders yet."
        return Finding("Orders", "problem", loading, refresh)
    age = f"Orders ({orders.count(db):,}) were last updated {words.ago(updated_at)}."
    return Finding("Orders", "problem", age, refresh) if old_since(feeds) else Finding("Orders", "ok", age)
