"""The shopper's page, in Chromium."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browsing import click, log_in, say, send, settle
from tests.fakes import claude as fake
from tests.product import Product, until

ASK = "Where is order 4521? My email is sam@example.com"


def messages(page):
    return page.locator(".pd-message")


@pytest.mark.parametrize("width", [1200, 390])
def test_the_outage_scene(demo, visit, width):
    chat = visit(demo.url, width)
    expect(chat.get_by_text("I'm the AI assistant")).to_be_visible()
    click(chat, "4521")
    expect(chat.locator(".pd-card")).to_contain_text("On its way")
    expect(chat.get_by_role("alert")).to_have_count(0)

    admin = log_in(visit(f"{demo.url}/admin-outages"))
    click(admin, "errors", "radio")
    expect(admin.locator(".pd-problem")).to_have_text("errors")
    turn = say(chat, ASK)
    expect(turn.get_by_role("alert")).to_be_in_viewport(ratio=0.9)
    expect(turn.get_by_role("alert")).to_contain_text("couldn't get live tracking from UPS")
    expect(turn.locator(".pd-reply")).to_contain_text("Sorry")
    expect(turn.locator(".pd-card")).to_contain_text("Old data")

    admin.reload()
    expect(admin.get_by_role("cell", name="answered with an error")).to_be_visible()
    click(admin, "All healthy")
    expect(admin.locator(".pd-problem")).to_have_count(0)
    click(chat, "Try again")
    expect(chat.locator(".pd-reply").last).to_contain_text("It's on its way")
    chat.reload()
    expect(messages(chat)).to_have_count(3)
    expect(chat.get_by_role("alert")).to_have_count(1)


def test_a_reload_and_a_second_message_in_mid_turn_lose_and_double_nothing(demo, visit):
    demo.run("outage", "set", "carrier", "timeout")
    page = visit(demo.url)
    send(page, ASK)
    expect(page.get_by_text("Checking with UPS")).to_be_visible()
    page.reload()
    expect(messages(page)).to_have_count(1)
    send(page, "thank you")
    expect(messages(page)).to_have_count(2)
    page.reload()
    expect(page.locator(".pd-turn .pd-reply")).to_have_text([re.compile("Sorry"), re.compile("welcome")])
    expect(messages(page)).to_have_count(2)


def test_quick_submits_and_a_double_click(demo, visit):
    page = visit(demo.url)
    page.get_by_role("button", name="4522").dblclick()
    expect(page.locator(".pd-turn .pd-reply")).to_have_count(1)
    send(page, "hello")
    page.keyboard.press("Enter")
    send(page, "thanks")
    expect(page.locator(".pd-turn .pd-reply")).to_have_count(3)
    page.reload()
    expect(messages(page)).to_have_text([re.compile(text) for text in ("4522", "hello", "thanks")])


def test_a_slow_double_click_does_not_press_the_next_turns_button(demo, visit):
    page = visit(demo.url, 390)
    say(page, "order 4524 ben@example.com")
    page.add_style_tag(content=".st-key-taps button { animation-duration: 3s !important }")  # However slow the machine.
    click(page, "Report a missing parcel")
    page.get_by_role("button", name="Yes, please").click(force=True)
    say(page, "hello")
    expect(messages(page)).to_have_text([re.compile(text) for text in ("4524", "missing", "hello")])


def test_a_stale_yes_in_another_tab_agrees_to_nothing(demo, visit):
    page = visit(demo.url)
    say(page, "please add a lantern to order 4525, cleo@example.com")
    other = page.context.new_page()
    other.goto(demo.url)
    stale = other.get_by_role("button", name="Yes, please")
    expect(stale).to_be_visible()
    other.evaluate("for (let timer = 0; timer < 10000; timer++) clearInterval(timer)")  # It no longer looks for news.
    say(page, "no"), say(page, "cancel my order")
    stale.click()
    expect(messages(other)).to_have_count(3)
    page.reload()
    expect(messages(page)).to_have_count(3)
    expect(page.locator(".pd-ticket")).to_have_count(0)


def test_typing_goes_on_during_a_turn_and_a_long_paste_is_answered(demo, visit):
    demo.run("outage", "set", "carrier", "timeout")
    page = visit(demo.url)
    send(page, ASK)
    expect(page.get_by_text("Checking with UPS")).to_be_visible()
    page.keyboard.type("thank you\n")
    expect(page.locator(".pd-turn .pd-reply")).to_have_text([re.compile("Sorry"), re.compile("welcome")])
    send(page, "word " * 500)
    expect(page.get_by_role("alert").last).to_contain_text("too long")


def test_a_conversation_is_one_browsers_and_can_be_ended(demo, visit):
    page = visit(demo.url)
    for n in range(8):
        say(page, f"hello {'!' * n}".strip())
    page.reload()
    expect(messages(page)).to_have_count(6)
    click(page, "Show earlier messages")
    expect(messages(page)).to_have_count(8)
    assert page.url == f"{demo.url}/" and "parceldesk" not in page.evaluate("document.cookie")
    stranger = visit(page.url)
    expect(stranger.get_by_role("button", name="4521")).to_be_visible()
    expect(messages(stranger)).to_have_count(0)
    click(page, "End chat")
    expect(messages(page)).to_have_count(0)


def test_text_from_shoppers_files_and_the_model_stays_text(tmp_path, visit):
    tricks = "5$-10$ ![x](http://127.0.0.1:9/x.png) <b>bold</b> :smile:"
    with fake.FakeClaude() as claude:
        product = Product(tmp_path, ANTHROPIC_API_KEY="key", ANTHROPIC_BASE_URL=claude.url)
        with product.stock(f"801,a@example.com,2026-12-20,processing,USD,1.00,{tricks},1,,,"):
            page, hosts = visit(product.url), set()
            page.on(
                "request", lambda request: hosts.add(request.url.split("/")[2]) if "://" in request.url[:8] else None
            )
            claude.always(fake.say("Here is **what** I <i>found</i> for you."))
            turn = say(page, f"order 801, a@example.com {tricks}")
            expect(turn.locator(".pd-card")).to_contain_text(tricks)
            expect(turn.locator(".pd-reply")).to_contain_text("Here is what I <i>found</i> for you.")
            expect(page.locator(".pd-turn :is(img, b, i), .katex")).to_have_count(0)
            assert hosts <= {f"127.0.0.1:{product.port}"}


def test_the_page_says_when_the_database_is_gone_and_keeps_what_was_typed(demo, visit):
    page = visit(demo.url)
    say(page, "hello")
    away = (demo.folder / "data").rename(demo.folder / "away")
    send(page, "are you there")
    expect(page.get_by_role("alert")).to_contain_text("can't reach our database")
    assert demo.http.get("/healthz").status_code == 503
    away.rename(demo.folder / "data")
    until(lambda: demo.http.get("/healthz").is_success)
    click(page, "Try again")
    expect(messages(page)).to_have_text([re.compile("hello"), re.compile("are you there")])


def test_the_chat_and_the_login_are_accessible_and_work_by_keyboard(demo, visit):
    demo.run("outage", "set", "carrier", "errors")
    chat, login = visit(demo.url), visit(f"{demo.url}/admin?login=wrong")
    expect(chat.get_by_role("button", name="4521")).to_be_visible()
    until(lambda: chat.keyboard.press("Tab") or "4521" in chat.evaluate("document.activeElement.textContent")[:6])
    chat.keyboard.press("Enter")
    expect(chat.get_by_role("button", name="Try again")).to_be_visible()
    expect(chat.get_by_placeholder("Ask about your order")).to_be_focused()
    expect(login.get_by_role("alert")).to_be_visible()
    for page in (chat, login):
        settle(page)
        found = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
