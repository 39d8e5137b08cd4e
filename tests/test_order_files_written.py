"""What an import does to the orders that we already have."""

import io
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support_tools.domain.records import Line, Shipment
from support_tools.orders.files import importing
from support_tools.orders.files.changes import Changes
from support_tools.orders.files.questions import Answers, Choices
from support_tools.store import orders
from tests.order_files import read
from tests.product import Product

pytest_plugins = ["tests.order_fixtures"]

SHIPMENTS = "order_number,tracking_number,carrier\n"


def order_file(*rows):
    """Each row is: number, status, item, quantity, tracking number."""
    header = "email,placed_at,currency,total,postcode,carrier,order_number,status,item,quantity,tracking_number\n"
    return header + "".join(f"a@example.com,2026-12-14,USD,5,04101,UPS,{row}\n" for row in rows)


@pytest.fixture
def importer(database, location):
    with importing.Importer(database.path or location) as importer:
        yield importer


@pytest.fixture
def load(importer):
    """Every import also checks that its preview told the truth."""

    def load(text, answers=None, progress=lambda share: None, **choices):
        file = importer.read("a.csv", io.BytesIO(text.encode()), answers)
        preview = importer.compare(file, Choices(**choices))
        done = importer.write(file, Choices(**choices), progress)
        assert (preview.headline, preview.warnings) == (done.headline, done.warnings)
        return done

    return load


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
    assert (order.current_status, order.lines, order.shipments) == (
        "shipped",
        [Line("Mug", 1)],
        [Shipment("1Z01", "UPS")],
    )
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

    monkeypatch.setattr(importing, "BATCH", 2)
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


def test_the_same_file_again_changes_nothing(load):
    text = order_file("1,shipped,Mug,1.5,1Z02", "1,shipped,Jug,1,1Z01", "1,shipped,Pot,1,")
    load(text)
    assert load(text).headline == "a.csv: 0 orders added, 0 updated, 1 unchanged, 2 shipments."


def test_an_old_export_sets_nothing_back_unless_the_owner_says_so(load, stored):
    old = order_file("1,processing,Mug,1,", "2,shipped,Mug,1,1Z01", "3,on hold,Mug,1,")
    load(order_file("1,cancelled,Mug,1,", "2,shipped,Mug,1,1Z01", "2,shipped,Jug,1,1Z02", "3,processing,Mug,1,"))
    done = load(old)
    assert done.behind == ["1", "2"] and "behind our records for 2 orders (1, 2)" in str(done)
    assert ("3", "Status", "processing", "on hold") in done.differences
    assert (stored(orders.find, "1").status, len(stored(orders.find, "2").shipments)) == ("cancelled", 2)
    load(old, backwards=True)
    assert (stored(orders.find, "1").status, len(stored(orders.find, "2").shipments)) == ("processing", 1)


def test_an_order_that_is_behind_in_the_file_keeps_all_that_we_have(load, stored):
    load(order_file("1,shipped,Mug,1,1Z02", "2,shipped,Mug,1,1Z03", "2,shipped,Jug,1,1Z04"))
    before = stored(orders.by_key, ["1", "2"])
    old = order_file("1,processing,Pot,1,1Z01", "2,shipped,Mug,1,1Z03").replace("a@example", "wrong@example")
    assert load(old).behind == ["1", "2"] and stored(orders.by_key, ["1", "2"]) == before


def test_every_changed_email_and_list_of_items_is_counted_in_the_preview(load):
    rows = [f"{number},processing,Mug,1," for number in range(20)]
    load(order_file(*rows))
    first = order_file(*(row.replace("processing", "shipped") for row in rows[:18]), "19,shipped,Jug,1,")
    email, items = load(first + "b@example.com,2026-12-14,USD,5,04101,UPS,18,shipped,Mug,1,").warnings
    assert "email of 1 order (18)" in email and "items of 1 order (19)" in items


def test_an_order_file_keeps_what_it_does_not_say_of_a_parcel(load, stored, database):
    load(order_file("1,shipped,Mug,1,1Z01"))
    synced = Shipment("1Z01", "UPS", "https://example.com/1Z01", "gid://shopify/Fulfillment/1")
    with database.writing() as db:
        orders.save(db, [replace(orders.find(db, "1"), shipments=[synced])])
    assert load(order_file("1,shipped,Mug,1,1Z01").replace("UPS", "")).unchanged == 1
    assert stored(orders.find, "1").shipments == [synced]


def test_a_blank_email_keeps_the_known_one(load, stored):
    load(order_file("1,shipped,Mug,1,"))
    load(order_file("1,shipped,Mug,2,").replace("a@example.com", ""))
    assert stored(orders.find, "1").email == "a@example.com" and not stored(orders.of_postcode, "04101")


@pytest.mark.parametrize(("answer", "numbers"), [("add", ["1Z01", "1Z02"]), ("replace", ["1Z02"])])
def test_another_tracking_number_is_asked_about(importer, load, stored, answer, numbers):
    load(order_file("1,shipped,Mug,1,1Z01", "2,partly shipped,Mug,1,1Z03"))
    text = SHIPMENTS + "1,1Z02,UPS\n2,1Z04,UPS"
    preview = importer.compare(importer.read("a.csv", io.BytesIO(text.encode())), Choices())
    assert "1 order (1)" in preview.question.text
    load(text, parcels=answer)
    assert [each.tracking_number for each in stored(orders.find, "1").shipments] == numbers
    assert len(stored(orders.find, "2").shipments) == 2


def test_a_cancelled_label_goes_and_the_order_has_not_shipped(load, stored):
    load(order_file("1,processing,Mug,1,"))
    load(SHIPMENTS + "1,1Z01,UPS")
    assert load("Order,Tracking,Status\n1,1Z01,Voided").removed_parcels == 1
    order = stored(orders.find, "1")
    assert (order.current_status, order.shipments) == ("processing", [])


def test_answers_are_remembered_for_their_header_and_yield_to_the_file(load, stored):
    header = "Ticket,Email,Date,Status,Item\n"
    answers = Answers(columns={"order_number": "Ticket"}, statuses={"Gone": "shipped"}, dates="day-first")
    load(header + "1,a@example.com,03/11/2026,Gone,Mug", answers)
    assert "earlier file" in str(load(header.upper() + "2,a@example.com,04/11/2026,gone,Mug"))
    load(header + "3,a@example.com,11/05/2026,Gone,Mug\n4,a@example.com,11/25/2026,Gone,Mug")
    found = stored(orders.of_customer, "a@example.com")
    assert [(order.status, f"{order.placed_on:%m-%d}") for order in found] == [
        ("shipped", day) for day in ("11-25", "11-05", "11-04", "11-03")
    ]


def test_the_command_asks_by_naming_its_flags(tmp_path):
    product = Product(tmp_path)
    (tmp_path / "own.csv").write_text("Ticket,Email,Date,Status,Item\n1,a@example.com,2026-11-03,Step 2,Mug")
    (tmp_path / "parcels.csv").write_text(SHIPMENTS + "1,1Z01,UPS")
    assert "Import the orders first" in product.run("import", "parcels.csv", check=False).stderr
    column = ["--column", "order_number=Ticket"]
    assert "--status 'Step 2=OURS'" in product.run("import", "own.csv", *column, check=False).stderr
    answers = [*column, "--status", "Step 2=processing"]
    assert "would add 1 order" in product.run("import", "own.csv", *answers, "--dry-run").stdout
    assert not (tmp_path / "data").exists()
    product.run("import", "own.csv", *answers)
    assert "1 updated, 1 shipment" in product.run("import", "parcels.csv", "own.csv").stdout


def test_each_file_of_a_command_is_compared_with_what_the_earlier_ones_bring(tmp_path):
    product = Product(tmp_path)
    (tmp_path / "orders.csv").write_text(order_file("1,shipped,Mug,1,1Z01"))
    (tmp_path / "parcels.csv").write_text(SHIPMENTS + "1,1Z02,UPS")
    assert "--parcels add" in product.run("import", "orders.csv", "parcels.csv", check=False).stderr
    assert "unknown order" not in product.run("import", "orders.csv", "parcels.csv", "--dry-run").stdout
    assert not (tmp_path / "data").exists()


STAGES = ["processing", "partly_shipped", "shipped", "cancelled"]
ROWS = st.lists(
    st.tuples(st.sampled_from(["Mug", "Jug"]), st.sampled_from(["", "1Z01", "1Z02"])), min_size=1, max_size=3
)


@settings(max_examples=100)
@given(st.lists(st.tuples(st.sampled_from(STAGES), ROWS), min_size=2, max_size=4))
def test_in_any_order_files_never_go_back_and_a_repeat_changes_nothing(exports):
    known = {}
    for status, rows in exports:
        file = read(order_file(*(f"1,{status},{item},1,{parcel}" for item, parcel in rows)))
        before, changes = known.get("1"), Changes("", [])
        for order in changes.apply(file, ["1"], known):
            known["1"] = order
        assert not list(Changes("", []).apply(file, ["1"], known))
        if changes.behind and STAGES.index(status) <= STAGES.index(before.status):
            assert known["1"] == before
        else:
            assert sorted(line.name for line in known["1"].lines) == sorted(item for item, _ in rows)
    assert known["1"].status == max((status for status, _ in exports), key=STAGES.index)
