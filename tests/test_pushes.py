"""Scans at hand: pushed by the carrier, or fetched before anyone asks."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, update
from starlette.requests import Request

from support_tools.demo import outages
from support_tools.demo.shop import SHOWCASE
from support_tools.domain.clock import now
from support_tools.staff.health.carrier import check_pushes
from support_tools.store import documents, scans, tables
from support_tools.store.database import open_database
from support_tools.tracking import following
from support_tools.tracking.recording import record
from support_tools.tracking.replies import TrackerReply
from tests.fakes.carrier import WEBHOOK_SECRET, FakeCarrier, day, push, signed, tracker
from tests.product import Product, until
from tests.shop import parcels, warned


@pytest.fixture
def pushed_to(open_shop):
    """A shop that gets pushes, and has no budget for making trackers."""
    return open_shop(carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=0)


@pytest.fixture
def follow(monkeypatch):
    """Rounds are quick, and only the test starts them."""
    real = following.Follower.follow
    monkeypatch.setattr(following.Follower, "follow", lambda self: asyncio.sleep(0))
    monkeypatch.setattr(following, "ROUND", timedelta(0))
    return lambda shop: shop.wait(real, shop.desk.setup.follower)


def code_of(order):
    return order.shipments[0].tracking_number


def age_scans(shop, **columns):
    shop.write(lambda db: db.execute(update(tables.scans).values(**columns)))


def test_a_pushed_scan_answers_without_the_carrier(open_shop, location):
    shop = open_shop(location, carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=0)
    order = shop.order()
    assert push(shop, tracker(code_of(order).lower(), "out_for_delivery"), age=600) == 204
    shop.carrier.always("500")
    turn = shop.shopper().ask(order)
    assert (parcels(turn), warned(turn), shop.carrier.asked) == ([("out_for_delivery", False)], set(), {})


@pytest.mark.parametrize(("scan_hours", "push_hours"), [(7, 0), (2, 2)])
def test_a_pushed_scan_is_old_once_it_or_all_pushes_have_gone_quiet(follow, pushed_to, scan_hours, push_hours):
    push(pushed_to, tracker(code_of(order := pushed_to.order())), age=scan_hours * 3600)
    pushed_to.write(documents.save, scans.LastPush(at=now() - timedelta(hours=push_hours)))
    pushed_to.carrier.always("401")
    turn = pushed_to.shopper().ask(order)
    assert (parcels(turn), warned(turn)) == ([("in_transit", True)], {"carrier"})


@pytest.mark.parametrize(
    ("result", "options", "status"),
    [
        ({}, {"secret": "another"}, 401),
        ({}, {"mode": "test"}, 204),
        ({}, {"description": "batch.created"}, 204),
        ({"status": "teleported"}, {}, 204),
        ({"tracking_code": "SOMEONE-ELSES"}, {}, 204),
        ({"padding": "x" * 1_000_000}, {}, 413),
    ],
)
def test_events_that_change_nothing(pushed_to, result, options, status):
    code = code_of(pushed_to.order())
    assert push(pushed_to, tracker(code, "delivered") | result, **options) == status
    assert not pushed_to.read(scans.last_known_of, [code, "SOMEONE-ELSES"])


JOURNEY = ["unknown", "pre_transit", "in_transit", "out_for_delivery", "delivered", "unknown"]


@settings(max_examples=40)
@given(st.lists(st.lists(st.sampled_from(range(len(JOURNEY))), min_size=1, max_size=4), min_size=1, max_size=4))
def test_in_any_order_and_however_often_they_come_the_newest_news_stands(database, batches):
    def report(step):
        at = start + timedelta(minutes=step)
        return "1", TrackerReply(**tracker("1", JOURNEY[step]), updated_at=at).tracking(at, pushed=True)

    start, steps = now() - timedelta(hours=1), {step for batch in batches for step in batch}
    with database.writing() as db:
        db.execute(delete(tables.scans))
        for batch in batches:
            record(db, [report(step) for step in batch])
        assert scans.last_known(db, "1").status == JOURNEY[max(steps - {5}, default=0)]


def test_a_sender_who_hangs_up_is_no_error(pushed_to):
    async def hang_up():
        return {"type": "http.disconnect"}

    request = Request({"type": "http", "headers": []}, hang_up)
    assert pushed_to.wait(pushed_to.desk.setup.pushes.receive, request).status_code == 401


def test_a_push_that_cannot_be_stored_is_to_be_sent_again(pushed_to):
    code = code_of(pushed_to.order())
    pushed_to.database.path.unlink()
    assert push(pushed_to, tracker(code)) == 503


def test_the_server_stores_every_push_of_a_burst(tmp_path):
    codes = [f"1Z{n:016}" for n in range(60)]
    keys = {
        "PARCELDESK_CARRIER_KEY": "key",
        "PARCELDESK_CARRIER_WEBHOOK_SECRET": "ﬁne",
        "PARCELDESK_CARRIER_TRACKERS_A_DAY": "0",
    }
    with FakeCarrier() as carrier:
        product = Product(tmp_path, PARCELDESK_CARRIER_URL=carrier.url, **keys)
        product.stock(
            *(f"{5000 + n},a@example.com,{day(-4)},shipped,USD,1,Pot,1,,UPS,{code}" for n, code in enumerate(codes))
        )
        with product, ThreadPoolExecutor(12) as pool:
            sent = pool.map(
                lambda code: product.http.post("/webhooks/easypost", **signed(tracker(code), "fine")), codes
            )
            assert {response.status_code for response in sent} == {204}
            assert product.http.post("/webhooks/easypost", content=b"{}").status_code == 401
        assert "The last push came" in product.run("doctor", check=False).stdout
    with open_database(tmp_path / "data/shop.db") as database, database.reading() as db:
        assert len(scans.last_known_of(db, codes)) == len(codes)


def test_recent_parcels_get_a_tracker_once_the_newest_first_within_the_budget(follow, open_shop, location):
    shop = open_shop(location, carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=2)
    waits, *followed = (shop.order(placed_on=day(-days)) for days in (3, 2, 1))
    shop.order(placed_on=day(-31)), shop.order(placed_on=day(0), status="refunded")
    for _ in range(2):
        follow(shop)
    assert shop.carrier.asked == {code_of(order): 1 for order in followed}
    push(shop, tracker("ANY"))
    assert "TRACKERS_A_DAY" in shop.wait(check_pushes, shop.desk.setup).next_step
    age_scans(shop, paid_at=now() - timedelta(hours=25))
    follow(shop)
    assert shop.carrier.asked == {code_of(order): 1 for order in (waits, *followed)}


def test_trackers_that_an_outage_held_up_are_made_within_the_budget(follow, open_shop, location):
    shop = open_shop(location, carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=1)

    def next_day():
        age_scans(shop, paid_at=now() - timedelta(hours=25), ask_at=now())
        shop.write(scans.note_call)

    shop.carrier.always("401")
    for _ in range(3):
        shop.order(), follow(shop), next_day()
    shop.carrier.always("in_transit")
    for days in (1, 2, 3):
        follow(shop), follow(shop)
        assert len(shop.read(scans.last_known_of, shop.carrier.asked)) == days
        next_day()


def test_a_failed_tracker_is_tried_again_that_day_and_a_refused_one_costs_nothing(follow, open_shop, location):
    shop = open_shop(location, carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=1)
    code = code_of(shop.order())
    for answer, left in (("401", 0), ("422", 1), ("in_transit", 0)):
        shop.carrier.always(answer)
        follow(shop)
        assert shop.read(shop.desk.setup.follower.left_today) == left
        age_scans(shop, ask_at=now()), shop.write(scans.note_call)
    assert shop.carrier.asked == {code: 3}


def test_two_processes_make_each_tracker_once(follow, open_shop, location):
    shops = [open_shop(location, carrier_webhook_secret=WEBHOOK_SECRET, carrier_trackers_a_day=7) for _ in range(2)]
    shops[0].order(10)
    with ThreadPoolExecutor() as pool:
        list(pool.map(follow, shops * 2))
    assert list((shops[0].carrier.asked + shops[1].carrier.asked).values()) == [1] * 7


def test_a_lost_push_heals_and_a_delivered_parcel_is_left_alone(follow, pushed_to):
    push(pushed_to, tracker(code := code_of(pushed_to.order())), age=7 * 3600)
    pushed_to.carrier.always("delivered")
    follow(pushed_to)
    assert pushed_to.read(scans.last_known, code).status == "delivered"
    assert pushed_to.read(lambda db: db.execute(tables.scans.select()).one()).ask_at is None


def test_following_backs_off_and_never_costs_a_shopper_an_answer(follow, open_shop):
    shop = open_shop(carrier_webhook_secret=WEBHOOK_SECRET)
    shop.order(6)
    shop.carrier.always("429")
    follow(shop)
    asked, order = shop.carrier.asked.total(), shop.order()
    shop.carrier.always("in_transit")
    follow(shop)
    assert shop.carrier.asked.total() == asked and not shop.shopper().ask(order).warnings


def test_health_misses_pushes_only_while_parcels_are_under_way(pushed_to):
    assert pushed_to.wait(check_pushes, pushed_to.desk.setup).state == "ok"
    pushed_to.shopper().ask(order := pushed_to.order())
    until(lambda: pushed_to.wait(check_pushes, pushed_to.desk.setup).state == "problem")
    push(pushed_to, tracker(code_of(order)))
    assert pushed_to.wait(check_pushes, pushed_to.desk.setup).state == "ok"


def test_the_demo_answers_from_pushes_and_still_shows_each_outage_at_once(open_shop, impatient):
    shop = open_shop(demo=True)
    until(lambda: not shop.read(scans.unfollowed, day(-60), 1), 60)
    for mode in ("flaky", "timeout", "errors", "throttled", "garbage"):
        shop.write(outages.switch, outages.ALL_HEALTHY)
        assert parcels(shop.shopper().say(SHOWCASE[0].question)) == [("in_transit", False)]
        shop.write(outages.switch, {"carrier": mode}, 1)
        turn = shop.shopper().say(SHOWCASE[0].question)
        assert (warned(turn), parcels(turn)) == ({"carrier"}, [("in_transit", True)])
    assert not shop.desk.setup.demo.simulator.answered
