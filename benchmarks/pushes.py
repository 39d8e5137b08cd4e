"""A steady stream of pushes, and what it does to the shoppers who chat meanwhile.

python -m benchmarks.pushes [--rate 300] [--seconds 15] [--builtin]
"""

import asyncio
import itertools
import statistics
import time
from collections import deque

import click

from benchmarks.crowd import ApiShopper
from benchmarks.stage import PUSHES, cpu_seconds, ms, orders, stage, table
from support_tools.store import scans
from support_tools.store.database import open_database
from tests.fakes.carrier import signed, tracker

CONNECTIONS, MESSAGES_A_SECOND, SCANS, FLAT_OUT = 32, 10, 10, 6000


def request_about(code):
    report = tracker(code)
    event = signed(report | {"tracking_details": report["tracking_details"] * SCANS})
    head = f"X-Hmac-Signature: {event['headers']['X-Hmac-Signature']}\r\nContent-Length: {len(event['content'])}"
    return f"POST /webhooks/easypost HTTP/1.1\r\nHost: shop\r\n{head}\r\n\r\n".encode() + event["content"]


async def push(product, requests, rate=float("inf")):
    """On bare sockets, which cost little of the cores that they share with the product. Returns pushes a second."""
    waiting, began = enumerate(requests), time.perf_counter()

    async def connection():
        reader, writer = await asyncio.open_connection("127.0.0.1", product.port)
        for n, request in waiting:
            await asyncio.sleep(began + n / rate - time.perf_counter())
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 204"), head
        writer.close()

    await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))
    return len(requests) / (time.perf_counter() - began)


async def chat(product, asked_about):
    """Returns the 95th percentile of the wait for a reply."""

    async def ask(n, order):
        await asyncio.sleep(n / MESSAGES_A_SECOND)
        start = time.perf_counter()
        assert '"status": "in_transit"' in await ApiShopper(product).ask(order.question)
        return time.perf_counter() - start

    return statistics.quantiles(await asyncio.gather(*itertools.starmap(ask, enumerate(asked_about))), n=20)[-1]


async def measure(product, asked_about, steady, burst, rate):
    await push(product, [request_about(order.parcels[0]) for order in asked_about])
    await chat(product, asked_about[:10])
    quiet = await chat(product, asked_about[::2])
    reached, busy = await asyncio.gather(push(product, steady, rate), chat(product, asked_about[1::2]))
    cpu = cpu_seconds(product)
    most = await push(product, burst)
    return [
        ["Pushes a second, beside the chat", f"{reached:.0f}"],
        ["The chat's 95th percentile, without pushes", ms([quiet])],
        ["The chat's 95th percentile, with them", f"{ms([busy])} ({busy / quiet:.2f}x)"],
        ["Pushes a second, flat out", f"{most:,.0f}"],
        ["CPU a push, flat out", f"{(cpu_seconds(product) - cpu) / len(burst) * 1000:.2f} ms"],
    ]


@click.command()
@click.option("--rate", default=300)
@click.option("--seconds", default=15)
@click.option("--builtin", is_flag=True, help="With no model, whose latency would hide a slower server.")
def main(rate, seconds, builtin):
    asked_about, moving = (
        orders(2 * seconds * MESSAGES_A_SECOND, 1, 10_000),
        orders(rate * seconds + FLAT_OUT, 1, 100_000),
    )
    codes = [order.parcels[0] for order in moving]
    requests = list(map(request_about, codes))
    with stage([*asked_about, *moving], claude=not builtin, **PUSHES) as (product, _, model):
        model.requests = model.judged = deque(maxlen=0)
        rows = asyncio.run(measure(product, asked_about, requests[FLAT_OUT:], requests[:FLAT_OUT], rate))
        with open_database(product.folder / "data/shop.db") as database, database.reading() as db:
            lost = len(codes) - len(scans.last_known_of(db, codes))
    table(["", "Built-in responder" if builtin else "Claude"], [*rows, ["Lost", f"{lost} of {len(codes):,}"]])


if __name__ == "__main__":
    main()
