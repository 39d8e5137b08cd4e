"""The chat on a shop's site, from a second origin."""

import time

import jwt
import pytest
from playwright.sync_api import expect
from starlette.responses import HTMLResponse

from support_tools.web.widget import customer_in
from tests.browsing import click, say
from tests.fakes.server import Loopback
from tests.product import Product

SECRET = "a secret of thirty-two characters"


def token(email="ann@example.com", lasts=300, key=SECRET):
    return jwt.encode({"email": email, "exp": time.time() + lasts}, key)


class Site(Loopback):
    async def answer(self, request):
        given = request.query_params.get
        script = f'<script src="{self.chat}/widget.js" data-token="{given("token", "")}" defer></script>'
        framed = f'<iframe src="{self.chat}{given("frame")}"></iframe>' if given("frame") else script
        return HTMLResponse(f'<meta name="viewport" content="width=device-width"><h1>Kites</h1>{framed}')


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site() as site:
        site.origin = site.url.replace("127.0.0.1", "localhost")  # Another site, as far as cookies go.
        settings = {"PARCELDESK_WIDGET_ORIGINS": f"{site.origin}/", "PARCELDESK_WIDGET_SECRET": SECRET}
        rows = [
            f"{n},{who}@example.com,2026-12-20,processing,USD,1.00,Kite,1,,," for n, who in ((801, "ann"), (802, "bo"))
        ]
        with Product(tmp_path_factory.mktemp("shop"), **settings).stock(*rows) as product:
            site.chat = product.url
            yield site


def opened(page, url):
    page.goto(url)
    click(page, "Chat with us")
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("I'm the AI assistant")).to_be_visible()
    return frame


def test_it_loads_nothing_until_clicked_fills_a_phone_and_keeps_the_conversation(site, visit):
    page, fetched = visit("about:blank", 390), []
    page.on("response", lambda response: fetched.append(response) if response.url.startswith(site.chat) else None)
    page.goto(site.origin)
    expect(page.get_by_role("button", name="Chat with us")).to_be_visible()
    assert [len(response.body()) < 5000 for response in fetched] == [True]
    say(opened(page, site.origin), "order 801, ann@example.com")
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 800}
    expect(opened(page, f"{site.origin}/another-page").locator(".pd-card")).to_contain_text("Order 801")


def test_a_token_opens_that_customers_orders_and_another_or_none_starts_afresh(site, visit):
    page = visit("about:blank")
    chat = opened(page, f"{site.origin}?token={token()}")
    click(chat, "Show my orders")
    expect(chat.locator(".pd-card")).to_contain_text("Order 801")
    expect(say(chat, "and order 802?")).to_contain_text("couldn't find")
    expect(opened(page, f"{site.origin}?token={token()}").locator(".pd-message")).to_have_count(2)
    chat = opened(page, f"{site.origin}?token={token('bo@example.com')}")
    expect(say(chat, "where is my order")).to_contain_text("Order 802")
    expect(chat.locator(".pd-message")).to_have_count(1)
    chat = opened(page, site.origin)
    expect(say(chat, "where is my order")).to_contain_text("order number")
    expect(chat.locator(".pd-message")).to_have_count(1)


@pytest.mark.parametrize(
    ("listed", "path"), [(False, "/?widget=1"), (True, "/admin"), (True, "/admin?widget=1"), (True, "/")]
)
def test_only_listed_sites_frame_the_chat_and_none_the_admin_pages(site, visit, listed, path):
    page = visit("about:blank")
    with page.expect_console_message(lambda message: "frame-ancestors" in message.text) as refusal:
        page.goto(f"{site.origin if listed else site.url}?frame={path}")
    assert refusal.value.type == "error"


def test_only_a_short_lived_token_with_the_shops_signature_counts():
    assert customer_in(token(" Ann@Example.com"), SECRET)[0] == "ann@example.com"
    unsigned = jwt.encode({"email": "ann@example.com", "exp": time.time() + 60}, None, "none")
    forever = jwt.encode({"email": "ann@example.com"}, SECRET)
    for bad in (token(lasts=-600), token(lasts=86_400), token(key="x" * 32), token(email=None), unsigned, forever, "?"):
        assert customer_in(bad, SECRET) is None
