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
from support_tools.domain.results import TICKET_KINDS
from support_tools.domain.turns import Turn
from support_tools.store import tables as t
from support_tools.store import threads
from support_tools.store.database import open_database
from tests.browsing import log_in, settle
from tests.product import Product

CONVERSATIONS, TURNS_EACH = 100_000, 3


def rows(n, dice):
    """Of one conversation, by table."""
    at = now() - timedelta(days=29 * (1 - n / CONVERSATIONS))
    message = f"Where is my order {n}? My email is buyer{n}@example.com"
    yield t.conversations, dict(id=n, secret=str(n), started_at=at, active_at=at, ended=False, turn_count=TURNS_EACH)
    yield t.memories, dict(conversation_id=n, memory="{}")
    yield t.mentions, dict(conversation_id=n, mention=f"buyer{n}@example.com")
    yield t.transcripts, dict(conversation_id=n, said=f"{message} {GOOD_NEWS} ".lower() * TURNS_EACH)
    if n % 10 == 0:
        yield from ticket(n, at, message, dice)
    for turn in range(n * TURNS_EACH, (n + 1) * TURNS_EACH):
        said = dict(message=message, reply=GOOD_NEWS, outcome=dice.choice(["answered", "open"] * 5 + ["unanswered"]))
        topic = dice.choice(["order_status"] * 5 + ["cancel", "return", "address", "human", "other"])
        yield t.turns, dict(id=turn, conversation_id=n, at=at, topic=topic, rejected=False, **said)
        yield t.records, dict(turn_id=turn, turn=Turn(id=turn, at=at, **said).model_dump_json())
        if failed := dice.random() < 0.12:
            yield t.warnings, dict(turn_id=turn, source="carrier", at=at)
        for tool, longest in (("lookup_order", 20), ("get_tracking_status", 4000)):
            outcome = dict(failed=failed, outcome="OK", attempts=1, duration_ms=dice.randrange(longest))
            yield t.tool_calls, dict(turn_id=turn, at=at, tool=tool, **outcome)


def ticket(n, at, message, dice):
    about = dict(kind=dice.choice(TICKET_KINDS), state=dice.choice(["waiting", "answered", "closed"]), note=message)
    yield t.tickets, dict(id=n, reference=f"PD-{n}", opened_at=at, state_since=at, first_reply_at=at, **about)
    yield t.ticket_chats, dict(ticket_id=n, conversation_id=n)
    for kind, author, text in (("request", "", message), ("reply", "Kim Lee", GOOD_NEWS)):
        yield (
            t.entries,
            dict(ticket_id=n, at=at, kind=kind, author=author, text=text, searchable=threads.searchable(text)),
        )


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
        return page.get_by_role("link", name=name).first.click

    def radio(name):
        return page.get_by_role("radio", name=name).click

    def search(text):
        page.get_by_label("Search").fill(text)
        page.keyboard.press("Enter")

    yield "Inbox", link("Inbox"), "text=Where is my order"
    yield "One ticket", page.locator("[class*=st-key-open] button").first.click, "text=Send and close"
    yield "Conversations", link("Conversations"), "text=No. 100000"
    yield "Search for one email", lambda: search("buyer77@example.com"), "text=No. 77 "
    yield "Search with no match", lambda: search("tulsa zeppelin"), "text=Nothing matches"
    yield "Search that all match", lambda: search("tulsa"), "text=No. 100000"
    yield "Filter with no match", page.get_by_role("button", name="Thumbs down").click, "text=Nothing matches"
    yield "Overview, 14 days", link("Overview"), "text=The rows behind"
    yield "Overview, 30 days", radio("30 days"), "text=of 300,000 replies"
    yield "Tools and spend, 30 days", link("Tools and spend"), "text=95th percentile"
    yield "Tools and spend, 14 days", radio("14 days"), "text=Spent in 14 days"


def main():
    took = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        product = Product(folder).stock("1,buyer1@example.com,2026-01-02,processing,USD,9,Kite,1,,,")
        fill(product.folder / "data/shop.db")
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
                    settle(page)
                    took.setdefault(name, []).append(time.perf_counter() - start)
    table(["Page", "Median", "Slowest"], [[name, ms(times), ms([max(times)])] for name, times in took.items()])


if __name__ == "__main__":
    main()
