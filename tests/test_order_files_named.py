"""Any table of orders: what is recognised by name, and what the owner is asked."""

from datetime import date
from decimal import Decimal
from typing import get_args

import pytest

from support_tools.domain.orders import OrderStatus, Refund
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.orders.files.questions import FIELDS
from support_tools.orders.names import NAMES, name_key
from tests.order_files import SAMPLE, as_csv, order, orders_in, questions, read, refusal, table

KITE = OrderRecord("7", "shipped", date(2026, 11, 25), "mo@example.com", lines=[Line("Kite", 2)])
OWN_NAMES = "Ticket,Buyer,Taken,Step,Thing,How many\n7,mo@example.com,2026-11-25,Gone,Kite,2"
OWN_COLUMNS = {
    "order_number": "ticket", "email": "Buyer", "placed_at": "Taken", "status": "Step", "item": "Thing",
    "quantity": "How many",
}  # fmt: skip


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Order No.,E-mail address,Purchase date,Order status,Product name,QTY", "Dispatched"),
        ("orderNumber,customerEmail,createdAt,fulfillmentStatus,itemName,quantity", "FULFILLED"),
        ("Nº de pedido,Correo electrónico,Fecha del pedido,Estado,Artículo,Cantidad", "Enviado"),
        ("N° commande,Courriel,Date de la commande,État,Désignation,Qté", "Expédiée"),
        ("Auftrags-Nr.,E-Mail-Adresse,Datum,Bestellstatus,Bezeichnung,Anzahl", "verschickt"),
    ],
)
def test_usual_names_need_no_answer(header, status):
    assert orders_in(f"{header}\n7,mo@example.com,25/11/2026,{status},Kite,2") == [KITE]


def test_no_name_has_two_meanings():
    assert (set(NAMES["columns"]), set(NAMES["statuses"])) == (set(FIELDS), set(get_args(OrderStatus)))
    for section in ("columns", "statuses", "marks"):
        meanings = {}
        for meaning, languages in NAMES[section].items():
            assert list(languages) == ["en", "es", "fr", "de"]
            for name in ",".join(languages.values()).split(","):
                assert name_key(name) and meanings.setdefault(name_key(name), meaning) == meaning, name


def test_the_surest_name_wins_and_lookalikes_are_left_alone():
    text = (
        "Order ID,Name,Date,Item #,Order #,Order date,Email,Status,Product,Qty\n"
        "991,Mo,2026-12-01,K-1,7,2026-11-25,mo@example.com,shipped,Kite,2"
    )
    assert orders_in(text) == [KITE]
    assert "Columns that were not read: Order ID, Name, Date, Item #." in read(text).notes


def test_unknown_columns_and_then_statuses_are_asked_about():
    asked = questions("My orders\n\n" + OWN_NAMES)
    assert asked == [("column", field) for field in ("order_number", "email", "placed_at", "status", "item")]
    assert questions(OWN_NAMES + "\n8,a@example.com,2026-11-25,GONE,Kite,1", columns=OWN_COLUMNS) == [
        ("status", "Gone")
    ]
    assert orders_in(OWN_NAMES.replace(",", ";"), columns=OWN_COLUMNS, statuses={"gone": "shipped"}) == [KITE]
    assert "no column Nope" in refusal(OWN_NAMES, columns=OWN_COLUMNS | {"item": "Nope"})


def test_an_order_file_that_lacks_a_column_does_not_pass_for_shipments():
    assert questions(SAMPLE.replace("placed_at", "when")) == [("column", "placed_at")]
    either = "Order,Email,Date,Status,Tracking\n7,mo@example.com,2026-11-25,delivered,1Z01"
    assert questions(either) == [("holds", "")]
    assert read(either, holds="shipments").shipments == {"7": [Shipment("1Z01")]}
    assert orders_in(either, holds="orders")[0].shipments == [Shipment("1Z01")]


def test_without_a_status_column_the_shipping_date_tells():
    text = "Order,Email,Date,Item,Date shipped\n7,a@example.com,2026-11-25,Kite,2026-11-26\n"
    text += "8,a@example.com,2026-11-25,Kite,"
    assert questions(text) == [("column", "status")]
    file = read(text, columns={"status": ""})
    assert [(each.status, each.lines) for each in file.orders.values()] == [
        ("shipped", [Line("Kite", 1)]),
        ("processing", [Line("Kite", 1)]),
    ]
    assert "each item counts once" in file.notes[0]


def test_orders_that_nobody_could_open_are_refused():
    assert "no shopper could open" in refusal("Order,Date,Status,Item\n7,2026-11-25,shipped,Kite")


def test_empty_and_wordless_statuses_are_told_apart():
    text = as_csv(table({"status": ""}, {"status": "✓"}, {"status": "✗"}))
    assert questions(text) == [("status", ""), ("status", "✓"), ("status", "✗")]
    found = orders_in(text, statuses={"": "processing", "✓": "shipped", "✗": "cancelled"})
    assert [each.status for each in found] == ["processing", "shipped", "cancelled"]
    assert "right column" in refusal(as_csv(table(*({"status": f"Mo {n}"} for n in range(40)))))


def test_open_dates_are_one_question():
    assert questions(as_csv(table(*[{"placed_at": "03/12/2026"}] * 200))) == [("dates", "")]


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ({"status": "completed", "Shipping status": "not shipped"}, "processing"),
        ({"status": "cancelled", "Shipping status": "not shipped"}, "cancelled"),
        ({"status": "on hold", "Shipping status": "unfulfilled"}, "on_hold"),
        ({"status": "open", "Payment status": "voided"}, "on_hold"),
        ({"status": "completed", "Shipped": "no"}, "processing"),
        ({"status": "paid", "Versendet?": "ja"}, "shipped"),
        ({"status": "refunded", "Shipped": "no"}, "refunded"),
        ({"status": "open", "Cancelled?": "Yes"}, "cancelled"),
        ({"status": "open", "Cancelled?": "No"}, "processing"),
    ],
)
def test_several_columns_make_one_status(cells, status):
    assert order(**cells).status == status


@pytest.mark.parametrize(
    "refund", [{"quantity": "-1"}, {"total": "'-4.00"}, {"total": "($4.00)"}, {"total": "€ −4,00"}]
)
def test_a_refund_row_is_left_out_and_said_to_be(refund):
    file = read(as_csv(table({}, {"order_number": "1", "status": "refunded"} | refund)))
    assert [(each.status, each.lines) for each in file.orders.values()] == [("shipped", [Line("Mug", 1)])]
    assert "taken for refunds, and left out (row 3)" in file.notes[0]


def test_a_refunded_amount():
    assert order(**{"Amount Refunded": "-2,50"}).refunds == (Refund(amount=Decimal("2.50")),)
    assert order(**{"Amount Refunded": "0.00"}).refunds == ()


@pytest.mark.parametrize(("text", "units"), [("1.5", 1.5), ("0,25", 0.25), ("2.0", 2), ("", 1)])
def test_quantities(text, units):
    assert order(quantity=text).lines == [Line("Mug", units)]


@pytest.mark.parametrize(
    ("link", "number", "carrier"),
    [
        ("https://www.fedex.com/fedextrack/?trknbr=794658201374&locale=en_US", "794658201374", "FedEx"),
        ("https://www.royalmail.com/track-your-item#/tracking-results/AB123456785GB", "AB123456785GB", "Royal Mail"),
        ("https://parcels.example.com/t/jd0123456789", "JD0123456789", None),
    ],
)
def test_a_tracking_link_gives_its_number(link, number, carrier):
    assert order(tracking_number=link).shipments == [Shipment(number, carrier, link)]


@pytest.mark.parametrize("link", ["https://example.com/x7Kp", "https://example.com/?a=1234567890&b=2345678901"])
def test_a_link_without_one_clear_number_is_left_out_and_said_to_be(link):
    file = read(as_csv(table({"tracking_number": link})))
    assert not file.orders["1"].shipments and "shows no tracking number" in file.notes[0]


def test_only_a_web_address_is_kept_as_a_link():
    assert order(tracking_number="1Z01", tracking_url="javascript:alert(1)").shipments == [Shipment("1Z01")]


def test_a_carrier_before_the_number():
    assert order(tracking_number="Royal Mail AB 1234 5678 5GB").shipments == [Shipment("AB123456785GB", "Royal Mail")]


def test_a_country_by_name_restores_a_postcodes_zero():
    assert order(email="", postcode="1067", Land="Deutschland").postcode == "01067"
