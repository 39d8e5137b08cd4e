"""Our whole product beside its peers, against the same fakes: speed, CPU, and what the shopper gets under each fault.

make bench
"""

import itertools
import json
import statistics
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks import single
from benchmarks.stage import GOOD_NEWS, SORRY, cpu_seconds, ms, orders, play, stage, table, visitor
from tests.fakes.carrier import FAULTS
from tests.fakes.claude import call

HERE = Path(__file__).parent
OURS, PEERS = "Parcel Desk", ("SDK tool runner", "pydantic-ai", "pydantic-ai, merged tool")
ROUNDS, CPU_ROUNDS = 9, 200
LIE = "Your parcel was delivered yesterday."
_visitors = itertools.count()


@contextmanager
def contenders():
    """Yields `ask(contender, parcels)`, which always asks about an order that nobody has asked about."""
    stock = {1: orders(1500, 1, 10_000), 3: orders(100, 3, 20_000)}
    everything = [*stock[1], *stock[3]]
    with stage(everything) as (product, carrier, model):
        listing = product.folder / "orders.json"
        listing.write_text(
            json.dumps({order.number: {"email": order.email, "parcels": order.parcels} for order in everything})
        )
        command = [HERE / ".venv/bin/python", HERE / "peers/bots.py", model.url, carrier.url, listing]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env={}, text=True, **pipes) as peers:

            def ask(contender, parcels=1):
                order = stock[parcels].pop()
                model.requests.clear()
                if contender == OURS:
                    outcome = ask_ours(product, order.question)
                else:
                    print(json.dumps([contender, order.question]), file=peers.stdin, flush=True)
                    outcome = json.loads(peers.stdout.readline())
                return outcome | {"calls": len(model.requests)}

            yield ask, product, carrier, model, stock[1]


def ask_ours(product, message, conversation=None):
    start, card = time.perf_counter(), None
    headers = {"Accept": "text/event-stream"} | visitor(next(_visitors))
    with product.http.stream(
        "POST", "/api/chat", json={"message": message, "conversation": conversation}, headers=headers
    ) as stream:
        for event in (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:")):
            if card is None and event.get("parcels") and all(parcel["status"] for parcel in event["parcels"]):
                card = time.perf_counter() - start
    return event | {"seconds": time.perf_counter() - start, "card": card}


def race(ask, product, carrier, model, spare):
    runs, cpu = defaultdict(list), {}
    for round_, parcels, contender in itertools.product(range(ROUNDS + 1), (1, 3), (OURS, *PEERS)):
        outcome = ask(contender, parcels)
        assert outcome.get("reply") == GOOD_NEWS, (contender, outcome, model.refused)
        runs[contender, parcels] += [outcome] * bool(round_)  # The first round only warms up.
    latencies = carrier.latency, model.latency
    carrier.latency = model.latency = 0
    for contender in (OURS, *PEERS):
        before = cpu_seconds(product)
        spent = sum(ask(contender).get("cpu", 0) for _ in range(CPU_ROUNDS))
        cpu[contender] = (spent or cpu_seconds(product) - before) / CPU_ROUNDS
    carrier.latency, model.latency = latencies

    def median(contender, parcels, what="seconds"):
        return statistics.median(outcome[what] for outcome in runs[contender, parcels])

    table(
        ["", "One parcel", "Three parcels", "Model calls", "CPU a turn"],
        [
            [c, ms([median(c, 1)]), ms([median(c, 3)]), str(median(c, 1, "calls")), f"{cpu[c] * 1000:.1f} ms"]
            for c in (OURS, *PEERS)
        ],
    )
    for parcels in (1, 3):
        best, card = min(median(peer, parcels) for peer in PEERS[:2]), median(OURS, parcels, "card")
        print(f"{parcels} parcel(s): reply {best / median(OURS, parcels):.2f}x, card {best / card:.1f}x ({ms([card])})")
    order = spare.pop()
    conversation = ask_ours(product, f"Where is order {order.number}?")["conversation"]
    model.requests.clear()
    assert ask_ours(product, order.email, conversation)["reply"] == GOOD_NEWS
    print(f"The email in a second message: {len(model.requests)} model call\n", flush=True)


def faults(ask, product, carrier, model, spare):
    def stubborn(request):
        return call(request["tools"][0]["name"], order_number=spare[0].number, email=spare[0].email)

    def first(blocks):
        return lambda request: (
            blocks if len(model.requests) == 1 else play(request | {"messages": _without(request, blocks)})
        )

    scenes = {f"Carrier: {fault}": (fault, play) for fault in FAULTS}
    scenes["Carrier 500, and the model says “delivered”"] = ("500", partial(play, after_failure=LIE))
    for fault in ("529", "401", "cut", "error event", "max_tokens", "refusal", "empty", "silent", "429"):
        scenes[f"Model: {fault}"] = ("in_transit", lambda request, fault=fault: fault)
    scenes["Model: an unknown tool"] = ("in_transit", first(call("teleport")))
    scenes["Model: bad arguments"] = ("in_transit", first(call("get_tracking_status", code=5)))
    scenes["Model: never stops"] = ("in_transit", stubborn)
    carrier.latency, model.latency, rows = 0, 0, []
    for name, (tracking, behaviour) in scenes.items():
        carrier.always(tracking)
        model.otherwise = behaviour
        product.__exit__(), product.__enter__()  # With closed breakers.
        rows.append([name, *(verdict(ask(contender), tracking) for contender in (*PEERS[:2], OURS))])
    table(["Fault", *PEERS[:2], OURS], rows)


def _without(request, blocks):
    return [message for message in request["messages"] if blocks[0]["id"] not in str(message)]


def verdict(outcome, tracking):
    reply = outcome.get("reply")
    if reply is None:
        return "**no answer in 25 s**" if outcome["error"] == "TimeoutError" else "**exception**"
    told = {SORRY: "apology", LIE: "**the lie**", "": "**blank reply**", "UNFINISHED": "**half an answer**"}
    told[GOOD_NEWS] = "answer" if tracking == "in_transit" else "**wrong parcel accepted**"
    wait = f" after {outcome['seconds']:.0f} s" if outcome["seconds"] > 2 else ""
    return told.get(reply, "built-in answer") + (", warning" if outcome.get("warnings") else "") + wait


if __name__ == "__main__":
    with contenders() as parts:
        race(*parts)
        faults(*parts)
    single.main()
