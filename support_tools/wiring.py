"""Which shop to serve, and its parts, built from the settings. The demo plugs in here and nowhere deeper."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from support_tools.agent.connect import connect_claude
from support_tools.agent.model import Model
from support_tools.agent.reading import reader_with
from support_tools.demo.stand_ins import Demo
from support_tools.mail.imap import Mailbox
from support_tools.mail.smtp import Smtp
from support_tools.orders import sync
from support_tools.orders.book import OrderBook
from support_tools.orders.shopify import Shopify, ShopifyTracking
from support_tools.orders.source import Source
from support_tools.settings import Settings
from support_tools.store import orders
from support_tools.store.database import Database, open_database
from support_tools.tools.visit import Services
from support_tools.tracking.easypost import EasyPost
from support_tools.tracking.following import Follower
from support_tools.tracking.pushes import Pushes
from support_tools.tracking.tracker import Tracker

if TYPE_CHECKING:
    from support_tools.agent.claude import Claude


@dataclass(frozen=True)
class Setup:
    settings: Settings
    database: Database
    parts: Callable[[], Coroutine[None, None, tuple[Services, Model | None]]]
    """Asked anew for each turn, because the demo's switches swap them."""
    claude: "Claude | None"
    demo: Demo | None = None
    pushes: Pushes | None = None
    follower: Follower | None = None
    mailbox: Mailbox | None = None
    order_source: Source | None = None


def is_demo(settings: Settings) -> bool:
    if settings.demo or settings.names_a_real_shop:
        return settings.demo
    if not Path(settings.shop_database).exists():
        return True
    # A database that holds no orders yet is no reason to leave the demo.
    with open_database(settings.shop_database) as database, database.reading() as db:
        return not orders.feeds(db)


def served_database(settings: Settings) -> Database:
    return open_database(settings.demo_database if is_demo(settings) else settings.shop_database)


@asynccontextmanager
async def set_up(settings: Settings) -> AsyncIterator[Setup]:
    async with AsyncExitStack() as stack:
        reader = reader_with(settings.encoder)  # First, since it loads in the background.
        database = stack.enter_context(served_database(settings))
        if claude := connect_claude(settings):
            stack.push_async_callback(claude.close)
        if database.path == settings.demo_database:
            demo = await stack.enter_async_context(Demo.running(database, claude, reader))
            yield Setup(settings, database, demo.parts, claude, demo=demo)
            return

        tracker = mailer = pushes = follower = None
        if settings.carrier_key:
            easypost = EasyPost(str(settings.carrier_url), settings.carrier_key.get_secret_value())
            stack.push_async_callback(easypost.close)
            if webhook_secret := settings.carrier_webhook_secret:
                pushes = Pushes(database, webhook_secret.get_secret_value())
                follower = Follower(database, easypost, settings.carrier_trackers_a_day)
            tracker = Tracker(database, easypost, trust_pushes=pushes is not None)
        if settings.smtp_url and settings.support_email:
            mailer = Smtp(settings.smtp_url, settings.support_email)
        order_source = await stack.enter_async_context(sync.connected(settings, database))
        if isinstance(order_source, Shopify) and not tracker:
            tracker = Tracker(database, ShopifyTracking(order_source, database))
        services = Services(database, OrderBook(database), tracker, mailer, reader)

        async def parts() -> tuple[Services, Model | None]:
            return services, claude

        mailbox = Mailbox(settings.imap_url) if settings.imap_url else None
        yield Setup(settings, database, parts, claude, None, pushes, follower, mailbox, order_source)
