"""The one loop that keeps our orders current, from Shopify or from WooCommerce."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.domain.orders import OrderStatus
from support_tools.domain.records import FeedName, OrderRecord
from support_tools.domain.resilience import StoreDown
from support_tools.domain.text import email_key, printable
from support_tools.orders.names import name_key
from support_tools.orders.shopify import Shopify
from support_tools.orders.source import Page, Source, SyncFailed, expecting_answers_from
from support_tools.orders.woocommerce import WooCommerce
from support_tools.settings import Settings
from support_tools.store import documents, leases, orders
from support_tools.store.database import Database

LEASE = timedelta(minutes=1)
REVIEWED = timedelta(days=55)
"""Shopify hides orders after 60 days, and a hidden order looks like a deleted one."""


class AlreadySyncing(SyncFailed):
    pass


class OwnStatuses(BaseModel):
    """Statuses that a shop has added, with what the owner says that they mean."""

    meanings: dict[str, OrderStatus | None] = {}

    @property
    def unexplained(self) -> list[str]:
        return [name for name, meaning in self.meanings.items() if meaning is None]


@asynccontextmanager
async def connected(settings: Settings, database: Database) -> AsyncIterator[Source | None]:
    """The system that the settings name, if any. Problems that were recorded for any other system are cleared."""
    source: Source | None = None
    if settings.shopify_domain and settings.shopify_client_id and (secret := settings.shopify_client_secret):
        source = Shopify(settings.shopify_domain, settings.shopify_client_id, secret.get_secret_value())
    elif settings.woocommerce_url and (key := settings.woocommerce_key) and (secret := settings.woocommerce_secret):
        source = WooCommerce(str(settings.woocommerce_url), key.get_secret_value(), secret.get_secret_value())
    for feed in await database.read(orders.feeds):
        if feed.problem and feed.source not in ("file", source and source.name):
            await database.write(orders.clear_feed, feed.source)
    try:
        yield source
    finally:
        if source:
            await source.close()


async def sync(source: Source, database: Database, *, review: bool = True) -> int:
    """Save the orders that changed since the last sync, and return how many. Raises `SyncFailed`."""
    async with _holding_lease(database):
        try:
            with expecting_answers_from(source.title):
                saved = await _read_changes(source, database)
                if review:
                    await _review(source, database)
        except SyncFailed as failure:
            await database.write(_update_feed, source.name, problem=str(failure))
            raise
        await database.write(_update_feed, source.name, problem=None)
        return saved


def explain(db: Connection, source: Source, meanings: Mapping[str, OrderStatus]) -> None:
    """Store what the owner says that these statuses mean, and have the next sync read every order again."""
    named = {name_key(name) for name in meanings}
    others = {name: meaning for name, meaning in own_statuses(db).meanings.items() if name_key(name) not in named}
    documents.save(db, OwnStatuses(meanings={**others, **meanings}))
    _update_feed(db, source.name, cursor=None)


def own_statuses(db: Connection) -> OwnStatuses:
    return documents.load(db, OwnStatuses) or OwnStatuses()


async def _read_changes(source: Source, database: Database) -> int:
    feed = await database.read(orders.feed, source.name)
    shop, _, reached = (feed.cursor or "").partition(" ")
    saved = 0
    async for page in source.changes(datetime.fromisoformat(reached) if reached and shop == source.url else None):
        await database.write(_save, source, page)
        saved += len(page.orders)
    await database.write(_update_feed, source.name, updated_at=now())
    return saved


async def _review(source: Source, database: Database) -> None:
    """A shop does not list deletions among its changes, so we ask about each recent order."""
    keys = await database.read(orders.synced_from, source.url, (now() - REVIEWED).date())
    for start in range(0, len(keys), 100):
        if known := await database.read(orders.by_key, keys[start : start + 100]):
            await database.write(_save, source, await source.review(list(known.values())))


def _save(db: Connection, source: Source, page: Page) -> None:
    """The cursor moves with its orders, so a sync that is cut short resumes where it was."""
    if page.own_statuses:
        _apply_own_statuses(db, page)
    orders.remove(db, page.gone)
    orders.save(db, [_fit_to_store(order) for order in page.orders])
    if page.reached:
        _update_feed(db, source.name, cursor=f"{source.url} {page.reached.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}")


def _apply_own_statuses(db: Connection, page: Page) -> None:
    own = own_statuses(db)
    meanings = {name_key(name): meaning for name, meaning in own.meanings.items()}
    for order in page.orders:
        if name := page.own_statuses.get(order.number):
            order.status = meanings.get(name_key(name)) or order.status
            if name_key(name) not in meanings and len(own.meanings) < 100:
                own.meanings[printable(name[:100])] = None
    documents.save(db, own)


def _fit_to_store(order: OrderRecord) -> OrderRecord:
    """Shoppers type some of this, and one value that the database refuses would stop every later order."""
    return replace(
        order,
        number=printable(order.number[:64]).lstrip("#"),
        email=email_key(printable(order.email or ""))[:254] or None,
        postcode=printable(order.postcode or "")[:32] or None,
        lines=[line._replace(name=printable(line.name[:500])) for line in order.lines],
    )


def _update_feed(db: Connection, name: FeedName, /, **changes: Any) -> None:
    orders.save_feed(db, replace(orders.feed(db, name), **changes))


@asynccontextmanager
async def _holding_lease(database: Database) -> AsyncIterator[None]:
    """Hold the lease for as long as the sync runs. If this process dies, it lapses within a minute."""

    async def renew() -> None:
        while True:
            await asyncio.sleep(LEASE.total_seconds() / 4)
            with suppress(StoreDown):
                await database.write(leases.extend, "syncing", LEASE)

    if not await database.write(leases.claim_period, "syncing", LEASE):
        raise AlreadySyncing("Another sync is running. If it was just stopped, try again in a minute.")
    renewing = asyncio.create_task(renew())
    try:
        yield
    finally:
        renewing.cancel()
        with suppress(StoreDown):
            await database.write(leases.extend, "syncing", timedelta(0))
