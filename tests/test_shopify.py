"""The Shopify sync, against a fake shop over HTTP."""

import asyncio
import socket
from datetime import date, timedelta
from decimal import Decimal

import pytest

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.orders import source
from support_tools.orders import sync as syncing
from support_tools.orders.book import for_shopper, old_since
from support_tools.orders.shopify import Shopify, api
from support_tools.orders.shopify.source import PAGE
from support_tools.orders.source import SyncFailed
from support_tools.settings import Settings
from support_tools.store import orders
from tests.fakes.shopify import CLIENT_ID, CLIENT_SECRET, THROTTLED, FakeShopify

pytest_plugins = ["tests.order_fixtures"]

LONG_AGO = "2025-03-01T10:00:00Z"


@pytest.fixture
def shop():
    with FakeShopify() as fake:
        yield fake


@pytest.fixture
def client(shop, run):
    client = Shopify(shop.url, CLIENT_ID, CLIENT_SECRET)
    yield client
    run(client.close())


def test_an_order_arrives_whole_on_the_shops_own_day(shop, sync, stored):
    shop.put(1, {"Mug": 3}, [("SUCCESS", ["1z 01"], {"Mug": 2})], displayFulfillmentStatus="PARTIALLY_FULFILLED")
    assert sync() == 1
    assert stored(orders.find, "1") == OrderRecord(
        "1", "partly_shipped", date(2026, 12, 19), "buyer1@example.com", "04101", "USD", Decimal("19.90"),
        [Line("Mug", 2, "1Z01"), Line("Mug", 1)], [Shipment("1Z01", "UPS", None, "gid://shopify/Fulfillment/1-0")],
        confirmation="QX1ZP", source_id="gid://shopify/Order/1", admin_link=f"{shop.url}/admin/orders/1",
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
        assert run(syncing.sync(client, database)) == 1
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
        ({"displayFulfillmentStatus": "RESTOCKED"}, "processing", ["Jug"]),
        ({"displayFulfillmentStatus": "FULFILLMENT_NOT_REQUIRED"}, "nothing_to_ship", ["Jug"]),
        ({"displayFulfillmentStatus": "FULFILLED", "requiresShipping": False}, "nothing_to_ship", ["Jug"]),
        ({"displayFinancialStatus": "VOIDED"}, "on_hold", ["Jug"]),
        ({"displayFinancialStatus": "EXPIRED"}, "on_hold", ["Jug"]),
        ({"displayFinancialStatus": "REFUNDED"}, "refunded", ["Mug", "Jug"]),
        ({"displayFinancialStatus": "REFUNDED", "cancelledAt": LONG_AGO}, "cancelled", ["Mug", "Jug"]),
    ],
)
def test_statuses_and_removed_items(shop, sync, stored, fields, status, names):
    shop.put(1, {"Mug": 1, "Jug": 1}, **fields)["lineItems"][0]["currentQuantity"] = 0
    sync()
    order = stored(orders.find, "1")
    assert (order.status, [line.name for line in order.lines]) == (status, names)


@pytest.mark.parametrize(
    ("shown", "status"), [("READY_FOR_PICKUP", "ready_for_pickup"), ("PICKED_UP", "nothing_to_ship")]
)
def test_a_pickup_has_not_shipped(shop, sync, stored, shown, status):
    shop.put(1, fulfillments=[("SUCCESS", [], {"Mug": 1})])["fulfillments"][0]["displayStatus"] = shown
    sync()
    assert stored(orders.find, "1").status == status


def test_a_refund_is_told_as_issued_only_once_its_money_has_moved(shop, sync, stored):
    def transaction(kind, status, amount, day):
        money = {"presentmentMoney": {"amount": amount}}
        return {"kind": kind, "status": status, "createdAt": f"2026-12-{day}T18:00:00Z", "amountSet": money}

    tried = [transaction("SALE", "SUCCESS", "19.9", 20), transaction("REFUND", "FAILURE", "5.0", 21)]
    order = shop.put(1, createdAt=now().isoformat(), transactions=tried)
    sync()
    assert "didn't go through" in words.refund_news(for_shopper(stored(orders.find, "1")))
    order["transactions"].append(transaction("REFUND", "PENDING", "5.0", 22))
    sync()
    assert [refund.state for refund in stored(orders.find, "1").refunds] == ["pending"]
    order["transactions"][-1]["status"], order["updatedAt"] = "SUCCESS", LONG_AGO
    sync()
    news = words.refund_news(for_shopper(stored(orders.find, "1")))
    assert news == "A refund of $5.00 was issued on Tuesday, December 22."


def test_deleted_and_test_orders_go_and_hidden_old_ones_stay(shop, sync, stored, database):
    with database.writing() as db:
        orders.save(db, [OrderRecord("4", "shipped", now().date()), OrderRecord("5", "shipped", now().date())])
    for number, placed in enumerate((now(), now(), now() - timedelta(days=61)), 1):
        shop.put(number, createdAt=placed.isoformat())
    shop.put(4, test=True)
    sync()
    del shop.orders["gid://shopify/Order/2"], shop.orders["gid://shopify/Order/3"]
    sync()
    assert sorted(stored(orders.by_key, "12345")) == ["1", "3", "5"]


def test_the_shops_link_serves_for_a_carrier_that_we_do_not_know(shop, sync, stored):
    info = {"number": "ZX81", "company": "Pigeon Post", "url": "https://pigeon.example.com/ZX81"}
    shop.put(1, fulfillments=[("SUCCESS", [], {})])["fulfillments"][0]["trackingInfo"] = [info]
    sync()
    assert for_shopper(stored(orders.find, "1")).parcels[0].link == info["url"]


def test_odd_text_stops_nothing_and_a_blank_email_keeps_the_known_one(shop, sync, stored):
    shop.put(1)
    sync()
    shop.put(1, {"Mu\x00g": 1}, email=None, shippingAddress={"zip": "\ud800" + "9" * 9000})
    sync()
    order = stored(orders.find, "1")
    assert (order.email, order.lines) == ("buyer1@example.com", [Line("Mug", 1)])


def test_a_long_sync_keeps_its_lease_and_then_lets_go(client, run, database, monkeypatch):
    async def scene():
        started, renewed, finish = asyncio.Event(), asyncio.Event(), asyncio.Event()
        loop, extend = asyncio.get_running_loop(), syncing.leases.extend

        async def slowly(since):
            started.set()
            await finish.wait()
            yield source.Page()

        def renew(db, name, by):
            extend(db, name, by * 10_000)  # The first claim is over at once, and a renewal outlasts the test.
            loop.call_soon_threadsafe(renewed.set)

        monkeypatch.setattr(syncing, "LEASE", timedelta(milliseconds=20))
        monkeypatch.setattr(syncing.leases, "extend", renew)
        monkeypatch.setattr(client, "changes", slowly)
        first = asyncio.create_task(syncing.sync(client, database))
        await started.wait(), await renewed.wait(), await asyncio.sleep(0.05)
        with pytest.raises(SyncFailed, match="Another sync is running"):
            await syncing.sync(client, database)
        finish.set()
        return await first, await syncing.sync(client, database)

    assert run(scene()) == (0, 0)


@pytest.mark.parametrize("ever_worked", [True, False])
def test_a_problem_clears_once_shopify_is_unset(shop, sync, stored, run, database, ever_worked):
    async def start_without_it():
        async with syncing.connected(Settings(_env_file=None), database) as connected:
            assert connected is None

    if ever_worked:
        sync()
    shop.script = [(402, "")]
    with pytest.raises(SyncFailed):
        sync()
    run(start_without_it())
    feeds = stored(orders.feeds)
    assert [feed.problem for feed in feeds] == [None] * ever_worked and old_since(feeds) is None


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
    waits, backoff = [], source._backoff
    monkeypatch.setattr(source, "_backoff", lambda error: waits.append(backoff(error)) or waits[-1])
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
        ((430, "upstream"), "security has turned"),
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
    monkeypatch.setattr(source, "QUERY_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = Shopify(f"http://127.0.0.1:{silent.getsockname()[1]}", CLIENT_ID, CLIENT_SECRET)
        with pytest.raises(SyncFailed, match="did not answer"):
            run(syncing.sync(client, database))
        run(client.close())


@pytest.mark.parametrize(
    "typed",
    ["my-shop", " My-Shop.myshopify.com", "https://my-shop.myshopify.com/admin", "admin.shopify.com/store/my-shop/x"],
)
def test_domains_as_owners_type_them(typed):
    assert api.shop_url(typed) == "https://my-shop.myshopify.com"


@pytest.mark.parametrize("typed", ["www.example.com", "a.myshopify.com.example.com", "a.myshopify.com@example.com", ""])
def test_other_hosts_have_no_address(typed):
    assert api.shop_url(typed) is None


def test_such_a_domain_is_named_as_the_cause(run, database):
    client = Shopify("my shop!", CLIENT_ID, CLIENT_SECRET)
    with pytest.raises(SyncFailed, match="PARCELDESK_SHOPIFY_DOMAIN"):
        run(syncing.sync(client, database))
    run(client.close())
