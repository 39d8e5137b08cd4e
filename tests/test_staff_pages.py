"""The admin area, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support_tools.paths import DATA, ROOT
from tests.browsing import click, log_in, say, settle
from tests.product import HEADER, Product

NAMES = sorted(page.stem for page in (ROOT / "pages").glob("[a-z]*.py") if page.stem != "chat")
PATHS = ["admin" if name == "outages" else f"admin-{name}" for name in NAMES]


@pytest.mark.parametrize("path", PATHS)
def test_an_admin_url_as_a_cold_servers_first_page_asks_for_the_login(tmp_path, visit, path):
    with Product(tmp_path) as product:
        page = visit(f"{product.url}/{path}")
        expect(page.get_by_label("Password")).to_be_visible()
        settle(page)
        expect(page.get_by_role("heading")).to_have_text(["Parcel Desk"])


def test_every_page_draws_and_an_action_after_logging_out_does_nothing(demo, visit):
    page = log_in(visit(f"{demo.url}/admin"))
    for name in [*NAMES, "outages"]:
        click(page, name.title(), "link")
        expect(page.get_by_role("heading", level=1)).to_have_text(name.title())
        settle(page)
        expect(page.get_by_role("alert")).to_have_count(0)
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    click(other_tab, "Log out")
    expect(other_tab.get_by_label("Password")).to_be_visible()
    click(page, "errors", "radio")
    expect(page.get_by_label("Password")).to_be_visible()
    assert "carrier  healthy" in demo.run("outage", "list").stdout


def test_a_missing_parcel_becomes_a_ticket_gets_a_reply_and_goes_back_to_the_assistant(demo, visit):
    chat = visit(demo.url)
    say(chat, "Order 4524 says delivered but I don't have it. ben@example.com")
    click(chat, "Yes, please")
    reference = chat.locator(".pd-ticket strong").inner_text()
    expect(chat.get_by_role("status")).to_contain_text("within one business day")

    staff = log_in(visit(f"{demo.url}/admin"))
    click(staff, "Inbox (1)", "link")
    expect(staff.get_by_text(reference)).to_be_visible()
    click(staff, re.compile("^Open$"))
    expect(staff.get_by_text("Order number and email")).to_be_visible()
    staff.get_by_label("Your reply").fill("Kim here. I'm sending a new one.")
    click(staff, "Send reply")
    expect(chat.locator(".pd-by-staff")).to_contain_text("Kim here")
    expect(say(chat, "where is order 4524")).to_contain_text("Your message has reached our team.")
    expect(staff.get_by_text("where is order 4524")).to_be_visible()

    click(staff, "Hand back")
    expect(chat.get_by_role("status")).to_contain_text("I can still track")
    expect(say(chat, "and order 4524 now?")).to_contain_text("marked it as delivered")
    click(staff, "Inbox")
    click(staff, "Demo outbox", "radio")
    expect(staff.locator(".pd-card", has_text="To ben@example.com")).to_contain_text("Kim here")


def test_a_thumbs_down_can_be_found_and_opened_into_its_timeline(demo, visit):
    demo.say("hello")
    chat = visit(demo.url)
    say(chat, "4521 sam@example.com")
    chat.get_by_test_id("stFeedback").locator("button").last.click()
    staff = log_in(visit(f"{demo.url}/admin"))
    click(staff, "Conversations", "link")
    expect(staff.locator(".pd-entry", has_text="No.")).to_have_count(2)
    click(staff, "Thumbs down")
    expect(staff.locator(".pd-entry", has_text="No.")).to_have_count(1)
    staff.locator("[class*=st-key-open] button").click()
    staff.get_by_text("Timeline").click()
    expect(staff.get_by_role("row", name="get_tracking_status")).to_contain_text("1 attempt")
    click(staff, "Overview", "link")
    expect(staff.get_by_test_id("stMetricValue")).to_have_text(["2", "100%", "0%", "0.00"])


def test_settings_are_in_effect_at_once(demo, visit):
    staff = log_in(visit(f"{demo.url}/admin"))
    click(staff, "Settings", "link")
    staff.get_by_label("Shop name").fill("Kites & <Co>")
    staff.get_by_label("Policies").fill("## Returns\nBring it back within 99 days.")
    click(staff, "Save")
    expect(staff.get_by_text("Saved")).to_be_visible()
    chat = visit(demo.url)
    expect(chat.get_by_role("heading", level=1)).to_have_text("Kites & <Co>")
    expect(say(chat, "What is your return policy?")).to_contain_text("99 days")


def test_an_upload_is_previewed_and_goes_to_the_real_shop(demo, visit, tmp_path):
    staff = log_in(visit(f"{demo.url}/admin"))
    click(staff, "Orders", "link")
    (tmp_path / "bad.csv").write_text(f"{HEADER}\n1,a@example.com,someday,shipped,USD,1,Kite,1,,,")
    staff.locator("input[type=file]").set_input_files(tmp_path / "bad.csv")
    expect(staff.get_by_role("alert")).to_contain_text("placed_at")
    staff.locator("input[type=file]").set_input_files(DATA / "sample_orders.csv")
    expect(staff.get_by_role("region", name="Preview")).to_be_visible()
    assert not (tmp_path / "data" / "shop.db").exists()
    click(staff, "Import")
    expect(staff.get_by_text(re.compile(r"\d+ orders added"))).to_be_visible()
    assert "shop.db" in demo.run("doctor").stdout


def test_the_drill_runs_from_its_button(demo, visit):
    staff = log_in(visit(f"{demo.url}/admin"))
    click(staff, "Drill", "link")
    click(staff, "Run the drill")
    expect(staff.get_by_role("progressbar")).to_be_visible()
    expect(staff.get_by_role("heading", name="121 of 121 right")).to_be_visible(timeout=90_000)
    staff.locator(".st-key-cell-In-transit-carrier-errors button").click()
    expect(staff.get_by_role("dialog").get_by_role("alert")).to_contain_text("live tracking")
