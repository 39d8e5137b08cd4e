"""What the benchmarks share: a stocked shop between loopback fakes, and a model that behaves as Claude usually does."""

import json
import re
import statistics
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

from support_tools.domain import words
from tests.fakes.carrier import WEBHOOK_SECRET, FakeCarrier, day
from tests.fakes.claude import FakeClaude, blocks, call, say
from tests.product import Product

MODEL_SECONDS, JUDGE_SECONDS, CARRIER_SECONDS = 0.6, 0.2, 0.3
GOOD_NEWS = (
    "Good news, your order has shipped with UPS and is on its way. It was last scanned in Tulsa, OK, and UPS estimates "
    f"delivery on {words.day(day(2))}. That is an estimate, not a promise. Is there anything else I can help with?"
)
PUSHES = {"PARCELDESK_CARRIER_WEBHOOK_SECRET": WEBHOOK_SECRET, "PARCELDESK_CARRIER_TRACKERS_A_DAY": "0"}
"""With no budget for trackers, the only scans at hand are those that a benchmark pushes."""
SORRY = "Sorry, I couldn't get live tracking from UPS just now, so I can't say where it is. Shall I try again?"


@dataclass(frozen=True)
class Order:
    number: str
    parcels: tuple[str, ...]

    @property
    def email(self):
        return f"buyer{self.number}@example.com"

    @property
    def question(self):
        return f"Where is my order {self.number}? My email is {self.email}"


def orders(count, parcels, first):
    return [Order(str(n), tuple(f"1Z{n:010}{p:06}" for p in range(parcels))) for n in range(first, first + count)]


def play(request, after_failure=SORRY):
    """Look the order up, track all of its parcels in one step, and answer; skipping whatever has been done."""
    messages = request["messages"]
    start = max(
        n for n, message in enumerate(messages) if message["role"] == "user" and "tool_result" not in str(message)[:400]
    )
    turn = {"messages": messages[start:]}
    uses, results = blocks(turn, "tool_use"), blocks(turn, "tool_result")
    if not uses:
        asked = re.search(r"buyer(\d+)@example.com", str(turn))
        if asked is None:
            return say("What is the email address on the order?")
        return call(request["tools"][0]["name"], order_number=asked[1], email=asked[0])
    if [use["name"] for use in uses] == ["lookup_order"]:
        codes = dict.fromkeys(re.findall(r"1Z\d{16}", json.dumps(results)))
        return [call("get_tracking_status", tracking_number=code)[0] for code in codes]
    return say(after_failure if any(result.get("is_error") for result in results) else GOOD_NEWS)


class Model(FakeClaude):
    """The SDK's tool runner sends only what is new, and leaves the rest of a thread to the server."""

    def whole(self, request):
        if request.get("thread", {}).get("type") == "continue":
            return self.thread | {"messages": self.thread["messages"] + request["messages"]}
        return request

    def frames(self, request, entry):
        if "thread" in request:
            self.thread = request | {"messages": [*request["messages"], {"role": "assistant", "content": entry}]}
        return super().frames(request, entry)


@contextmanager
def stage(stock, *, claude=True, **settings):
    with tempfile.TemporaryDirectory() as folder, FakeCarrier() as carrier, Model() as model:
        model.otherwise = play
        set_latencies(carrier, model)
        settings |= {"PARCELDESK_CARRIER_URL": carrier.url, "PARCELDESK_CARRIER_KEY": "key"}
        if claude:
            settings |= {
                "ANTHROPIC_API_KEY": "key",
                "ANTHROPIC_BASE_URL": model.url,
                "PARCELDESK_DAILY_SPEND_USD": "9999",
            }
        rows = [
            f"{o.number},{o.email},{day(-4)},shipped,USD,42.50,Teapot,1,74103,UPS,{code}"
            for o in stock
            for code in o.parcels
        ]
        with Product(folder, **settings).stock(*rows) as product:
            yield product, carrier, model


def set_latencies(carrier, model, scale=1):
    carrier.latency, model.latency = scale * CARRIER_SECONDS, scale * MODEL_SECONDS
    model.judge_latency = scale * JUDGE_SECONDS


def cpu_seconds(product):
    return sum(psutil.Process(product.process.pid).cpu_times()[:2])


def megabytes(product):
    return psutil.Process(product.process.pid).memory_info().rss / 1e6


def visitor(n):
    """Headers that give each shopper an address of their own, as a proxy would."""
    return {"X-Forwarded-For": f"127.{1 + n // 62500}.{n // 250 % 250}.{1 + n % 250}"}


def ms(seconds):
    return f"{statistics.median(seconds) * 1000:,.0f} ms"


def table(headings, rows):
    for row in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)
