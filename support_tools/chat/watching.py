"""Following parcels, and keeping the promise of an email when tracking is back or an order is delivered."""

import asyncio
from datetime import timedelta

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.orders import Order
from support_tools.domain.results import Tracked
from support_tools.domain.shop import Profile
from support_tools.orders.book import for_shopper
from support_tools.store import documents, letters, watches
from support_tools.tools.visit import Services
from support_tools.tools.watches import LASTS
from support_tools.tracking.situations import FINAL
from support_tools.wiring import Setup

AT_ONCE = 10


async def follow_parcels(setup: Setup) -> None:
    if setup.follower:
        await setup.follower.follow()


async def watch_orders(setup: Setup) -> None:
    if due := await setup.database.read(watches.due_watches, AT_ONCE):
        (services, _), profile = await setup.parts(), await setup.database.read(documents.profile)
        await asyncio.gather(*(_look(services, profile, watch) for watch in due))


async def _look(services: Services, shop: Profile, watch: watches.Watch) -> None:
    """The mail goes to the address that the order has by then."""
    words.speak(watch.language)
    database, tracker, age = services.database, services.tracker, now() - watch.asked_at
    if age > LASTS[watch.until]:
        await database.write(watches.end_watch, watch)
        return
    pause = min(max(age / 10, timedelta(seconds=5)), timedelta(minutes=30))
    if not await database.write(watches.claim_watch, watch, now() + pause) or tracker is None:
        return
    record, _ = await services.orders.find(watch.order_key)
    if not (record and record.email):
        return
    order = for_shopper(record)
    results = await asyncio.gather(*(tracker.track(p, shop, placed_on=order.placed_on) for p in order.parcels))
    tracked = [result.parcel for result in results if isinstance(result, Tracked)]
    # A number that the carrier refuses will never have news, so the mail doesn't wait for it.
    parcels = tuple(each.parcel for each in results if each.parcel and (isinstance(each, Tracked) or each.lasting))
    arrived = bool(tracked) and not order.still_to_ship and all(parcel.situation in FINAL for parcel in tracked)
    over = arrived or order.status in ("cancelled", "refunded", "ready_for_pickup", "nothing_to_ship")
    if len(parcels) == len(results) and (over or (watch.until == "tracking_back" and (tracked or not results))):
        await database.write(_tell, watch, record.email, order.model_copy(update={"parcels": parcels}), shop)


def _tell(db: Connection, watch: watches.Watch, email: str, order: Order, shop: Profile) -> None:
    """The watch ends and its mail is queued in one transaction, so there is exactly one."""
    subject = words.WATCH_SUBJECT(shop=shop.name, number=order.number)
    body = f"{words.order_in_mail(order)}\n\n{words.WATCH_ENDING()}"
    if watches.end_watch(db, watch) and not letters.update(db, email, subject, body, watch.order_key):
        db.rollback()  # The address has had its share of mail for now, so the promise waits.
