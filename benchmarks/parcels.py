"""The Parcels page with 100,000 open parcels, from the click until its rows are on the screen.

python -m benchmarks.parcels [--in-trouble 0.2]
"""

import random
import shutil
import tempfile
import time

import click
from playwright.sync_api import expect, sync_playwright

from benchmarks.stage import ms, table
from support_tools.domain.clock import now
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.store import orders
from support_tools.store.database import open_database
from support_tools.tracking.recording import record
from support_tools.tracking.replies import TrackerReply
from tests.browsing import click as press
from tests.browsing import log_in, settle
from tests.fakes.carrier import day, tracker
from tests.product import Product

OPEN, DELIVERED, RUNS = 100_000, 20_000, 5
TROUBLES = [{"scanned": -9}, {"due": -1}, {"detail": "held"}, {"detail": "lost"}, {"status": "available_for_pickup"}]


def fill(database, in_trouble):
    def report(**story):
        reply = tracker("", **story)
        return TrackerReply(**reply | {"tracking_details": reply["tracking_details"] * 6}).tracking(now())

    dice, calm, delivered = random.Random(1), report(), report(status="delivered")
    troubles = [report(**story) for story in TROUBLES]
    for first in range(0, OPEN + DELIVERED, 2000):
        codes = {n: f"1Z{dice.getrandbits(50):016}" for n in range(first, first + 2000)}
        news = (
            delivered if n >= OPEN else dice.choice(troubles) if dice.random() < in_trouble else calm for n in codes
        )
        with database.writing() as db:
            orders.save(db, [_order(n, code) for n, code in codes.items()])
            record(db, list(zip(codes.values(), news, strict=True)))


def _order(n, code):
    parts = {"lines": [Line("Teapot", 1)], "shipments": [Shipment(code, "UPS")]}
    return OrderRecord(f"B{n}", "shipped", day(-12), f"{n}@example.com", **parts)


def timed(page, action, trouble):
    settle(page)
    start = time.perf_counter()
    action()
    page.wait_for_function(
        "text => [...document.querySelectorAll('.pd-troubled')].at(14)?.textContent.includes(text)", arg=trouble
    )
    return time.perf_counter() - start


@click.command()
@click.option("--in-trouble", default=0.2, help="The share of the open parcels that the page lists.")
def main(in_trouble):
    opening, filtering = [], []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        product = Product(folder).stock(f"1,a@example.com,{day(-1)},processing,USD,1,Teapot,1,,,")
        with open_database(product.folder / "data/shop.db") as database:
            fill(database, in_trouble)
        with product:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{product.url}/admin-inbox")
            log_in(page)
            late = page.locator(".st-key-parcels_trouble").get_by_text("Late")
            for _ in range(RUNS):
                opening.append(timed(page, lambda: press(page, "Parcels", "link"), "Lost"))
                filtering.append(timed(page, late.click, "Late"))
                timed(page, late.click, "Lost")  # The filter would otherwise be kept.
                press(page, "Inbox", "link")
                expect(page.locator(".pd-troubled")).to_have_count(0, timeout=20_000)
    rows = [[label, ms(took), ms([max(took)])] for label, took in (("Opening", opening), ("Filtering", filtering))]
    table([f"{in_trouble:.0%} in trouble", "Median", "Slowest"], rows)


if __name__ == "__main__":
    main()
