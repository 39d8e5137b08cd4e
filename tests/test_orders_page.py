"""The Orders page, in a browser."""

import pytest
from playwright.sync_api import expect

from support_tools.paths import DATA
from tests.browsing import click, log_in, settle
from tests.order_files import swelling_workbook
from tests.product import HEADER, Product


@pytest.fixture(scope="module")
def product(tmp_path_factory):
    product = Product(tmp_path_factory.mktemp("shop")).stock("1,a@example.com,2026-12-14,shipped,,,Kite,1,,UPS,1Z01")
    with product:
        yield product


@pytest.fixture
def page(product, visit):
    return log_in(visit(f"{product.url}/admin-orders", 1280))


def upload(page, content, name="orders.csv"):
    data = content.encode() if isinstance(content, str) else content
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def choose(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option, exact=True).click()


def test_a_double_click_imports_once_and_the_result_is_in_view(page):
    upload(page, f"{HEADER}\n2,a@example.com,someday,shipped,USD,1,Kite,1,,,")
    expect(page.get_by_role("alert").filter(has_text="can't be imported")).to_contain_text("placed_at")
    upload(page, (DATA / "sample_orders.csv").read_bytes())
    expect(page.get_by_role("region", name="Preview")).to_contain_text("Linen apron")
    page.get_by_role("button", name="Import", exact=True).dblclick()
    expect(page.get_by_text("4 orders added")).to_be_in_viewport()
    settle(page)
    expect(page.get_by_text("4 orders added")).to_be_visible()


def test_columns_statuses_and_dates_are_asked_about_once(page):
    sheet = "Ticket,Email,Date,Status,Item\n{},a@example.com,03/11/2026,![x](/x),Bell"
    upload(page, sheet.format(30))
    expect(page.get_by_role("region", name="The file's first rows").first).to_contain_text("Bell")
    choose(page, "Which column has the order number?", "Ticket")
    click(page, "Continue")
    expect(page.get_by_text('What does the status "![x](/x)" mean?')).to_be_visible()
    choose(page, "What does the status", "On hold")
    choose(page, "Are the dates day first", "Day first (31/12)")
    click(page, "Continue")
    expect(page.get_by_role("region", name="Preview")).to_contain_text("3 Nov 2026")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("1 order added")).to_be_visible()
    upload(page, sheet.format(31))
    expect(page.get_by_role("region", name="Preview")).to_contain_text("on hold")


def test_a_corrected_number_replaces_the_old_one_and_can_be_removed(page):
    upload(page, "Order,Tracking\n1,1Z02\n99,1Z03")
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.get_by_text("Replace: the old number was wrong").click()
    expect(page.get_by_text("taken off their orders: 1")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Imported, with warnings")).to_be_in_viewport()
    click(page, "Remove a parcel", "tab")
    page.get_by_role("textbox", name="Order number").fill("#1")
    page.keyboard.press("Enter")
    page.get_by_text("1Z02", exact=True).last.click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("This order has no parcels.")).to_be_visible()


def test_a_double_click_removes_one_parcel(page):
    upload(page, f"{HEADER}\n7,a@example.com,2026-12-14,shipped,,,Kite,1,,UPS,1Z71 ; 1Z72")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("1 order added")).to_be_visible()
    click(page, "Remove a parcel", "tab")
    page.get_by_role("textbox", name="Order number").fill("7")
    page.keyboard.press("Enter")
    page.get_by_text("1Z71", exact=True).last.click()
    settle(page)
    page.get_by_role("button", name="Remove", exact=True).dblclick(delay=300)
    settle(page)
    expect(page.get_by_role("radiogroup")).to_have_text("1Z72", use_inner_text=True)


def test_a_workbook_that_slips_past_the_limits_costs_only_its_own_process(page, product):
    upload(page, swelling_workbook(index="00"), "orders.xlsx")
    expect(page.get_by_text("GB of memory")).to_be_visible(timeout=60_000)
    assert product.say("Hello")["reply"]


def test_an_upload_in_the_demo_goes_to_the_real_shop(demo, visit, tmp_path):
    page = log_in(visit(f"{demo.url}/admin-orders"))
    upload(page, (DATA / "sample_orders.csv").read_bytes())
    expect(page.get_by_role("region", name="Preview")).to_be_visible()
    assert not (tmp_path / "data" / "shop.db").exists()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Restart the server")).to_be_visible()
    assert "shop.db" in demo.run("doctor").stdout
    click(page, "Remove a parcel", "tab")
    expect(page.get_by_text("once the server runs your real shop")).to_be_visible()
