"""How long the staff pages take in Chromium with 100,000 conversations, all from the last 30 days.

python -m benchmarks.pages
"""

import random
import shutil
import tempfile
import time
from datetime import timedelta

from playwright.sync_api import sync_playwright
from sqlalchemy import insert

from benchmarks.stage import GOOD_NEWS, ms, table
from support_tools.domain.clock import now
from support_tools.domain.turns import Turn
from support_tools.store import tables as t
from support_tools.store.database import open_database
from tests.browsing import log_in, settle
from tests.product import Product

CONVERSATIONS, TURNS_EACH = 100_000, 3


def rows(n, dice):
    """Of one conversation, by table."""
    at = now() - timedelta(days=29 * (1 - n / CONVERSATIONS))
    yield t.conversations, dict(id=n, secret=str(n), started_at=at, active_at=at, ended=False, turn_count=TURNS_EACH)
    yield t.memories, dict(conversation_id=n, memory="{}")
    yield t.mentions, dict(conversation_id=n, mention=f"buyer{n}@example.com")
    if n % 10 == 0:
        state = dice.choice(["waiting", "answered", "closed"])
        yield (
            t.tickets,
            dict(conversation_id=n, reference=f"PD-{n}", kind="person", state=state, note="Help", opened_at=at),
        )
    for turn in range(n * TURNS_EACH, (n + 1) * TURNS_EACH):
        said = dict(message=f"Where is my order {n}? My email is buyer{n}@example.com", reply=GOOD_NEWS)
        topic = dice.choice(["order_status"] * 5 + ["cancel", "return", "address", "human", "other"])
        yield t.turns, dict(id=turn, conversation_id=n, at=at, topic=topic, rejected=False, **said)
        yield t.records, dict(turn_id=turn, turn=Turn(id=turn, at=at, **said).model_dump_json())
        if failed := dice.random() < 0.12:
            yield t.warnings, dict(turn_id=turn, source="carrier", at=at)
        for tool, longest in (("lookup_order", 20), ("get_tracking_status", 4000)):
            outcome = dict(failed=failed, outcome="OK", attempts=1, duration_ms=dice.randrange(longest))
            yield t.tool_calls, dict(turn_id=turn, at=at, tool=tool, **outcome)


def fill(path):
    dice = random.Random(1)
    with open_database(path) as database:
        for first in range(1, CONVERSATIONS, 5000):
            batch = {table: [] for table in t.metadata.sorted_tables}
            for n in range(first, first + 5000):
                for table_, row in rows(n, dice):
                    batch[table_].append(row)
            with database.writing() as db:
                for table_ in filter(batch.get, batch):
                    db.execute(insert(table_), batch[table_])


def steps(page):
    """What a person does, and what is on the page once it has worked."""

    def link(name):
        return page.get_by_role("link", name=name).click

    def search(text):
        page.get_by_label("Search").fill(text)
        page.keyboard.press("Enter")

    yield "Overview, 7 days", link("Overview"), "text=95th percentile >> nth=1"
    yield "Overview, 30 days", page.get_by_role("radio", name="Last 30 days").click, "text=100,000"
    yield "Inbox", link("Inbox"), "text=Request to talk"
    yield "One ticket", page.locator("[class*=st-key-open] button").first.click, "text=Timeline"
    yield "Conversations", link("Conversations"), "text=No. 100000"
    yield "Search for one email", lambda: search("buyer77@example.com"), "text=No. 77 "
    yield "Search with no match", lambda: search("zeppelin"), "text=Nothing matches"
    yield "Search that all match", lambda: search("tulsa"), "text=No. 100000"
    yield "Filter with no match", page.get_by_role("button", name="Thumbs down").click, "text=Nothing matches"
    yield "Outages", link("Outages"), "text=Attempts"


def main():
    took = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        product = Product(folder)
        fill(product.folder / "data/demo.db")
        with product:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{product.url}/admin")
            log_in(page)
            for _ in range(5):
                for name, act, result in steps(page):
                    settle(page)
                    page.wait_for_timeout(700)
                    start = time.perf_counter()
                    act()
                    while not page.locator(result).count():
                        assert time.perf_counter() - start < 30, name
                        page.wait_for_timeout(15)
                    took.setdefault(name, []).append(time.perf_counter() - start)
    table(["Page", "Median", "Slowest"], [[name, ms(times), ms([max(times)])] for name, times in took.items()])


if __name__ == "__main__":
    main()
