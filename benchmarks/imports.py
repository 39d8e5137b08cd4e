"""Time and memory of importing a large CSV, and how long a chat in another process waits to write meanwhile.

python -m benchmarks.imports [--orders 100000] [--layout own|shopify] [--database postgresql://...]
"""

import csv
import multiprocessing
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from multiprocessing.connection import Connection
from pathlib import Path

import click

from support_tools.domain.clock import now
from support_tools.domain.records import Feed
from support_tools.orders.files.importing import Importer, collect_garbage_rarely
from support_tools.orders.files.questions import Choices
from support_tools.store import orders
from support_tools.store.database import Database

OWN = "order_number,email,placed_at,status,currency,total,item,quantity,postcode,carrier,tracking_number"
SHOPIFY = "Name,Email,Created at,Fulfillment Status,Currency,Total,Lineitem name,Lineitem quantity,Shipping Zip"
UNREAD = 69
"""Columns that bring the Shopify file to the width of a real export."""


def rows(count: int, layout: str) -> Iterator[list[object]]:
    """One to three items an order, and hardly any value twice, so that no cache flatters the result."""
    chance = random.Random(1)
    yield [*(OWN if layout == "own" else SHOPIFY + ",Cancelled at" + ",Other" * UNREAD).split(",")]
    for number in range(1001, 1001 + count):
        email = f"{chance.getrandbits(40):x}@example.com"
        at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(seconds=chance.randrange(700 * 86400))
        total, postcode = f"{chance.randrange(500, 99999) / 100:.2f}", f"{chance.randrange(1000, 99999):05}"
        for position in range(chance.randint(1, 3)):
            item = f"Crème pot no. {position}{chance.randrange(5000)}"
            if layout == "own":
                parcel = ["UPS", f"1Z5R8939{number:010}"]
                yield [number, email, f"{at:%FT%TZ}", "shipped", "USD", total, item, 1, postcode, *parcel]
            elif position == 0:
                details = ["fulfilled", "USD", total, item, 1, f"'{postcode}", ""]
                yield [f"#{number}", email, f"{at:%F %T} -0800", *details, *["lorem ips"] * UNREAD]
            else:
                yield [f"#{number}", email, f"{at:%F %T} -0800", "", "", "", item, 1, "", "", *[""] * UNREAD]


def chat(location: Path | str, pipe: Connection) -> None:
    """Write every 50 ms until told to stop, then send back how long each write took."""
    database, waits = Database(location), []
    pipe.send("ready")
    pipe.recv()
    while not pipe.poll(0.05):
        began = time.perf_counter()
        with database.writing() as db:
            orders.save_feed(db, Feed("shopify", now()))
        waits.append(time.perf_counter() - began)
    pipe.send(waits)


@click.command(help=__doc__)
@click.option("--orders", "count", default=100_000)
@click.option("--layout", type=click.Choice(["own", "shopify"]), default="own")
@click.option("--database", "url", help="An empty PostgreSQL database, in place of a temporary SQLite file.")
def main(count: int, layout: str, url: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path, location = Path(folder, "orders.csv"), url or Path(folder, "shop.db")
        with path.open("w", newline="", encoding="utf-8") as text:
            csv.writer(text).writerows(rows(count, layout))
        database = Database(location)
        database.migrate()
        pipe, other_end = multiprocessing.Pipe()
        multiprocessing.get_context("spawn").Process(target=chat, args=(location, other_end), daemon=True).start()
        pipe.recv()

        collect_garbage_rarely()
        began, cpu = time.perf_counter(), time.process_time()
        with Importer(location) as importer, path.open("rb") as data:
            file = importer.read(path.name, data)
            read = time.perf_counter() - began
            pipe.send("start")
            print(importer.write(file, Choices()).headline)
        took, cpu = time.perf_counter() - began, time.process_time() - cpu
        pipe.send("stop")
        waits = pipe.recv()

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"{path.stat().st_size / 1e6:.0f} MB in {took:.1f} s ({read:.1f} s to check; CPU {cpu:.1f} s)")
        print(f"Peak memory {peak:.0f} MB")
        print(f"Other writer: median {statistics.median(waits) * 1000:.0f} ms, longest {max(waits) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
