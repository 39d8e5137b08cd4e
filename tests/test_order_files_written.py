"""What an import does to the orders that we already have."""

import io
from zoneinfo import ZoneInfo

import pytest

from support_tools.domain.records import Line, Shipment
from support_tools.orders import files
from support_tools.store import orders

SHIPMENTS = "order_number,tracking_number,carrier\n"


def order_file(*rows):
    """Each row is: number, status, item, quantity, tracking number."""
    header = "email,placed_at,currency,total,postcode,carrier,order_number,status,item,quantity,tracking_number\n"
    return header + "".join(f"a@example.com,2026-12-14,USD,5,04101,UPS,{row}\n" for row in rows)


@pytest.fixture
def load(database):
    def load(text, **options):
        return files.write(database, files.read("a.csv", io.BytesIO(text.encode()), zone=ZoneInfo("UTC")), **options)

    return load


@pytest.fixture
def stored(database):
    def look(query, *args):
        with database.reading() as db:
            return query(db, *args)

    return look


def test_importing_again_updates_and_never_doubles(load, stored):
    first = load(order_file("1,shipped,Mug,1,1Z01"))
    assert str(first) == "a.csv: 1 order added, 0 updated, 1 shipment."
    second = load(order_file("#1,shipped,Mug,2,1Z02", "2,processing,Jug,1,"))
    assert (second.added, second.updated) == (1, 1)
    order = stored(orders.find, "1")
    assert (order.lines, order.shipments) == ([Line("Mug", 2, "1Z02")], [Shipment("1Z02", "UPS")])


def test_a_file_without_tracking_keeps_parcels_and_what_is_in_them(load, stored):
    load(order_file("1,shipped,Mug,1,1Z01", "1,shipped,Mug,1,1Z02", "1,shipped,Jug,1,1Z02"))
    load(order_file("1,shipped,Mug,2,", "1,shipped,Jug,3,"))
    order = stored(orders.find, "1")
    assert order.lines == [Line("Mug", 1, "1Z01"), Line("Mug", 1, "1Z02"), Line("Jug", 3)]
    assert len(order.shipments) == 2


def test_a_shipment_ships_the_order_and_the_older_file_does_not_undo_that(load, stored):
    older = order_file("1,processing,Mug,1,", "2,cancelled,Mug,1,")
    load(older)
    summary = load(SHIPMENTS + "#1,1Z01,UPS\n2,1Z02,UPS\n3,1Z03,UPS")
    assert (summary.shipments, summary.unknown) == (2, ["3"])
    assert "1 unknown order (3)" in str(summary)
    load(SHIPMENTS + "1,1Z01,")
    load(older)
    order = stored(orders.find, "1")
    assert (order.status, order.lines, order.shipments) == ("shipped", [Line("Mug", 1)], [Shipment("1Z01", "UPS")])
    assert stored(orders.find, "2").status == "cancelled"
    load(order_file("1,refunded,Mug,1,"))
    assert stored(orders.find, "1").status == "refunded"


def test_shipments_do_not_make_the_orders_fresh(load, stored):
    load(order_file("1,processing,Mug,1,"))
    before = stored(orders.feed, "file")
    load(SHIPMENTS + "1,1Z01,UPS")
    assert before.updated_at and stored(orders.feed, "file") == before


def test_an_interrupted_import_says_so_until_it_is_run_again(load, stored, monkeypatch):
    def interrupt(share):
        raise KeyboardInterrupt

    monkeypatch.setattr(files, "BATCH", 2)
    text = order_file(*(f"{number},shipped,Mug,1," for number in range(3)))
    with pytest.raises(KeyboardInterrupt):
        load(text, progress=interrupt)
    load(SHIPMENTS + "1,1Z01,UPS")
    feed = stored(orders.feed, "file")
    assert (stored(orders.count), feed.updated_at) == (2, None)
    assert "interrupted" in feed.problem

    shares = []
    assert "interrupted" in str(load(text, progress=shares.append))
    feed = stored(orders.feed, "file")
    assert (stored(orders.count), feed.problem, shares[-1]) == (3, None, 1)
    assert feed.updated_at
