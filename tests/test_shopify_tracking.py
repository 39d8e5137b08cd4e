"""Shopify's own tracking, for a shop without a tracking service."""

from datetime import timedelta

import pytest

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import Failure, Tracked
from support_tools.domain.shop import Profile
from support_tools.orders.shopify import Shopify, ShopifyTracking
from support_tools.tracking.recording import record
from support_tools.tracking.tracker import Tracker
from tests.fakes.shopify import CLIENT_ID, CLIENT_SECRET, FakeShopify
from tests.product import Product, until

pytest_plugins = ["tests.order_fixtures"]

PARCEL = Parcel(tracking_number="1Z01", carrier="UPS")


@pytest.fixture
def location(tmp_path):
    return tmp_path


@pytest.fixture
def shop():
    with FakeShopify() as fake:
        yield fake


@pytest.fixture
def client(shop, run):
    client = Shopify(shop.url, CLIENT_ID, CLIENT_SECRET)
    yield client
    run(client.close())


@pytest.fixture
def tracker(client, database):
    return Tracker(database, ShopifyTracking(client, database))


def ship(shop, shown, *events, numbers=("1Z01",), **fields):
    """The events are an hour apart, the oldest first."""
    happened = [
        {"status": status, "happenedAt": (now() - timedelta(hours=len(events) - n)).isoformat()}
        | {"message": status.title(), "city": "Reno", "province": "NV"}
        for n, status in enumerate(events)
    ]
    fulfillment = shop.put(1, fulfillments=[("SUCCESS", numbers, {"Mug": 1})])["fulfillments"][0]
    fulfillment |= {"displayStatus": shown, "events": happened, **fields}


@pytest.mark.parametrize(
    ("shown", "events", "situation"),
    [
        ("LABEL_PRINTED", [], "label_only"),
        ("FULFILLED", ["CONFIRMED", "IN_TRANSIT"], "in_transit"),
        ("DELAYED", ["IN_TRANSIT", "DELAYED"], "delayed"),
        ("ATTEMPTED_DELIVERY", ["OUT_FOR_DELIVERY", "ATTEMPTED_DELIVERY"], "missed_delivery"),
        ("OUT_FOR_DELIVERY", ["ATTEMPTED_DELIVERY", "OUT_FOR_DELIVERY"], "out_for_delivery"),
        ("READY_FOR_PICKUP", ["READY_FOR_PICKUP"], "pickup"),
        ("DELIVERED", ["DELIVERED"], "delivered"),
        ("NOT_DELIVERED", ["FAILURE"], "failed"),
    ],
)
def test_each_status_has_its_situation(shop, sync, run, tracker, shown, events, situation):
    ship(shop, shown, *events)
    sync()
    parcel = run(tracker.track(PARCEL, Profile())).parcel
    assert parcel.situation == situation
    assert [scan.message for scan in parcel.scans] == [status.title() for status in reversed(events)]


@pytest.mark.parametrize("due", ["{}T00:00:00Z", "{}T20:00:00Z"])
def test_an_estimate_keeps_its_day(shop, sync, run, tracker, due):
    day = now().date() + timedelta(days=3)
    ship(shop, "IN_TRANSIT", "IN_TRANSIT", estimatedDeliveryAt=due.format(day))
    sync()
    assert run(tracker.track(PARCEL, Profile())).parcel.estimated_delivery == day


@pytest.mark.parametrize(("shown", "numbers"), [("FULFILLED", ["1Z01"]), ("DELIVERED", ["1Z01", "1Z02"])])
def test_nothing_is_claimed_of_a_parcel_that_shopify_does_not_follow(shop, sync, run, tracker, shown, numbers):
    ship(shop, shown, numbers=numbers)
    sync()
    result = run(tracker.track(PARCEL, Profile()))
    assert isinstance(result, Tracked) and result.parcel.situation == "not_connected"


@pytest.mark.parametrize("answer", [(503, "upstream"), (200, {"data": {"fulfillment": "upstream"}})])
def test_a_failure_is_one_and_shows_the_last_known_scan(shop, sync, run, tracker, database, answer):
    ship(shop, "IN_TRANSIT", "IN_TRANSIT")
    sync()
    earlier = run(tracker.carrier.track(PARCEL)).model_copy(update={"checked_at": now() - timedelta(hours=1)})
    with database.writing() as db:
        record(db, [("1Z01", earlier)])
    shop.script = [answer] * 3
    result = run(tracker.track(PARCEL, Profile()))
    assert isinstance(result, Failure) and "upstream" not in result.message
    assert (result.parcel.stale, result.parcel.status) == (True, "in_transit")


def test_a_shop_with_only_shopify_syncs_and_tracks(shop, tmp_path):
    ship(shop, "OUT_FOR_DELIVERY", "OUT_FOR_DELIVERY")
    names = {"DOMAIN": shop.url, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": CLIENT_SECRET}
    with Product(tmp_path, **{f"PARCELDESK_SHOPIFY_{name}": value for name, value in names.items()}) as product:
        until(lambda: any(query.startswith("query Orders") for query, _, _ in shop.answered))
        (order,) = until(lambda: product.say("Where is order QX1ZP? buyer1@example.com")["orders"])
    assert [parcel["situation"] for parcel in order["parcels"]] == ["out_for_delivery"]
