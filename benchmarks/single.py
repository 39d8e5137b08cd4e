"""Figures that need no peer: the browser, a look-up among a million orders, and starting.

python -m benchmarks.single
"""

import random
import shutil
import statistics
import tempfile
import time
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.stage import megabytes, ms, table, visitor
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.store import orders
from support_tools.store.database import open_database
from tests.browsing import settle
from tests.product import Product

STOPWATCH = """() => {
  const last = () => [...document.querySelectorAll(".pd-turn")].at(-1);
  window.took = new Promise((done) => document.addEventListener("keydown", () => {
    const start = performance.now();
    const look = () => last()?.textContent.includes(window.marker) && last().querySelector(".pd-reply")
      ? requestAnimationFrame(() => done(performance.now() - start)) : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true }));
}"""


def browser():
    """From the Enter key to the frame that shows the reply. Every turn has a card."""
    took = {2: [], 100: []}
    with tempfile.TemporaryDirectory() as folder, Product(folder) as product, sync_playwright() as playwright:
        product.run("outage", "clear")
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for run in range(5):
            page = chromium.new_page(extra_http_headers=visitor(run))
            page.goto(product.url)
            for turn in (1, 2, 97, 98, 99, 100):
                if turn == 97:
                    _fill_conversation(product, run, 94)
                    page.reload()
                marker = f"Where is order 4521{'?' * (1 + turn % 7)} sam@example.com"
                box = page.get_by_placeholder("Ask about your order")
                box.fill(marker)
                settle(page)
                page.wait_for_timeout(2000)
                page.evaluate("marker => window.marker = marker", marker)
                page.evaluate(STOPWATCH)
                box.press("Enter")
                took.get(turn, []).append(page.evaluate("window.took") / 1000)
            page.close()
    return [[f"Browser, submit to reply, turn {turn}", ms(seconds)] for turn, seconds in took.items()]


def _fill_conversation(product, run, turns):
    with open_database(product.folder / "data/demo.db") as database, database.reading() as db:
        secret = db.exec_driver_sql("SELECT secret FROM conversations ORDER BY id DESC").scalar()
    for n in range(turns):
        body = {"message": "Where is order 4521?", "conversation": secret}
        product.http.post("/api/chat", json=body, headers=visitor(1000 * (run + 1) + n)).raise_for_status()


def look_up():
    took, dice = {1000: [], 1_000_000: []}, random.Random(1)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        shops = {size: stack.enter_context(open_database(Path(folder, f"{size}.db"))) for size in took}
        for size, database in shops.items():
            for first in range(0, size, 1000):
                with database.writing() as db:
                    orders.save(db, [_order(n) for n in range(first, first + 1000)])
        for _ in range(5000):
            for size, database in shops.items():
                number, start = str(dice.randrange(size)), time.perf_counter()
                with database.reading() as db:
                    assert orders.find(db, number)
                took[size].append(time.perf_counter() - start)
    return [
        [f"Look-up among {size:,} orders", f"{statistics.median(times) * 1000:.3f} ms"] for size, times in took.items()
    ]


def _order(n):
    lines, shipments = [Line("Teapot", 1), Line("Cups", 2)], [Shipment(f"1Z{n:016}", "UPS")]
    return OrderRecord(str(n), "shipped", date(2026, 1, 1), f"{n}@example.com", lines=lines, shipments=shipments)


def start():
    rows = []
    for label, settings in {
        "no key": {},
        "a key": {"ANTHROPIC_API_KEY": "key", "ANTHROPIC_BASE_URL": "http://127.0.0.1:9"},
    }.items():
        with tempfile.TemporaryDirectory() as folder:
            took = []
            for _ in range(6):
                began = time.perf_counter()
                with Product(folder, **settings) as product:
                    took.append(time.perf_counter() - began)
                    memory = megabytes(product)
        rows.append([f"Start to ready with {label}", f"{statistics.median(took[1:]):.1f} s, {memory:.0f} MB"])
    return rows


def main():
    table(["", "Median"], [*browser(), *look_up(), *start()])


if __name__ == "__main__":
    main()
