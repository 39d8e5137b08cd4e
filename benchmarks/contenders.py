"""Our whole product and its peers, between the same fakes, behind one way of asking."""

import itertools
import json
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.stage import PUSHES, orders, stage, visitor
from tests.fakes.carrier import signed, tracker

HERE = Path(__file__).parent
AT_HAND, ASKING = "Parcel Desk, scans at hand", "Parcel Desk, asking the carrier"
THREE_CALLS = ("SDK tool runner", "pydantic-ai")
WITH_JUDGE = tuple(f"{peer}, with a judge" for peer in THREE_CALLS)
PEERS = (*THREE_CALLS, *WITH_JUDGE, "pydantic-ai, merged tool")
_visitors = itertools.count()


class Contenders(ExitStack):
    def __init__(self):
        super().__init__()
        self.stock = {1: orders(2000, 1, 10_000), 3: orders(100, 3, 20_000)}
        everything = [*self.stock[1], *self.stock[3]]
        self.product, self.carrier, self.model = self.enter_context(stage(everything, **PUSHES))
        listing = self.product.folder / "orders.json"
        listing.write_text(json.dumps({o.number: {"email": o.email, "parcels": o.parcels} for o in everything}))
        command = [HERE / ".venv/bin/python", HERE / "peers/bots.py", self.model.url, self.carrier.url, listing]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._peers = self.enter_context(subprocess.Popen(command, env={}, text=True, **pipes))

    def new_order(self, contender, parcels=1):
        """One that nobody has asked about."""
        order = self.stock[parcels].pop()
        for code in order.parcels if contender == AT_HAND else ():
            self.product.http.post("/webhooks/easypost", **signed(tracker(code))).raise_for_status()
        return order

    def ask(self, contender, message, conversation=None):
        """What the shopper got, with the seconds it took and the calls of the model that talks."""
        self.model.requests.clear()
        self.model.judged.clear()
        if contender in PEERS:
            print(json.dumps([contender, message]), file=self._peers.stdin, flush=True)
            outcome = json.loads(self._peers.stdout.readline())
        else:
            outcome = self._ask_ours(message, conversation)
        return outcome | {"calls": len(self.model.requests)}

    def _ask_ours(self, message, conversation):
        body, card = {"message": message, "conversation": conversation}, None
        headers, start = {"Accept": "text/event-stream"} | visitor(next(_visitors)), time.perf_counter()
        with self.product.http.stream("POST", "/api/chat", json=body, headers=headers) as stream:
            for event in (json.loads(line[5:]) for line in stream.iter_lines() if line.startswith("data:")):
                if card is None and event.get("parcels") and all(parcel["status"] for parcel in event["parcels"]):
                    card = time.perf_counter() - start
        return event | {"seconds": time.perf_counter() - start, "card": card}
