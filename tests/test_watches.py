"""Promised emails, kept in the background and sent to a real SMTP server."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select, update

from support_tools.chat import watching
from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.store import mails, orders, tables
from tests.product import until


def rows(shop, table):
    return shop.read(lambda db: db.execute(select(table)).all())


def hurry(shop, table, **columns):
    shop.write(lambda db: db.execute(update(table).values(due_at=now(), **columns)))


def test_carrier_down_yes_restart_carrier_back_exactly_one_mail(either_shop):
    shop = either_shop
    order, shopper = shop.order(), shop.shopper()
    shop.carrier.always("422")
    assert shopper.ask(order).reply.endswith(words.OFFERS["tracking_back"])
    assert "I'll email" in shopper.say("yes, email me").reply
    shopper.say(words.TAP_WATCH_TRACKING)
    shop.restart()
    assert not shop.mail.received
    shop.carrier.always("out_for_delivery")
    hurry(shop, tables.watches)
    until(lambda: shop.mail.received and not rows(shop, tables.mails))
    (mail,) = shop.mail.received
    assert mail["To"] == order.email and "out for delivery" in mail.get_content()
    assert not rows(shop, tables.watches)


def test_a_delivery_mail_waits_for_every_parcel_and_for_the_mail_server(shop, monkeypatch):
    monkeypatch.setattr("support_tools.tracking.tracker.FRESH_FOR", timedelta(0))
    order, shopper = shop.order(2), shop.shopper()
    shop.carrier.behaviour = lambda code: "delivered" if code.endswith("0") else "in_transit"
    shopper.ask(order), shopper.say(words.TAP_WATCH_DELIVERY)
    until(lambda: shop.carrier.asked.total() >= 6)
    assert rows(shop, tables.watches) and not rows(shop, tables.mails)
    shop.mail.stop()
    shop.carrier.always("delivered")
    hurry(shop, tables.watches)
    until(lambda: shop.read(mails.count_failing_mails))
    shop.mail.start()
    assert until(lambda: shop.mail.received)[0].get_content().count("marked it as delivered") == 2


def test_shipping_without_a_tracking_number_does_not_use_up_a_delivery_watch(shop):
    order, shopper = shop.order(0), shop.shopper()
    shopper.ask(order), shopper.say(words.TAP_WATCH_DELIVERY)
    shop.write(orders.save, [replace(order, status="shipped")])
    hurry(shop, tables.watches)
    shop.wait(watching.watch_orders, shop.desk.setup)
    assert rows(shop, tables.watches) and not rows(shop, tables.mails)


def test_a_watch_stops_when_asked(shop):
    shopper = shop.shopper()
    shopper.ask(shop.order()), shopper.say(words.TAP_WATCH_DELIVERY)
    assert words.STOPPED[True] in shopper.say("please stop the emails").reply
    assert not rows(shop, tables.watches)


def test_a_watch_expires(shop):
    shopper = shop.shopper()
    shopper.ask(shop.order()), shopper.say(words.TAP_WATCH_DELIVERY)
    hurry(shop, tables.watches, asked_at=now() - timedelta(days=31))
    until(lambda: not rows(shop, tables.watches))
    assert not rows(shop, tables.mails) and not shop.mail.received
