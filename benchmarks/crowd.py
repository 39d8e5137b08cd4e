"""A crowd with a flaky carrier, through the API or through Streamlit's websocket.

python -m benchmarks.crowd api --shoppers 500 --seconds 60
python -m benchmarks.crowd page --shoppers 200 --seconds 60
"""

import asyncio
import html
import itertools
import json
import random
import re
import secrets
import statistics
import time
from collections import Counter, deque
from contextlib import suppress

import click
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.stage import cpu_seconds, megabytes, orders, stage, visitor
from support_tools.domain import words
from support_tools.web import cookies

EVERY, TURNS_A_CONVERSATION, FEW = 10, 10, 8
_visitors = itertools.count()


class ApiShopper:
    """On bare sockets, so that the load costs little of the two cores it shares with the product."""

    def __init__(self, product):
        self.port, self.conversation = product.port, None
        self.address = visitor(next(_visitors))["X-Forwarded-For"]

    async def ask(self, message):
        """What was shown, and whether a carrier warning was part of it."""
        body = json.dumps({"message": message, "conversation": self.conversation})
        head = f"POST /api/chat HTTP/1.0\r\nX-Forwarded-For: {self.address}"
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        turn = json.loads((await reader.read()).partition(b"\r\n\r\n")[2])
        writer.close()
        self.conversation = turn.get("conversation", self.conversation)
        return json.dumps(turn, ensure_ascii=False)

    async def leave(self):
        pass


class PageShopper:
    def __init__(self, product):
        self.url, self.socket = f"ws://127.0.0.1:{product.port}/_stcore/stream", None

    async def ask(self, message):
        if self.socket is None:
            headers = {"Cookie": f"{cookies.CHAT}={secrets.token_hex(24)}"} | visitor(next(_visitors))
            self.socket = await connect(
                self.url, additional_headers=headers, proxy=None, max_size=None, open_timeout=60
            )
            await self._run(None)
        return await self._run(message)

    async def _run(self, message):
        request, shown = BackMsg(), ""
        request.rerun_script.SetInParent()
        if message:
            request.rerun_script.widget_states.widgets.add(id=self.box).chat_input_value.data = message
        await self.socket.send(request.SerializeToString())
        while True:
            update = ForwardMsg.FromString(await self.socket.recv())
            element = update.delta.new_element
            if element.HasField("chat_input"):
                self.box = element.chat_input.id
            elif message and message in element.html.body:
                shown = element.html.body
            elif update.HasField("script_finished") and update.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                return html.unescape(shown)

    async def leave(self):
        if self.socket:
            await self.socket.close()


class Crowd:
    def __init__(self, product, carrier, stock, kind, fault):
        self.product, self.stock, self.kind = product, stock, kind
        self.served, self.counts, self.took = set(), Counter(), []
        dice = random.Random(1)

        def flaky(code):
            if dice.random() < 0.5:
                return "500"
            self.served.add(code)
            return "in_transit"

        carrier.behaviour = flaky if fault == "flaky" else lambda code: fault

    async def turn(self, shopper):
        """Each message is about a new order, so no cache ever answers."""
        order, start = self.stock.pop(), time.perf_counter()
        shown = await shopper.ask(order.question)
        seconds = time.perf_counter() - start
        if words.BUSY() in shown:
            self.counts["refused"] += 1
            self.counts["refused within 1 s"] += seconds < 1
            return
        self.took.append(seconds)
        self.counts["turns"] += 1
        self.counts["lost"] += not re.search(r'pd-reply|"reply": "\w', shown)
        self.counts["mixed up"] += set(re.findall(r"1Z\d{16}", shown)) != set(order.parcels)
        failed = order.parcels[0] not in self.served
        self.counts["carrier failures"] += failed
        self.counts["missing their warning"] += failed and "We couldn't get live tracking" not in shown

    async def few(self):
        """A few shoppers who start apart, and so hardly meet."""

        async def converse(n):
            await asyncio.sleep(n * 0.37)
            shopper = self.kind(self.product)
            for _ in range(TURNS_A_CONVERSATION):
                await self.turn(shopper)
            await shopper.leave()

        await asyncio.gather(*map(converse, range(FEW)))

    async def shop(self, n, shoppers, seconds):
        began, shopper = time.perf_counter() + EVERY * n / shoppers, self.kind(self.product)
        for turn in range(seconds // EVERY):
            await asyncio.sleep(began + turn * EVERY - time.perf_counter())
            if (turn + n) % TURNS_A_CONVERSATION == 0:
                await shopper.leave()
                shopper = self.kind(self.product)
            await self.turn(shopper)
        await shopper.leave()

    async def together(self, shoppers, seconds):
        everyone = asyncio.gather(*(self.shop(n, shoppers, seconds) for n in range(shoppers)))
        memory = []
        while not everyone.done():
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(everyone), seconds / 10)
            memory.append(f"{megabytes(self.product):.0f}")
        everyone.result()
        return memory

    def p95(self):
        took, self.took = self.took, []
        return statistics.quantiles(took, n=20)[-1]


@click.command()
@click.argument("door", type=click.Choice(["api", "page"]))
@click.option("--shoppers", default=500)
@click.option("--seconds", default=60)
@click.option("--carrier", "fault", type=click.Choice(["flaky", "hang"]), default="flaky")
def main(door, shoppers, seconds, fault):
    stock = orders(FEW * TURNS_A_CONVERSATION + shoppers * seconds // EVERY, 1, 100_000)
    with stage(stock) as (product, carrier, model):
        model.requests = model.judged = deque(maxlen=0)
        crowd = Crowd(product, carrier, stock, ApiShopper if door == "api" else PageShopper, fault)
        asyncio.run(crowd.few())
        few, cpu = crowd.p95(), cpu_seconds(product)
        crowd.counts.clear()
        memory = asyncio.run(crowd.together(shoppers, seconds))
        together, cpu = crowd.p95(), cpu_seconds(product) - cpu
    print(f"95th percentile: {FEW} shoppers {few:.2f} s, the crowd {together:.2f} s ({together / few:.2f}x)")
    print(", ".join(f"{count:,} {what}" for what, count in crowd.counts.items()))
    print(f"CPU a turn: {cpu / crowd.counts['turns'] * 1000:.1f} ms. Memory in MB over the run: {' '.join(memory)}")


if __name__ == "__main__":
    main()
