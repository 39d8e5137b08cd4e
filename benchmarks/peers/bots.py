"""The same bot on the SDK's tool runner and on pydantic-ai. It runs in the peers' own environment.

Arguments: the model's URL, the carrier's URL, and a JSON file of orders. Each line of input is a JSON list of a peer
and a message; each line of output is what the shopper got, with the seconds and the CPU seconds it took.
"""

import asyncio
import json
import sys
import time
from pathlib import Path

import anthropic
import httpx2
from pydantic_ai import Agent
from pydantic_ai.capabilities import Hooks
from pydantic_ai.exceptions import ToolFailed
from pydantic_ai.models.anthropic import AnthropicModel
from pydantic_ai.providers.anthropic import AnthropicProvider

MODEL, PROMPT, GIVE_UP = "claude-sonnet-5-6", "You help a shop's customers track orders. Tools may fail.", 25
JUDGE = "claude-haiku-5-5"
VERDICT = {
    "type": "object",
    "properties": {"supported": {"type": "boolean"}, "problem": {"type": "string"}},
    "required": ["supported", "problem"],
    "additionalProperties": False,
}
model_url, carrier_url, orders_file = sys.argv[1:]
orders = json.loads(Path(orders_file).read_text())
client = anthropic.AsyncAnthropic(api_key="key", base_url=model_url)
carrier = httpx2.AsyncClient(base_url=carrier_url)
evidence = []


async def lookup_order(order_number: str, email: str) -> str:
    """Find an order and its tracking numbers."""
    order = orders.get(order_number)
    return json.dumps(order) if order and order["email"] == email else "No order matches."


async def get_tracking_status(tracking_number: str) -> str:
    """Ask the carrier where a parcel is."""
    response = await carrier.post("/trackers", json={"tracker": {"tracking_code": tracking_number}})
    tracker = response.raise_for_status().json()
    evidence.append({name: tracker[name] for name in ("status", "est_delivery_date", "tracking_details")})
    return json.dumps(evidence[-1])


async def order_with_tracking(order_number: str, email: str) -> str:
    """Find an order and track all of its parcels."""
    parcels = await asyncio.gather(*map(get_tracking_status, orders[order_number]["parcels"]))
    return json.dumps([await lookup_order(order_number, email), *parcels])


def on_tool_runner():
    tools = [anthropic.beta_async_tool(tool) for tool in (lookup_order, get_tracking_status)]

    async def answer(message):
        messages = [{"role": "user", "content": message}]
        runner = client.beta.messages.tool_runner(
            model=MODEL, max_tokens=2048, system=PROMPT, tools=tools, messages=messages, stream=True, max_iterations=6
        )
        return "".join(block.text for block in (await runner.until_done()).content if block.type == "text")

    return answer


def on_pydantic_ai(*tools):
    hooks = Hooks()

    @hooks.on.tool_execute_error
    async def tell_the_model(context, *, call, tool_def, args, error):
        raise ToolFailed("The tool failed.")

    async def drain(context, events):  # A handler makes the agent stream, as the others do.
        async for _ in events:
            pass

    model = AnthropicModel(MODEL, provider=AnthropicProvider(anthropic_client=client))
    settings = {"max_tokens": 2048}
    agent = Agent(
        model,
        instructions=PROMPT,
        tools=tools,
        capabilities=[hooks],
        tool_timeout=4,
        retries=2,
        model_settings=settings,
    )

    async def answer(message):
        return (await agent.run(message, event_stream_handler=drain)).output

    return answer


def judged(answer):
    """The same peer, with the same judge as ours after its draft."""

    async def checked(message):
        evidence.clear()
        draft = await answer(message)
        case = json.dumps({"message": message, "evidence": evidence, "draft": draft})
        async with client.messages.stream(
            model=JUDGE,
            max_tokens=200,
            system="Does all that the draft states follow from the evidence?",
            messages=[{"role": "user", "content": case}],
            output_config={"format": {"type": "json_schema", "schema": VERDICT}},
        ) as stream:
            verdict = json.loads(await stream.get_final_text())
        return draft if verdict["supported"] else "Sorry, I can't answer that."

    return checked


async def main():
    peers = {
        "SDK tool runner": on_tool_runner(),
        "pydantic-ai": on_pydantic_ai(lookup_order, get_tracking_status),
        "pydantic-ai, merged tool": on_pydantic_ai(order_with_tracking),
    }
    peers |= {f"{name}, with a judge": judged(peers[name]) for name in ("SDK tool runner", "pydantic-ai")}
    while line := await asyncio.to_thread(sys.stdin.readline):
        peer, message = json.loads(line)
        start, cpu = time.perf_counter(), time.process_time()
        try:
            outcome = {"reply": await asyncio.wait_for(peers[peer](message), GIVE_UP)}
        except Exception as error:
            outcome = {"error": type(error).__name__}
        print(
            json.dumps(outcome | {"seconds": time.perf_counter() - start, "cpu": time.process_time() - cpu}), flush=True
        )


asyncio.run(main())
