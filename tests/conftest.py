import os
import shutil
from contextlib import ExitStack

import pytest
import stamina
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from support_tools.agent.reading.encoder import Encoder
from support_tools.settings import Settings
from support_tools.store.database import open_database
from tests import postgres
from tests.product import Product
from tests.shop import Shop

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

# No test may find a real key or a real shop.
for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "PARCELDESK_"))]:
    del os.environ[name]


@pytest.fixture(scope="session", autouse=True)
def encoder():
    """Downloaded before any test runs, so that every test reads alike."""
    return Encoder(Settings.model_fields["encoder"].default, download=True)


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.fixture(scope="session")
def new_postgres():
    needs(postgres.programs(), "PostgreSQL")
    with postgres.server() as new_database:
        yield new_database


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A data folder, or the URL of an empty database."""
    return tmp_path if request.param == "sqlite" else request.getfixturevalue("new_postgres")()


@pytest.fixture
def database(location):
    with open_database(location if isinstance(location, str) else location / "shop.db") as database:
        yield database


@pytest.fixture
def open_shop(tmp_path):
    with ExitStack() as shops:
        yield lambda location=tmp_path, **options: shops.enter_context(Shop(location, **options))


@pytest.fixture
def shop(open_shop):
    """With the built-in responder."""
    return open_shop()


@pytest.fixture
def claude_shop(open_shop):
    return open_shop(claude=True)


@pytest.fixture
def either_shop(open_shop, location):
    """Once on each database."""
    return open_shop(location)


@pytest.fixture
def impatient(monkeypatch):
    """Short deadlines, and no pauses between retries."""
    monkeypatch.setattr("support_tools.tracking.easypost.DEADLINE", 0.6)
    monkeypatch.setattr("support_tools.agent.claude.SILENCE", 0.6)
    with stamina.set_testing(True, attempts=100, cap=True):
        yield


@pytest.fixture
def demo(tmp_path):
    """The demo shop's server, with everything healthy."""
    product = Product(tmp_path)
    product.run("outage", "clear")
    with product:
        yield product


@pytest.fixture(scope="module")
def chromium():
    path = needs(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(chromium):
    """Opens a URL in a browser that shares nothing with any other."""
    with ExitStack() as browsers:

        def visit(url, width=1200):
            page = browsers.enter_context(chromium.new_context(viewport={"width": width, "height": 800})).new_page()
            page.goto(url)
            return page

        yield visit
