"""Promised emails, kept in the background and sent to a real SMTP server."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select, update

from support_tools.chat import watching
from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.results import Watching, WatchStopped
from support_tools.store import letters, orders, tables, watches
from tests.fakes.carrier import WEBHOOK_SECRET, push, tracker
from tests.product import until


def rows(shop, table):
    return shop.read(lambda db: db.execute(select(table)).all())


def hurry(shop, **columns):
    shop.write(lambda db: db.execute(update(tables.watches).values(due_at=now(), **columns)))


def watched(shop, order):
    """The order, once its watch has had a first look."""
    shop.write(watches.watch, order.number, "delivered", "en")
    until(lambda: all(watch.due_at > now() for watch in rows(shop, tables.watches)))
    return order


def test_carrier_down_yes_restart_carrier_back_exactly_one_mail(either_shop):
    shop = either_shop
    order, shopper = shop.order(), shop.shopper()
    shop.carrier.always("401")
    shopper.ask(order)
    for _ in range(2):
        assert shopper.say(words.TAP_WATCH_TRACKING()).results(Watching)
    shop.restart()
    assert not shop.mail.received
    shop.carrier.always("out_for_delivery")
    hurry(shop)
    until(lambda: shop.mail.received and not rows(shop, tables.mails))
    (mail,) = shop.mail.received
    assert mail["To"] == order.email and "out for delivery" in mail.get_content()
    assert not rows(shop, tables.watches)


def test_the_push_about_the_last_parcel_sends_one_mail_to_the_orders_present_address(open_shop, location):
    shop = open_shop(location, carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=0)
    order = shop.order(2)
    first, last = (shipment.tracking_number for shipment in order.shipments)
    push(shop, tracker(first, "delivered")), push(shop, tracker(last))
    watched(shop, order), hurry(shop, asked_at=now() - timedelta(days=2))
    until(lambda: rows(shop, tables.watches)[0].due_at > now() + timedelta(minutes=20))
    shop.write(orders.save, [replace(order, email="new@example.com")])
    for _ in range(2):
        push(shop, tracker(last, "delivered", message="Left at the side door"))
    until(lambda: shop.mail.received and not rows(shop, tables.mails))
    (mail,) = shop.mail.received
    assert mail["To"] == "new@example.com" and "side door" in mail.get_content()
    assert mail.get_content().count("marked it as delivered") == 2
    assert not rows(shop, tables.watches) and not shop.carrier.asked


def test_a_promise_outlasts_an_address_that_has_had_its_share_of_mail(shop):
    shop.carrier.always("delivered")
    for _ in range(letters.UNASKED_MAILS + 1):
        shop.write(watches.watch, shop.order(email="busy@example.com").number, "delivered", "en")
    until(lambda: len(rows(shop, tables.watches)) <= 1)
    hurry(shop), shop.wait(watching.watch_orders, shop.desk.setup)
    assert len(rows(shop, tables.watches)) == 1


def test_shipping_without_a_tracking_number_does_not_use_up_a_delivery_watch(shop):
    order = watched(shop, shop.order(0))
    shop.write(orders.save, [replace(order, status="shipped")])
    hurry(shop), shop.wait(watching.watch_orders, shop.desk.setup)
    assert rows(shop, tables.watches) and not rows(shop, tables.mails)


def test_a_watch_stops_when_asked(shop):
    shopper = shop.shopper()
    shopper.ask(shop.order()), shopper.say(words.TAP_WATCH_DELIVERY())
    assert shopper.say("please stop the emails").results(WatchStopped) == [WatchStopped(count=1)]
    assert not rows(shop, tables.watches)


def test_a_watch_expires(shop):
    watched(shop, shop.order())
    hurry(shop, asked_at=now() - timedelta(days=31))
    until(lambda: not rows(shop, tables.watches))
    assert not rows(shop, tables.mails) and not shop.mail.received


def test_a_parcel_that_cannot_be_tracked_does_not_hold_up_the_mail(shop):
    order = shop.order(2)
    shop.carrier.behaviour = lambda code: "delivered" if code == order.shipments[0].tracking_number else "422"
    shop.write(watches.watch, order.number, "delivered", "en")
    (mail,) = until(lambda: shop.mail.to(order.email))
    assert "delivered" in mail.get_content() and "won't give us tracking" in mail.get_content()
