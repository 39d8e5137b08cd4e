"""The admin area's frame and the owner's pages, in Chromium."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from support_tools.ui.staff import MENU
from tests.browsing import click, log_in, say, settle
from tests.product import Product, until

ENTRIES = [entry for section in MENU.values() for entry in section]
ORDER = "7001,ada@example.com,2026-01-02,processing,USD,9,Kite,1,,,"


@pytest.fixture
def real(tmp_path):
    with Product(tmp_path).stock(ORDER) as product:
        yield product


def address(entry):
    return "admin" if entry.name == "overview" else f"admin-{entry.name}"


def tile(page, title):
    return page.get_by_role("group", name=title, exact=True).locator("strong")


def sql(product, statement, file="shop.db"):
    with closing(sqlite3.connect(product.folder / "data" / file, timeout=10)) as db, db:
        return db.execute(statement).fetchall()


def test_every_address_asks_for_the_login_even_as_a_cold_servers_first_page(demo, visit):
    page = visit("about:blank")
    for entry in reversed(ENTRIES):
        page.goto(f"{demo.url}/{address(entry)}")
        expect(page.get_by_label("Password")).to_be_visible()
        settle(page)
        expect(page.get_by_role("heading")).to_have_text(["Parcel Desk"])


def test_every_page_draws_the_demos_history_within_a_phones_screen(demo, visit):
    until(lambda: sql(demo, "SELECT count(*) FROM tickets", "demo.db") == [(12,)])
    page = log_in(visit(f"{demo.url}/admin", width=390))
    expect(tile(page, "Waiting now")).to_have_text("5")
    for entry in ENTRIES:
        page.goto(f"{demo.url}/{address(entry)}")
        expect(page.get_by_role("heading", level=1)).to_have_text(entry.title)
        settle(page)
        expect(page.get_by_role("alert")).to_have_count(0)
        assert page.get_by_test_id("stMainBlockContainer").evaluate("main => main.scrollWidth <= innerWidth"), entry


def test_an_action_after_logging_out_does_nothing(demo, visit):
    page = log_in(visit(f"{demo.url}/admin-outages"))
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    click(other_tab, "Log out")
    expect(other_tab.get_by_label("Password")).to_be_visible()
    click(page, "errors", "radio")
    expect(page.get_by_role("alert")).to_contain_text("Your login has ended")
    assert "carrier  healthy" in demo.run("outage", "list").stdout


def test_the_owner_adds_a_person_who_sees_none_of_the_owners_pages_and_is_removed(demo, visit):
    owner = log_in(visit(f"{demo.url}/admin-people"))
    click(owner, "Add a person")
    owner.get_by_label("Full name").fill("Kim <Lee>")
    for password in ("short", "a long password"):
        owner.get_by_label("Their password", exact=True).fill(password)
        owner.get_by_role("dialog").get_by_role("button", name="Add", exact=True).click()
        expect(owner.get_by_text("at least 10" if password == "short" else "Kim <Lee> can now log in")).to_be_visible()

    kim = visit(f"{demo.url}/admin")
    kim.get_by_label("Name").fill("kim <lee>")
    kim.get_by_label("Password").fill("a long password")
    kim.keyboard.press("Enter")
    for entry in (entry for entry in ENTRIES if entry.for_owner):
        expect(kim.locator(".pd-logout")).to_contain_text("Kim <Lee>")
        kim.goto(f"{demo.url}/{address(entry)}")
        expect(kim.get_by_text("Only the owner can do this")).to_be_visible()
        expect(kim.get_by_role("link", name=entry.title)).to_have_count(0)

    owner.locator("[class*=st-key-remove-Kim] button").click()
    click(owner, "Remove and log out")
    expect(owner.get_by_text("is removed")).to_be_visible()
    click(kim, "Inbox", "link")
    expect(kim.get_by_label("Password")).to_be_visible()


def test_a_tickets_link_survives_a_wrong_password_and_its_draft_an_expired_login(real, visit):
    reference = real.say("I want to talk to a person")["tickets"][0]["reference"]
    page = visit(f"{real.url}/admin/inbox?ticket={reference}")
    page.get_by_label("Password").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("isn't right")
    log_in(page).get_by_label("Your reply").fill("Half a thought")
    until(lambda: "Half a thought" in page.evaluate("Object.values(sessionStorage)"))
    sql(real, "UPDATE logins SET expires_at = '2020-01-01 00:00:00'")
    expect(page.get_by_role("alert")).to_contain_text("Your login has ended")
    expect(log_in(page).get_by_label("Your reply")).to_have_value("Half a thought")
    assert page.url.endswith(f"/admin-inbox?ticket={reference}")


def test_a_thumbs_down_is_counted_found_exported_and_stepped_into(real, visit):
    real.say("hello")
    chat = visit(real.url)
    say(chat, "7001 ada@example.com")
    chat.get_by_test_id("stFeedback").locator("button").last.click()
    until(lambda: sql(real, "SELECT 1 FROM turns WHERE NOT helpful"))
    staff = log_in(visit(f"{real.url}/admin"))
    for title, value in {"Conversations": "2", "Answered": "50%", "Thumbs up": "0%", "Drafts rejected": "–"}.items():
        expect(tile(staff, title)).to_have_text(value)
    with staff.expect_download() as download:
        staff.get_by_test_id("stDownloadButton").get_by_role("button", name="Conversations").click()
    assert '"Answered","Where an order is",1,0,1,"7001 ada@example.com"' in download.value.path().read_text()

    click(staff, "Conversations", "link")
    expect(staff.locator(".pd-entry", has_text="No.")).to_have_count(2)
    click(staff, "Thumbs down")
    expect(staff.locator(".pd-entry", has_text="No.")).to_have_count(1)
    staff.locator("[class*=st-key-open] button").click()
    staff.get_by_text("Timeline").click()
    expect(staff.get_by_role("row", name="lookup_order")).to_be_visible()
    click(staff, "Step in")
    expect(staff.get_by_label("Your reply")).to_be_visible()


def test_settings_tell_the_second_person_first_and_are_in_effect_at_once(real, visit):
    first, second = (log_in(visit(f"{real.url}/admin-settings")) for _ in range(2))
    second.get_by_label("Policies").fill("## Returns\nBring it back within 99 days.")
    first.get_by_label("Shop name").fill(" ")
    click(first, "Save")
    expect(first.get_by_role("alert")).to_have_text("Not saved. Please fill in “Shop name”.")
    first.get_by_label("Shop name").fill("K" * 61)
    click(first, "Save")
    expect(first.get_by_role("alert")).to_contain_text("“Shop name” is too long: it has 61 characters")
    expect(first.get_by_label("Shop name")).to_have_value("K" * 61)
    first.get_by_label("Shop name").fill("Kites & <Co>")
    click(first, "Save")
    expect(first.get_by_text("Saved, and")).to_be_visible()

    click(second, "Save")
    expect(second.get_by_role("region", name="Their changes")).to_contain_text("Kites & <Co>")
    expect(second.get_by_label("Shop name")).to_have_value("Kites & <Co>")
    sql(real, "UPDATE logins SET expires_at = '2020-01-01 00:00:00'")
    click(second, "Save")
    expect(second.get_by_role("alert")).to_contain_text("Your login has ended")
    expect(log_in(second).get_by_label("Policies")).to_have_value(re.compile("99 days"))
    click(second, "Save")
    expect(second.get_by_text("Saved, and")).to_be_visible()
    chat = visit(real.url)
    expect(chat.get_by_role("heading", level=1)).to_have_text("Kites & <Co>")
    expect(say(chat, "What is your return policy?")).to_contain_text("99 days")


def test_the_checklist_leads_from_the_demo_to_a_shop_with_the_owners_own_name(tmp_path, visit):
    product = Product(tmp_path)

    def step(title):
        return page.get_by_role("heading", name=title)

    with product:
        page = log_in(visit(f"{product.url}/admin"))
        click(page, "six steps", "link")
        click(page, "Open Settings")
        page.get_by_label("Shop name").fill("Kites")
        click(page, "Save")
        expect(page.get_by_text("Saved, and")).to_be_visible()
        product.stock(ORDER)
        click(page, "Going live", "link")
        expect(step("Bring in your orders")).to_contain_text("Ready")
        page.close()
    with product:
        page = log_in(visit(f"{product.url}/admin"))
        click(page, "Give your shop its name", "link")
        expect(page.get_by_label("Shop name")).to_have_value("Kites")
        expect(page.get_by_label("Policies")).not_to_have_value(re.compile("prepaid label"))
        click(page, "Save")
        expect(page.get_by_text("Saved, and")).to_be_visible()
        click(page, "Going live", "link")
        for title, state in {"Name your shop": "Done", "Bring in your orders": "Done", "Connect mail": "To do"}.items():
            expect(step(title)).to_contain_text(state)
