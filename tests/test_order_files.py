"""Reading order files: layouts, spellings, and what can't be trusted."""

import csv
import io
import zipfile
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.orders.files import sheets
from support_tools.orders.files.questions import BadFile
from tests.order_files import (
    HEADER,
    SAMPLE,
    TABLE,
    as_csv,
    as_xlsx,
    order,
    orders_in,
    questions,
    read,
    refusal,
    swelling_workbook,
    table,
)  # fmt: skip

fuzz = settings(max_examples=150)


def test_the_sample():
    file = read(SAMPLE)
    assert (list(file.orders), file.notes) == (["5101", "5102", "5103", "5104"], [])
    assert file.orders["5102"] == OrderRecord(
        "5102", "partly_shipped", date(2026, 12, 18), "tomas@example.com", "10027", "USD", Decimal("1249.00"),
        [Line("Oak dining table", 1, "794658201374"), Line('Bench, 48"', 2)], [Shipment("794658201374", "FedEx")],
    )  # fmt: skip


def test_shopify_export():
    first, second, third = orders_in(
        "Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,Lineitem name,"
        "Billing Zip,Shipping Zip,Shipping Country,Notes,Cancelled at\n"
        '#71,Mo@Example.com,paid,partial,USD,30.00,2026-11-05 23:10:00 -0800,1,Kite,11111,\'04101,US,"a\nb",\n'
        "#71,Mo@Example.com,,,,,2026-11-05 23:10:00 -0800,2,String,,,,,\n"
        "#72,,refunded,unfulfilled,USD,9.00,2026-11-06 08:00:00 -0800,1,Kite,,4101,US,,2026-11-07 08:00:00 -0800\n"
        "#73,,refunded,fulfilled,USD,9.00,2026-11-06 08:00:00 -0800,1,Kite,,-,,,\n"
    )
    assert first == OrderRecord(
        "71", "partly_shipped", date(2026, 11, 5), "mo@example.com", "04101", "USD", Decimal(30),
        [Line("Kite", 1), Line("String", 2)],
    )  # fmt: skip
    assert (second.status, second.postcode, third.status) == ("cancelled", "04101", "refunded")


def test_webtoffee_export_is_day_first_and_has_its_items_in_cells():
    text = (
        "order_id,order_number,order_date,status,customer_email,billing_email,line_item_2,line_item_1\n"
        "9,W-9,04-11-2026 09:00:00,wc-completed,,g@example.com,name:Rope|quantity:1,name:Tent | 2P|sku:T|quantity:2\n"
    )
    (found,) = orders_in(text)
    assert (found.number, found.status, found.email) == ("W-9", "shipped", "g@example.com")
    assert (found.placed_on, found.lines) == (date(2026, 11, 4), [Line("Tent | 2P", 2), Line("Rope", 1)])
    assert questions(text.replace("04-11-2026", "4/11/2026")) == [("dates", "")]
    assert orders_in(text.replace("completed", "pending"))[0].status == "on_hold"


def test_advanced_order_export():
    file = read(
        "Order Number,Order Status,Order Date,Email (Billing),Order Total Amount,Item Name,Quantity (- Refund)\n"
        "8,On hold,2026-11-04 09:00,g@example.com,12,Rope,1\n8,On hold,2026-11-04 09:00,g@example.com,12,Peg,0\n"
    )
    assert (file.orders["8"].status, file.orders["8"].lines) == ("on_hold", [Line("Rope", 1)])
    assert file.notes == ["No column was found for: currency, postcode, tracking number."]


@pytest.mark.parametrize(
    "text",
    [
        "Order - Number,Shipment - Tracking Number,Carrier - Name\n#71,1Z01,UPS\n71,1Z02,UPS\n71,1Z02,UPS",
        "Order,Tracking,Carrier\n71,1Z01,UPS\n71,1Z02,UPS",
        "order_id,tracking_number,carrier,Voided\n71,1Z01,UPS,no\n71,1Z02,UPS,\n71,1Z03,UPS,yes",
        "Bestell-Nr.;Sendungsnummer;Status\n71;UPS 1Z01;unterwegs\n71;UPS: 1Z02;\n71;1Z03;storniert",
        "order_id,tracking_provider,tracking_number\n71,UPS,1z01; 1z02",
        "order_number,carrier,tracking_number\n71,UPS,1Z01\n72,,n/a\n71,UPS,1Z02",
        "Name,Email,Created At,Cancelled At,Currency,Shipping: Zip,Fulfillment: Status,Fulfillment: Tracking Company,"
        'Fulfillment: Tracking Number\n#71,,,,,,success,UPS,"1Z01, 1Z02"\n#71,,,,,,cancelled,UPS,1Z03\n#72',
    ],
)
def test_shipment_files(text):
    assert read(text).shipments == {"71": [Shipment("1Z01", "UPS"), Shipment("1Z02", "UPS")]}


@pytest.mark.parametrize(
    "text",
    [
        *["2026-12-03", "2026/12/3", "20261203", "3 Dec 2026", "December 3rd, 2026 11:59 pm", "03-Dec-26"],
        *["3 décembre 2026", "3. Dez. 2026", "3 de diciembre de 2026", "3 déc. 2026 10:15"],
        *["2026-12-03 23:59:59 -0800", "2026-12-03T00:10:00+05:30", "Thu Dec 3 23:00:00 PST 2026"],
        *["2026-12-04T03:00:00.123Z", "2026-12-04 03:00 UTC", "2026-12-04T06:59:00+00:00", "2026-12-03 3:00 PM GMT"],
    ],
)
def test_dates(text):
    assert order(placed_at=text).placed_on == date(2026, 12, 3)


def test_day_or_month_first_comes_from_the_file_or_the_owner():
    def first_day(*texts, **options):
        return orders_in(as_csv(table(*({"placed_at": text} for text in texts))), **options)[0].placed_on

    assert first_day("03/12/2026", "23/12/2026") == first_day("3.12.26", dates="day-first") == date(2026, 12, 3)
    assert first_day("3/12/26 9:00", "12/23/26") == first_day("03/12/2026", dates="month-first") == date(2026, 3, 12)
    assert first_day("05/05/2026") == date(2026, 5, 5)
    with pytest.raises(BadFile, match="row 3 is day-first, row 4 is month-first"):
        first_day("03/12/2026", "23/12/2026", "12/23/2026")
    with pytest.raises(BadFile, match="can't be month-first"):
        first_day("23/12/2026", dates="month-first")


@pytest.mark.parametrize("text", ["1249.9", "1,249.90", "1.249,90 €", "1\u00a0249,90", "$1,249.90", "CHF 1'249.90"])
def test_amounts(text):
    assert order(total=text).total == Decimal("1249.90")


def test_a_lone_mark_before_three_digits_is_settled_by_the_file_or_the_currency():
    assert orders_in(as_csv(table({"total": "1.234"}, {"total": "9,50"})))[0].total == 1234
    assert order(total="1,234", currency="JPY").total == 1234
    assert order(total="1.234", currency="KWD").total == Decimal("1.234")


@pytest.mark.parametrize("text", ["5101", "#5101", "'5101", '="5101"', "5101.0", "5,101", "５１０１"])
def test_order_numbers(text):
    assert order(order_number=text).number == "5101"


def test_spaces_in_tracking_numbers():
    assert order(tracking_number="9405 5112 0621 3334 2714 30").shipments == [Shipment("9405511206213334271430")]
    two = order(tracking_number="794658201374 794658201375")
    assert (len(two.shipments), two.lines) == (2, [Line("Mug", 1)])


@pytest.mark.parametrize(
    ("column", "text", "cause"),
    [
        ("order_number", "1.2E+15", "rounded"),
        ("email", "mo at example.com", "not one email"),
        ("placed_at", "Dec 2026", "not a whole date"),
        ("placed_at", "26-12-03", "not a whole date"),
        ("placed_at", "2026-02-30", "not a whole date"),
        ("placed_at", "2062-12-03", "in the future"),
        ("placed_at", "46370", "day count"),
        ("currency", "$", "three letters"),
        ("total", "1.234", "Write 1234 or 1.23"),
        ("total", "NaN", "not an amount"),
        ("item", "#REF!", "spreadsheet error"),
        ("quantity", "1.000", "plain number"),
        ("postcode", "4101", "leading zero"),
        ("tracking_number", "9.4001E+21", "rounded"),
        ("tracking_number", "9,4001E+21", "rounded"),
        ("tracking_number", "9405511206213330000000", "rounded"),
        ("tracking_number", "ask Mo", "not a tracking number"),
    ],
)
def test_a_bad_cell_is_named(column, text, cause):
    said = refusal(as_csv(table({}, {"email": "", column: text})))
    assert f"Row 3, column {column}: {text!r}" in said and cause in said


def test_every_problem_is_kept_and_the_message_is_shortened():
    with pytest.raises(BadFile, match="and 30 more") as bad:
        read(as_csv(table(*[{"placed_at": ""}] * 80)))
    assert len(bad.value.problems) == 80


@pytest.mark.parametrize("change", [{"email": "b@example.com"}, {"total": "6"}, {"status": "cancelled"}])
def test_rows_of_one_order_must_agree(change):
    assert "differs from an earlier row" in refusal(as_csv(table({}, {"order_number": "1"} | change)))


def test_shipped_and_waiting_rows_make_a_partly_shipped_order():
    assert orders_in(as_csv(table({}, {"order_number": "1", "status": "processing"})))[0].status == "partly_shipped"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("1,2\n3,4", "is a header"),
        (as_csv(TABLE[1:2]), "is a header"),
        (as_csv([HEADER]), "no orders"),
        (SAMPLE.replace("carrier", "Email"), "twice"),
        (SAMPLE.replace("Wool throw", '"Wool throw'), "Row 7 has a quotation mark"),
        (SAMPLE.replace("Oak dining", "Oak, dining"), "Row 4 has more cells"),
        (SAMPLE + SAMPLE, "repeats an earlier row"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (b"PK\x03\x04", "damaged"),
        (b"\x81\x8d\x00\xff" * 9, "isn't text"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_is_explained(data, cause):
    assert cause in refusal(data)


def test_an_accent_far_into_a_windows_file():
    rows = table(*[{"item": "Mug " * 100}] * 3000, {"item": "Café crème"})
    file = read(as_csv(rows).encode("cp1252"))
    assert file.orders["3001"].lines == [Line("Café crème", 1)] and "Windows-1252" in file.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("letter", ["茶", "🎁"])
def test_a_long_file_whose_sample_ends_inside_a_character(encoding, letter):
    assert len(orders_in(as_csv(table(*[{"item": letter * 1900}] * 300)).encode(encoding))) == 300


@pytest.mark.parametrize("name", ["€10 voucher", "Men’s tee", "抹茶碗", "Mug 🎁"])
def test_one_foreign_character_in_a_short_file(name):
    assert order(item=name).lines == [Line(name, 1)]


def test_a_workbook_with_typed_cells_and_a_sheet_of_notes():
    rows = [
        [int(r[0]), r[1], datetime.fromisoformat(r[2]), *r[3:5], float(r[5]), r[6], int(r[7]), *r[8:]]
        for r in TABLE[1:]
    ]
    assert orders_in(as_xlsx([["Notes"]], [HEADER, *rows])) == orders_in(SAMPLE)
    assert orders_in(as_xlsx(table({"total": 1.234})))[0].total == Decimal("1.234")


def test_what_a_workbook_has_spoilt():
    assert "rounded" in refusal(as_xlsx(table({"tracking_number": 9405511206213334271430.0})))
    assert "swapped" in refusal(as_xlsx(table({"placed_at": date(2026, 3, 12)}, {"placed_at": "23/12/2026"})))
    assert "each have a table" in refusal(as_xlsx(TABLE, TABLE))
    assert "Row 4, column email" in refusal(as_xlsx([[], [], *([None, *row] for row in table({"email": "Mo"}))]))


def test_size_limits(monkeypatch):
    assert "limit for text in an XLSX" in refusal(swelling_workbook())
    assert "stray cell" in refusal(as_xlsx([*TABLE, *[[]] * 1000, {"XFD": "oops"}]))
    monkeypatch.setattr(sheets, "MAX_CSV_BYTES", 100)
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 100_000)
    assert "limit for CSV" in refusal(SAMPLE)
    padded = io.BytesIO(as_xlsx(TABLE))
    with zipfile.ZipFile(padded, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 100_000)
    assert "limit for XLSX unpacked" in refusal(padded.getvalue())


@fuzz
@given(
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.sampled_from([str, str.upper, lambda name: name.replace("_", " ").title() + " "]),
    st.lists(st.sampled_from([[], ["Orders; all, 2026"], ["", ""]]), max_size=3),
    st.permutations(range(len(HEADER))),
)
def test_however_it_is_saved_the_orders_are_the_same(encoding, separator, line_end, quoting, spell, extra, columns):
    header, *rows = ([row[column] for column in columns] for row in TABLE)
    text = as_csv(
        [*extra, map(spell, header), [], *rows], delimiter=separator, lineterminator=line_end, quoting=quoting
    )
    assert orders_in(text.encode(encoding)) == orders_in(SAMPLE)


@settings(fuzz, max_examples=400)
@given(st.sampled_from(HEADER), st.text(st.characters(codec="utf-8")) | st.text("0123456789-/.,: +TZEe'#DcPM²٣"))
def test_any_cell_is_read_or_refused(column, text):
    with suppress(BadFile):
        read(as_csv(table({column: text})))


@fuzz
@given(st.sampled_from([SAMPLE.encode(), SAMPLE.encode("utf-16"), as_xlsx(TABLE)]), st.randoms(), st.binary(max_size=9))
def test_any_damage_is_read_or_refused(data, chance, noise):
    at = chance.randrange(len(data))
    with suppress(BadFile):
        read(data[:at] + noise + data[at + chance.choice([0, len(noise), len(data)]) :])


@pytest.mark.parametrize(
    "text",
    ["ETA 2027-01-15", "2027-01-15", "15.01.27", "ships in 3 days", "see note 12345678", "794658201374 UPS", "ETA 15"],
)
def test_a_note_does_not_pass_for_a_tracking_number(text):
    assert "is not a tracking number" in refusal(as_csv(table({"tracking_number": text})))


@pytest.mark.parametrize("between", [" / ", "/", "\n", " ", "; "])
def test_two_tracking_numbers_are_never_run_together(between):
    found = order(tracking_number=f"794658201374{between}794658201375").shipments
    assert found == [Shipment("794658201374"), Shipment("794658201375")]


def test_each_tracking_number_in_a_cell_has_the_carrier_before_it():
    found = order(tracking_number="UPS - 1Z01, 1Z02, FedEx 794658201374").shipments
    assert found == [Shipment("1Z01", "UPS"), Shipment("1Z02", "UPS"), Shipment("794658201374", "FedEx")]


@pytest.mark.parametrize(("total", "currency"), [("1.234,50 €", "EUR"), ("£5", "GBP"), ("CHF 5", "CHF"), ("$5", None)])
def test_a_total_that_names_its_currency_gives_it_to_the_order(total, currency):
    assert (order(total=total, currency="").currency, order(total=total).currency) == (currency, "USD")


@pytest.mark.parametrize("footer", ["Summe,,,,,15", ",,,,Total:,15", "Grand total,,,,,15,,3"])
def test_a_row_of_totals_is_left_out_and_said_to_be(footer):
    file = read(as_csv(table({})) + footer)
    assert list(file.orders) == ["1"] and "row of totals was left out (row 3)" in file.notes[0]
