"""The chat on a shop's site, from a second origin, in a browser that blocks third-party cookies."""

import json
import shutil
import time

import jwt
import pytest
from playwright.sync_api import expect
from starlette.responses import HTMLResponse, PlainTextResponse

from support_tools.domain import words
from support_tools.domain.words import in_widget
from support_tools.web import tokens
from tests.browsing import click, say
from tests.fakes.server import Loopback
from tests.product import Product, until

SECRET = "a secret of thirty-two characters"
ASK = "Where is order 801?"


def token(email="ann@example.com", lasts=300, key=SECRET):
    return jwt.encode({"email": email, "exp": time.time() + lasts}, key)


class Site(Loopback):
    async def answer(self, request):
        given = request.query_params.get
        if request.url.path == "/cookie":
            return PlainTextResponse("", headers={"Set-Cookie": "tracker=1; SameSite=None; Secure"})
        script = f'<script src="{self.chat}/widget.js" data-token="{given("token", "")}" defer></script>'
        framed = f'<iframe src="{self.chat}{given("frame")}"></iframe>' if given("frame") else script
        head = f'<html lang="{given("lang", "en")}"><meta name="viewport" content="width=device-width">'
        return HTMLResponse(f'{head}<h1>Kites</h1><a href="/basket">Basket</a>{framed}')

    def page(self, token=""):
        return f"{self.origin}/?token={token}"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site() as site:
        site.origin = site.url.replace("127.0.0.1", "localhost")  # Another site, as far as cookies go.
        settings = {"PARCELDESK_WIDGET_ORIGINS": f"{site.origin}/", "PARCELDESK_WIDGET_SECRET": SECRET}
        rows = [
            f"{n},{who}@example.com,2026-12-20,processing,USD,1.00,Kite,1,,," for n, who in ((801, "ann"), (802, "bo"))
        ]
        with Product(tmp_path_factory.mktemp("shop"), **settings).stock(*rows) as site.product:
            site.chat = site.product.url
            yield site


@pytest.fixture
def browser(chromium, tmp_path):
    """With a profile whose owner has chosen "Block third-party cookies"."""
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps({"profile": {"cookie_controls_mode": 1}}))
    with chromium.browser_type.launch_persistent_context(
        tmp_path,
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        ignore_default_args=["--disable-back-forward-cache"],
        viewport={"width": 1200, "height": 800},
    ) as browser:
        yield browser


def open_chat(page, url=None):
    if url:
        page.goto(url)
    click(page, "Chat with us")
    chat = page.frame_locator("iframe")
    expect(chat.get_by_role("textbox")).to_be_visible()
    return chat


def shows_nothing(chat):
    expect(chat.get_by_role("button", name="Where is my order?")).to_be_visible()
    expect(chat.locator(".pd-turn")).to_have_count(0)


def widget_row(site):
    return next(row for row in site.product.run("doctor", check=False).stdout.splitlines() if row.startswith("Widget"))


def test_it_loads_nothing_until_clicked_fills_a_phone_and_keeps_the_conversation(site, browser):
    page, fetched = browser.new_page(), []
    page.set_viewport_size({"width": 390, "height": 800})
    page.on("request", lambda request: fetched.append(request.url) if request.url.startswith(site.chat) else None)
    page.goto(site.page())
    expect(page.get_by_role("button", name="Chat with us")).to_be_visible()
    assert fetched == [f"{site.chat}/widget.js"]
    page.evaluate("url => fetch(url, {mode: 'no-cors', credentials: 'include'})", f"{site.url}/cookie")
    assert not browser.cookies(), "third-party cookies are not blocked"
    say(open_chat(page), f"{ASK} ann@example.com")
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 800}
    expect(open_chat(page, f"{site.origin}/another-page").locator(".pd-card")).to_contain_text("Order 801")


def test_it_speaks_the_language_of_the_shops_page(site, browser):
    page = browser.new_page()
    for language in words.LANGUAGES:
        page.goto(f"{site.page()}&lang={language}-XX")
        with words.speaking(language):
            click(page, in_widget.WIDGET["open"]())
            expect(page.frame_locator("iframe").get_by_placeholder(words.PLACEHOLDER())).to_be_visible()


def test_it_works_by_keyboard_alone(site, browser):
    page = browser.new_page()
    page.goto(site.page())
    button, chat, keys = page.get_by_role("button", name="Chat with us"), page.frame_locator("iframe"), page.keyboard
    keys.press("Tab"), keys.press("Tab"), keys.press("Enter")
    expect(chat.get_by_role("textbox")).to_be_focused()
    keys.type("hello\n")
    expect(chat.locator(".pd-turn .pd-reply")).to_be_visible()
    keys.press("Escape")
    expect(button).to_be_focused()
    keys.press("Enter")
    expect(chat.get_by_role("textbox")).to_be_focused()
    close = page.get_by_role("button", name="Close the chat")
    until(lambda: keys.press("Shift+Tab") or close.evaluate("button => button.matches(':focus')"))
    keys.press("Shift+Tab")
    expect(page.get_by_role("link", name="Basket")).to_be_focused()
    keys.press("Escape")
    expect(button).to_be_focused()


def test_ending_a_chat_with_an_open_request_asks_first(site, browser):
    chat = open_chat(browser.new_page(), site.page())
    say(chat, "I want to talk to a person")
    click(chat, words.END_CHAT())
    click(chat, words.END_ANYWAY())
    expect(chat.locator(".pd-turn")).to_have_count(0)
    expect(chat.get_by_text("Our team has your request")).to_be_visible()


def test_each_customer_has_their_own_conversation_and_a_guest_keeps_theirs_on_logging_in(site, browser):
    page = browser.new_page()
    say(open_chat(page, site.page()), "I want to talk to a person")
    chat = open_chat(page, site.page(token()))
    expect(chat.locator(".pd-message")).to_have_count(1)
    expect(say(chat, ASK)).to_contain_text("Order 801")
    chat = open_chat(page, site.page(token("bo@example.com")))
    expect(say(chat, ASK).locator(".pd-card")).to_have_count(0)
    expect(chat.locator(".pd-message")).to_have_count(1)
    expect(open_chat(page, site.page(token())).locator(".pd-message")).to_have_count(2)


def test_logging_out_in_one_tab_empties_the_chat_in_another_and_back_does_not_undo_it(site, browser):
    first, second = browser.new_page(), browser.new_page()
    chat = open_chat(first, site.page(token()))
    expect(say(chat, ASK)).to_contain_text("Order 801")
    expect(open_chat(second, site.page(token())).locator(".pd-card")).to_be_visible()
    second.goto(site.page(token()))
    second.goto(site.page())
    shows_nothing(chat)
    second.evaluate("history.back()")
    until(lambda: second.wait_for_timeout(50) or not second.url.endswith("token="))
    shows_nothing(open_chat(second))


def test_a_page_without_a_token_ends_access_though_the_chat_is_never_opened(site, browser):
    page = browser.new_page()
    say(open_chat(page, site.page(token())), ASK)
    with page.expect_response(f"{site.chat}/widget/token"):
        page.goto(site.page())
    page.goto(f"{site.origin}?frame=/?widget=1")
    shows_nothing(page.frame_locator("iframe"))


def test_an_expired_token_shows_nothing_and_a_fresh_one_brings_the_conversation_back(site, browser):
    page = browser.new_page()
    chat = open_chat(page, site.page(token()))
    say(chat, ASK)
    page.locator("script").evaluate("(script, token) => script.dataset.token = token", token(lasts=2))
    expect(page.get_by_role("status")).to_contain_text("expired")
    shows_nothing(chat)
    say(chat, "hello")
    expect(open_chat(page, site.page(token())).locator(".pd-card")).to_contain_text("Order 801")


def test_a_restart_reads_as_reconnecting_and_the_conversation_returns(site, browser):
    page, late = browser.new_page(), browser.new_page()
    chat = open_chat(page, site.page())
    say(chat, "hello")
    late.clock.install()
    late.goto(site.page())
    site.product.__exit__()
    try:
        expect(page.get_by_role("status")).to_contain_text("Reconnecting")
        click(late, "Chat with us")
        late.clock.fast_forward(16_000)
        expect(late.get_by_role("status")).to_contain_text("Reconnecting")
    finally:
        site.product.__enter__()
    late.clock.fast_forward(61_000)
    for tab in (late, page):
        expect(tab.frame_locator("iframe").locator(".pd-message")).to_be_visible(timeout=70_000)
        expect(tab.get_by_role("status", include_hidden=True)).to_be_empty()


def test_the_owner_is_told_of_a_wrong_token_until_a_right_one_comes_and_of_an_unlisted_site(site, browser):
    page = browser.new_page()
    shows_nothing(open_chat(page, site.page(token(key="x" * 32))))
    assert "not signed with PARCELDESK_WIDGET_SECRET" in widget_row(site)
    open_chat(page, site.page(token()))
    assert widget_row(site).split()[1] == "ok"
    page.goto(site.url)
    click(page, "Chat with us")
    expect(page.get_by_role("status")).to_contain_text("isn't available on this page")
    assert f"{site.url} tried to open the chat" in widget_row(site)


@pytest.mark.parametrize(
    ("listed", "path"), [(False, "/?widget=1"), (True, "/admin"), (True, "/admin?widget=1"), (True, "/")]
)
def test_only_listed_sites_frame_the_chat_and_none_the_admin_pages(site, visit, listed, path):
    page = visit("about:blank")
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text) as refusal:
        page.goto(f"{site.origin if listed else site.url}?frame={path}")
    assert refusal.value.type == "error"


def test_a_flood_of_visits_is_cut_off_and_logging_out_never_is(site):
    def post(token):
        headers = {"Origin": site.origin, "X-Forwarded-For": "192.0.2.9"}
        return site.product.http.post("/widget", data={"token": token}, headers=headers).status_code

    assert [post(token()) for _ in range(61)] == [303] * 60 + [429] and post("") == 303


def test_only_a_short_lived_token_with_the_shops_signature_counts():
    assert tokens.read(token(" Ann@Example.com"), SECRET).email == "ann@example.com"
    unsigned = jwt.encode({"email": "ann@example.com", "exp": time.time() + 60}, None, "none")
    forever = jwt.encode({"email": "ann@example.com"}, SECRET)
    for bad in (token(lasts=86_400), token(key="x" * 32), token(email=None), unsigned, forever, "?"):
        with pytest.raises(tokens.BadToken):
            tokens.read(bad, SECRET)
    for lasts in (-600, -1):
        with pytest.raises(tokens.ExpiredToken):
            tokens.read(token(lasts=lasts), SECRET)
