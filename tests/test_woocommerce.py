"""The WooCommerce sync, against a fake shop over HTTP."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import pytest

from support_tools.domain.orders import Refund
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.orders import sync as syncing
from support_tools.orders import woocommerce
from support_tools.orders.source import SyncFailed
from support_tools.store import orders
from tests.fakes.woocommerce import KEY, SECRET, FakeWooCommerce, meta_data
from tests.product import Product

pytest_plugins = ["tests.order_fixtures"]

LONG_AGO = datetime(2025, 3, 1, 20, tzinfo=UTC)
PLUGIN = "_wc_shipment_tracking_items"


@pytest.fixture
def location(tmp_path):
    """The loop is shared with Shopify, whose tests run on both databases."""
    return tmp_path


@pytest.fixture
def shop(monkeypatch):
    monkeypatch.setattr(woocommerce, "PAGE", 5)
    with FakeWooCommerce() as fake:
        yield fake


@pytest.fixture
def client(shop, run):
    client = woocommerce.WooCommerce(shop.url + "/", KEY, SECRET)
    yield client
    run(client.close())


def test_an_order_arrives_whole_on_the_shops_own_day(shop, sync, stored):
    items = [
        {"tracking_number": "1z 01", "tracking_provider": "ups", "custom_tracking_provider": ""},
        {
            "tracking_number": "ZX81",
            "custom_tracking_provider": "Pigeon",
            "custom_tracking_link": "https://p.example/1",
        },
    ]
    shop.put(1, LONG_AGO, {PLUGIN: items}, status="completed", refunds=[{"id": 5, "total": "-4.00"}])
    assert sync() == 1
    assert stored(orders.find, "1") == OrderRecord(
        "1", "shipped", date(2025, 3, 2), "buyer1@example.com", "01067", "EUR", Decimal("19.90"),
        [Line("Salt & pepper", 3)], [Shipment("1Z01", "ups"), Shipment("ZX81", "Pigeon", "https://p.example/1")],
        (Refund(amount=Decimal(4)),), None, "1001", f"{shop.url}/wp-admin/post.php?post=1001&action=edit",
    )  # fmt: skip
    assert stored(orders.feed, "woocommerce").updated_at


def test_cores_own_tracking_says_what_is_in_the_parcel(shop, sync, stored):
    def fulfillment(number, is_fulfilled):
        meta = {"_tracking_number": number, "_shipment_provider": "dhl", "_items": [{"item_id": 1, "qty": 2}]}
        return {"is_fulfilled": is_fulfilled, "date_deleted": None, "meta_data": meta_data(meta)}

    shop.put(1, LONG_AGO, {"_fulfillment_status": "partially_fulfilled"})
    shop.put(2, LONG_AGO)
    shop.fulfillments = {1001: [fulfillment("JD01", True), fulfillment("JD02", False)]}
    sync()
    order = stored(orders.find, "1")
    assert (order.status, order.shipments) == ("partly_shipped", [Shipment("JD01", "dhl")])
    assert order.lines == [Line("Salt & pepper", 2, "JD01"), Line("Salt & pepper", 1)]
    assert "orders/1002/fulfillments" not in shop.asked


def test_a_shop_without_that_feature_is_asked_once(shop, sync):
    for number in range(3):
        shop.put(number)
    assert sync() == 3
    assert sum(path.endswith("fulfillments") for path in shop.asked) == 1


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"status": "pending"}, "on_hold"),
        ({"status": "failed"}, "on_hold"),
        ({"status": "partial-shipped"}, "partly_shipped"),
        ({"status": "delivered"}, "shipped"),
        ({"status": "refunded"}, "refunded"),
        ({"status": "completed", "shipping_lines": [{"method_id": "local_pickup"}]}, "nothing_to_ship"),
        (
            {"status": "completed", "shipping_lines": [], "shipping": {"address_1": "", "postcode": ""}},
            "nothing_to_ship",
        ),
        ({"status": "completed", "shipping_lines": []}, "shipped"),
    ],
)
def test_statuses(shop, sync, stored, fields, status):
    shop.put(1, **fields)
    sync()
    assert stored(orders.find, "1").status == status


def test_the_owner_explains_a_status_of_their_own(shop, sync, stored, client, database):
    shop.put(1, LONG_AGO, status="on-the-van")
    sync()
    assert stored(syncing.own_statuses).unexplained == ["on-the-van"]
    with database.writing() as db:
        syncing.explain(db, client, {"On the van": "shipped"})
    sync()
    assert (stored(orders.find, "1").status, stored(syncing.own_statuses).unexplained) == ("shipped", [])


def test_only_changes_are_read_again(shop, sync):
    for number in range(12):
        shop.put(number, LONG_AGO + timedelta(seconds=number // 2))
    assert (sync(), sync()) == (12, 0)
    shop.put(7)
    assert sync() == 1


@pytest.mark.parametrize("seconds_apart", [0, 1])
@pytest.mark.parametrize("requests_before", [2, 3, 4])
def test_no_order_is_skipped_when_pages_shift(shop, sync, stored, seconds_apart, requests_before):
    for number in range(17):
        shop.put(number, LONG_AGO + timedelta(seconds=number * seconds_apart))
    shop.script = [*[None] * requests_before, lambda: [shop.put(0, status="cancelled"), shop.orders.pop(1001)]]
    sync()
    assert (stored(orders.count), stored(orders.find, "0").status) == (17, "cancelled")


def test_a_failed_sync_resumes(shop, sync, stored):
    for number in range(17):
        shop.put(number, LONG_AGO + timedelta(minutes=number))
    shop.script = [None] * 4 + [(503, "upstream")] * 3
    with pytest.raises(SyncFailed, match="HTTP 503"):
        sync()
    assert (stored(orders.count), stored(orders.feed, "woocommerce").updated_at) == (13, None)
    assert (sync(), stored(orders.count), stored(orders.feed, "woocommerce").problem) == (9, 17, None)


def test_trashed_and_deleted_orders_go_and_a_renumbered_one_is_not_doubled(shop, sync, stored):
    shop.put(1, LONG_AGO), shop.put(2), shop.put(3), shop.put(4, status="checkout-draft")
    sync()
    shop.put(1, status="trash"), shop.orders.pop(1002)
    shop.put(3)["number"] = "W-3"
    sync()
    assert stored(orders.count) == 1 and stored(orders.find, "W-3")


def test_an_order_that_takes_over_a_number_does_not_take_over_its_email(shop, sync, stored):
    shop.put(1)
    sync()
    shop.orders.pop(1001)
    shop.put(2, billing={})["number"] = "1"
    sync()
    assert (stored(orders.find, "1").source_id, stored(orders.find, "1").email) == ("1002", None)


def test_a_tracking_number_that_did_not_mark_its_order_as_changed_is_found(shop, sync, stored):
    order = shop.put(1, datetime.now(UTC) - timedelta(days=2))
    sync()
    order["meta_data"] = meta_data({PLUGIN: {"1": {"tracking_number": "1Z01", "tracking_provider": "ups"}}})
    sync()
    assert stored(orders.find, "1").current_status == "shipped"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((200, "<html>upstream"), "not WooCommerce's API"),
        ((404, "<html>upstream"), "permalinks"),
        ((301, ""), "no redirect"),
        ((403, "upstream"), "firewall"),
        ((429, "upstream"), "limiting"),
        ((200, '[{"id": "upstream"}]'), "not what we expect"),
    ],
)
def test_failures_are_told_in_our_own_words(shop, sync, stored, answer, words):
    shop.script = [answer] * 3
    with pytest.raises(SyncFailed, match=words):
        sync()
    assert "upstream" not in stored(orders.feed, "woocommerce").problem


def test_the_key_never_travels_unprotected(shop, run):
    client = woocommerce.WooCommerce(shop.url.replace("127.0.0.1", "127.1"), KEY, SECRET)  # Our fake by another name.
    with pytest.raises(SyncFailed, match="must begin with https"):
        run(client.probe())
    assert not shop.asked
    run(client.close())


def test_the_commands_sync_and_report_on_it(shop, tmp_path):
    names = {"URL": shop.url, "KEY": KEY, "SECRET": "wrong"}
    product = Product(tmp_path, **{f"PARCELDESK_WOOCOMMERCE_{name}": value for name, value in names.items()})
    assert "refused the key" in product.run("doctor", check=False).stdout
    product.environment["PARCELDESK_WOOCOMMERCE_SECRET"] = SECRET
    shop.put(1, status="on-the-van")
    assert "--status on-the-van=OURS" in product.run("sync").stdout
    assert "OURS" not in product.run("sync", "--status", "on-the-van=shipped").stdout
    assert "orders can be read" in product.run("doctor", check=False).stdout
