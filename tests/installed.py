"""`python -m tests.installed COMMAND` checks that an installed `parceldesk` serves from any folder, fully dressed."""

import shutil
import sys
import tempfile

from playwright.sync_api import expect, sync_playwright

from tests.browsing import log_in, say
from tests.product import Product

with tempfile.TemporaryDirectory() as folder, Product(folder, sys.argv[1]) as product, sync_playwright() as playwright:
    expect.set_options(timeout=20_000)
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.goto(product.url)
    expect(say(page, "What is your return policy?")).to_contain_text("30 days")
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(247, 246, 242)")
    assert product.http.get("/_stcore/host-config").json()["allowedOrigins"] == []
    assert "Chat with us" in product.http.get("/widget.js").text
    page.goto(f"{product.url}/admin")
    expect(log_in(page).get_by_role("heading", name="Overview")).to_be_visible()
print(f"{sys.argv[1]} serves with its theme, settings, migrations and data.")
