"""Background work. Each chore has a task of its own, so a hanging service holds up nothing else."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial

from sqlalchemy import Connection

from support_tools import logs
from support_tools.agent.compose import describe_order
from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.orders import Order
from support_tools.domain.results import Tracked
from support_tools.domain.shop import Profile
from support_tools.domain.situations import FINAL
from support_tools.mail import Letter, MailDown, Mailer
from support_tools.sources.shopify import SyncFailed
from support_tools.store import documents, erasing, jobs, turns
from support_tools.store.database import Database, StoreDown
from support_tools.tools.order_book import for_shopper
from support_tools.tools.visit import Services
from support_tools.tools.watches import LASTS
from support_tools.wiring import Setup

Chore = Callable[[], Awaitable[None]]

SYNC_EVERY = timedelta(minutes=5)
AT_ONCE = 5


@asynccontextmanager
async def keep_house(setup: Setup, running: Collection[int], move_line: Chore) -> AsyncIterator[None]:
    """`running` is a live view of the turns that this process has in hand."""
    chores: dict[Chore, float] = {
        move_line: 0.25,
        partial(mind_turns, setup.database, running): 1,
        partial(send_mail, setup): 1,
        partial(watch_orders, setup): 1,
        partial(sync_orders, setup): 10,
        partial(expire, setup): 60,
    }
    if setup.demo:
        chores[setup.demo.keep_current] = 60
    tasks = [asyncio.create_task(_repeat(chore, seconds)) for chore, seconds in chores.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def _repeat(chore: Chore, seconds: float) -> None:
    while True:
        try:
            await chore()
        except StoreDown as down:
            logs.log.warning("database down", reason=str(down))
        except Exception as error:
            logs.bug("chore", error)
        await asyncio.sleep(seconds)


async def mind_turns(database: Database, running: Collection[int]) -> None:
    """Show that our turns are alive, and close those whose process died."""
    if running:
        await database.write(turns.renew, list(running))
    for turn in await database.read(turns.abandoned):
        if turn.id not in running:
            turn.interrupt()
            await database.write(turns.finish, turn)


async def send_mail(setup: Setup) -> None:
    if due := await setup.database.read(jobs.due_mails, AT_ONCE):
        services, _ = await setup.parts()
        if services.mailer:
            await asyncio.gather(*(_send(setup.database, services.mailer, mail) for mail in due))


async def _send(database: Database, mailer: Mailer, mail: jobs.Mail) -> None:
    if mail.expires_at < now():
        await database.write(jobs.mail_failed, mail, mail.problem or "It was not sent in time.", None)
    elif await database.write(jobs.claim_mail, mail):
        try:
            await mailer.send(Letter(mail.recipient, mail.subject, mail.body, mail.message_id))
        except MailDown as down:
            pause = timedelta(seconds=min(2 ** (mail.attempts + 1), 600))
            await database.write(jobs.mail_failed, mail, str(down), now() + pause)
        else:
            await database.write(jobs.mail_sent, mail)


async def watch_orders(setup: Setup) -> None:
    if due := await setup.database.read(jobs.due_watches, AT_ONCE):
        (services, _), profile = await setup.parts(), await setup.database.read(documents.profile)
        await asyncio.gather(*(_look(services, profile, watch) for watch in due))


async def _look(services: Services, shop: Profile, watch: jobs.Watch) -> None:
    database, tracker, age = services.database, services.tracker, now() - watch.asked_at
    if age > LASTS[watch.until]:
        await database.write(jobs.end_watch, watch)
        return
    pause = min(max(age / 10, timedelta(seconds=5)), timedelta(minutes=30))
    if not await database.write(jobs.claim_watch, watch, now() + pause) or tracker is None:
        return
    record, _ = await services.orders.find(watch.order_key)
    if not (record and record.email):
        return
    order = for_shopper(record)
    results = await asyncio.gather(*(tracker.track(parcel, shop) for parcel in order.parcels))
    parcels = tuple(result.parcel for result in results if isinstance(result, Tracked))
    arrived = bool(parcels) and not order.still_to_ship and all(parcel.situation in FINAL for parcel in parcels)
    over = arrived or order.status in ("cancelled", "refunded")
    if len(parcels) == len(results) and (over or watch.until == "tracking_back"):
        await database.write(_tell, watch, record.email, order.model_copy(update={"parcels": parcels}), shop)


def _tell(db: Connection, watch: jobs.Watch, email: str, order: Order, shop: Profile) -> None:
    """The watch ends and its mail is queued in one transaction, so there is exactly one."""
    if jobs.end_watch(db, watch):
        subject = words.WATCH_SUBJECT.format(shop=shop.name, number=order.number)
        jobs.queue_mail(
            db, email, subject, f"{describe_order(order)}\n\n{words.WATCH_ENDING}", order_key=watch.order_key
        )


async def sync_orders(setup: Setup) -> None:
    if setup.shopify is not None and await setup.database.write(jobs.claim_chore, "sync", SYNC_EVERY):
        with suppress(SyncFailed):  # It is on the feed's record, where staff see it.
            await setup.shopify.sync(setup.database)


async def expire(setup: Setup) -> None:
    keep = timedelta(days=setup.settings.keep_days)
    while await setup.database.write(erasing.expire, keep):
        logs.log.info("expired", conversations=erasing.BATCH)
        await asyncio.sleep(0.2)  # Turns need the write lock too.
