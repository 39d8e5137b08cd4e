"""The Shopify sync, against a fake shop over HTTP."""

import asyncio
import socket
from datetime import date
from decimal import Decimal

import pytest
import stamina

from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.orders import shopify_api
from support_tools.orders.shopify import PAGE, Shopify, SyncFailed
from support_tools.store import orders
from tests.fakes.shopify import CLIENT_ID, CLIENT_SECRET, THROTTLED, FakeShopify

LONG_AGO = "2025-03-01T10:00:00Z"


@pytest.fixture(autouse=True)
def no_waiting():
    with stamina.set_testing(True, attempts=3):
        yield


@pytest.fixture
def shop():
    with FakeShopify() as fake:
        yield fake


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def client(shop, run):
    client = Shopify(shop.url, CLIENT_ID, CLIENT_SECRET)
    yield client
    run(client.close())


@pytest.fixture
def sync(client, run, database):
    return lambda: run(client.sync(database))


@pytest.fixture
def stored(database):
    def look(query, *args):
        with database.reading() as db:
            return query(db, *args)

    return look


def test_an_order_arrives_whole_on_the_shops_own_day(shop, sync, stored):
    shop.put(1, {"Mug": 3}, [("SUCCESS", ["1z 01"], {"Mug": 2})], displayFulfillmentStatus="PARTIALLY_FULFILLED")
    assert sync() == 1
    assert stored(orders.find, "1") == OrderRecord(
        "1", "partly_shipped", date(2026, 12, 19), "buyer1@example.com", "04101", "USD", Decimal("19.90"),
        [Line("Mug", 2, "1Z01"), Line("Mug", 1)], [Shipment("1Z01", "UPS")],
    )  # fmt: skip
    feed = stored(orders.feed, "shopify")
    assert feed.updated_at and not feed.problem


def test_only_changes_are_read_again_with_the_same_token(shop, sync):
    for number in range(40):
        shop.put(number, updatedAt=LONG_AGO)
    assert (sync(), sync()) == (40, 0)
    shop.put(7)
    assert (sync(), shop.grants) == (1, 1)


def test_a_failed_sync_resumes_and_skips_no_order_of_the_same_second(shop, sync, stored):
    for number in range(3 * PAGE):
        shop.put(number, updatedAt=LONG_AGO if number < PAGE + 5 else "2025-03-02T10:00:00Z")
    shop.script = [None, None, *[(503, "upstream words")] * 3]
    with pytest.raises(SyncFailed, match="HTTP 503"):
        sync()
    feed = stored(orders.feed, "shopify")
    assert (stored(orders.count), feed.updated_at) == (2 * PAGE, None)
    assert "HTTP 503" in feed.problem
    assert sync() == 2 * PAGE - 5
    assert (stored(orders.count), stored(orders.feed, "shopify").problem) == (3 * PAGE, None)


def test_another_shop_starts_from_the_beginning(sync, run, database):
    sync()
    with FakeShopify() as other:
        other.put(1, updatedAt=LONG_AGO)
        client = Shopify(other.url, CLIENT_ID, CLIENT_SECRET)
        assert run(client.sync(database)) == 1
        run(client.close())


def test_a_large_order_is_completed(shop, sync, stored):
    items = {f"Bead {n}": 1 for n in range(300)}
    small = [("SUCCESS", [f"1Z0{n}"], {f"Bead {n}": 1}) for n in range(4)]
    shop.put(1, items, [*small, ("SUCCESS", ["1Z99"], dict(list(items.items())[4:]))])
    shop.put(2, items, [("SUCCESS", ["1Z98"], items)])
    sync()
    assert [line.tracking_number for line in stored(orders.find, "1").lines] == [
        *["1Z00", "1Z01", "1Z02", "1Z03"],
        *["1Z99"] * 296,
    ]
    assert stored(orders.find, "2").lines == [Line(name, 1, "1Z98") for name in items]


@pytest.mark.parametrize("fulfillment", [("CANCELLED", ["1Z01"], {"Mug": 1}), ("SUCCESS", [None], {"Mug": 1})])
def test_a_withdrawn_parcel_goes(shop, sync, stored, fulfillment):
    shop.put(1, fulfillments=[("SUCCESS", ["1Z01"], {"Mug": 1})])
    sync()
    shop.put(1, fulfillments=[fulfillment], displayFulfillmentStatus="UNFULFILLED")
    sync()
    order = stored(orders.find, "1")
    assert (order.status, order.shipments, order.lines) == ("processing", [], [Line("Mug", 1)])


def test_items_are_not_guessed_into_one_of_a_fulfilments_parcels(shop, sync, stored):
    shop.put(1, {"Mug": 2}, [("SUCCESS", ["1Z01", "1Z02"], {"Mug": 2})])
    sync()
    order = stored(orders.find, "1")
    assert (order.lines, len(order.shipments)) == ([Line("Mug", 2)], 2)


@pytest.mark.parametrize(
    ("fields", "status", "names"),
    [
        ({"displayFulfillmentStatus": "ON_HOLD"}, "on_hold", ["Jug"]),
        ({"displayFulfillmentStatus": "NEWLY_INVENTED", "email": None, "shippingAddress": None}, "processing", ["Jug"]),
        ({"displayFinancialStatus": "REFUNDED"}, "refunded", ["Mug", "Jug"]),
        ({"displayFinancialStatus": "REFUNDED", "cancelledAt": LONG_AGO}, "cancelled", ["Mug", "Jug"]),
    ],
)
def test_statuses_and_removed_items(shop, sync, stored, fields, status, names):
    shop.put(1, {"Mug": 1, "Jug": 1}, **fields)["lineItems"][0]["currentQuantity"] = 0
    sync()
    order = stored(orders.find, "1")
    assert (order.status, [line.name for line in order.lines]) == (status, names)


def test_the_token_is_renewed_when_revoked_and_before_it_expires(shop, sync):
    sync()
    shop.tokens.clear()
    shop.token_seconds = 60
    sync()
    assert shop.grants > 1
    before = shop.grants
    sync()
    assert shop.grants == before + 1


@pytest.mark.parametrize(
    ("answer", "wait"), [((200, THROTTLED), 0.1), ((429, THROTTLED), 0.1), ((429, "Slow down"), 2), ((502, ""), True)]
)
def test_passing_trouble_is_waited_out(shop, sync, monkeypatch, answer, wait):
    waits, backoff = [], shopify_api._backoff
    monkeypatch.setattr(shopify_api, "_backoff", lambda error: waits.append(backoff(error)) or waits[-1])
    shop.put(1)
    shop.script = [answer, answer]
    assert (sync(), waits) == (1, [wait, wait])


def test_a_withheld_address_costs_only_the_postcode(shop, sync, stored):
    shop.put(1)
    shop.withheld = ["shippingAddress"]
    assert (sync(), stored(orders.find, "1").postcode) == (1, None)


def test_a_withheld_email_stops_the_sync_until_access_is_given(shop, sync, stored, client, run):
    shop.put(1)
    shop.withheld = ["email"]
    for attempt in (sync, lambda: run(client.probe())):
        with pytest.raises(SyncFailed, match="protected customer data"):
            attempt()
    assert stored(orders.count) == 0
    shop.withheld = []
    assert (sync(), shop.grants) == (1, 3)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((402, "upstream"), "frozen"),
        ((403, "upstream"), "read_orders"),
        ((404, "upstream"), "PARCELDESK_SHOPIFY_DOMAIN"),
        ((200, "<html>upstream"), "not what we expect"),
        ((200, {"errors": "upstream"}), "not what we expect"),
        ((200, {"errors": [{"message": "upstream"}]}), "not what we expect"),
        ((200, {"data": None}), "not what we expect"),
        ((200, {"data": {"orders": {"nodes": "upstream"}}}), "not what we expect"),
    ],
)
def test_failures_are_told_in_our_own_words(shop, sync, stored, answer, words):
    sync()
    shop.script = [answer]
    with pytest.raises(SyncFailed, match=words) as failure:
        sync()
    feed = stored(orders.feed, "shopify")
    assert feed.updated_at and feed.problem == str(failure.value) and "upstream" not in feed.problem


def test_wrong_credentials_are_named_and_not_shown(shop, run):
    client = Shopify(shop.url, CLIENT_ID, "wrong-secret")
    with pytest.raises(SyncFailed, match="_CLIENT_SECRET") as failure:
        run(client.probe())
    assert "wrong-secret" not in str(failure.value)
    run(client.close())


def test_silence_ends_at_the_deadline(run, database, monkeypatch):
    monkeypatch.setattr(shopify_api, "QUERY_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = Shopify(f"http://127.0.0.1:{silent.getsockname()[1]}", CLIENT_ID, CLIENT_SECRET)
        with pytest.raises(SyncFailed, match="did not answer"):
            run(client.sync(database))
        run(client.close())


@pytest.mark.parametrize(
    "typed",
    ["my-shop", " My-Shop.myshopify.com", "https://my-shop.myshopify.com/admin", "admin.shopify.com/store/my-shop/x"],
)
def test_domains_as_owners_type_them(typed):
    assert shopify_api.shop_url(typed) == "https://my-shop.myshopify.com"


@pytest.mark.parametrize("typed", ["www.example.com", "a.myshopify.com.example.com", "a.myshopify.com@example.com", ""])
def test_other_hosts_have_no_address(typed):
    assert shopify_api.shop_url(typed) is None
