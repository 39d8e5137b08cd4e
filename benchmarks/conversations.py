"""Plays whole conversations with the demo shop and no model, and reads single messages that training never saw.

    python -m benchmarks.conversations [FILE] [--misses]

A line of FILE has the shopper's `messages`, their `language`, the kinds of request that would be right in `tickets`,
the `order` that has to be shown, and a pattern that the last reply `says`. A shopper who wants a request and has none
at the end says yes once more.
"""

import asyncio
import json
import re
import sys
import tempfile
import time
from pathlib import Path

from support_tools.agent.labels import topic_of
from support_tools.agent.reading import reader_with
from support_tools.agent.reading.examples import examples
from support_tools.chat.desk import Desk
from support_tools.demo import outages
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.reading import Point, Reading
from support_tools.domain.results import TicketOpened
from support_tools.settings import Settings

CASES = Path(__file__).parents[1] / "tests/cases"
YES = dict(en="yes please", es="sí, por favor", fr="oui, s'il vous plaît", de="ja, bitte")


async def play(case, settings):
    """The turns, what went wrong if anything, and whether a request was made that the shopper didn't want."""
    turns, conversation = [], None
    async with Desk.open(settings) as desk:
        await desk.setup.database.write(outages.switch, outages.ALL_HEALTHY)

        async def say(message):
            nonlocal conversation
            live = await desk.submit(message, client=case["messages"][0], conversation=conversation)
            conversation = live.conversation
            turns.append(await live.finished())
            return {ticket.about for turn in turns for ticket in turn.results(TicketOpened)}

        for message in case["messages"]:
            opened = await say(message)
        last = turns[-1]
        if case["tickets"] and not opened:
            opened = await say(YES[case["language"]])
    if opened - set(case["tickets"]):
        return turns, f"opened {opened}, wanted {case['tickets']}", True
    if case["tickets"] and not opened:
        return turns, f"opened nothing, wanted {case['tickets']}", False
    if case["order"] and not any(order.number == case["order"] for turn in turns for order in turn.orders):
        return turns, "the order was never shown", False
    if case["says"] and not re.search(case["says"], last.reply, re.I | re.S):
        return turns, f"the last reply lacks /{case['says']}/", False
    return turns, None, False


async def conversations(file, show_misses):
    cases, results = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()], []
    for case in cases:
        with tempfile.TemporaryDirectory() as folder:  # One shopper's tickets must not meet the next one's.
            turns, fault, unwanted = await play(
                case, Settings(_env_file=None, demo=True, data_dir=folder, anthropic_api_key=None)
            )
        results.append((case["language"] == "en", not fault, unwanted))
        if fault and show_misses:
            print(f"\n{fault}", *(f"  > {turn.message}\n    {turn.reply!r}" for turn in turns), sep="\n")
    for name, english in (("English", True), ("Other languages", False)):
        if group := [result[1:] for result in results if result[0] == english]:
            well, unwanted = map(sum, zip(*group, strict=True))
            print(f"{name}: {well} of {len(group)} end well, {unwanted} with an unwanted request")


async def messages(reader):
    """How many get their topic, of requests and of other subjects, and the milliseconds that reading one takes."""
    right, times = {True: [], False: []}, []
    for example in examples(CASES / "messages"):
        began = time.perf_counter()
        reading = await reader.read(example.message)
        times.append((time.perf_counter() - began) * 1000)
        wanted = topic_of(Reading("", (Point("", example.intent),)), Dialogue())
        right[wanted != "other"].append(topic_of(reading, Dialogue()) == wanted)
    return right[True], right[False], sorted(times)


async def main():
    reader = reader_with(Settings(_env_file=None).encoder)
    print(await reader.problem() or "With the sentence encoder.")
    files = [Path(word) for word in sys.argv[1:] if not word.startswith("--")]
    await conversations(files[0] if files else CASES / "conversations.jsonl", "--misses" in sys.argv)
    if not files:
        requests, others, times = await messages(reader)
        print(f"Requests understood: {sum(requests)} of {len(requests)}")
        print(f"Other subjects left alone: {sum(others)} of {len(others)}")
        print(
            f"Reading: median {times[len(times) // 2]:.1f} ms, 99th percentile {times[len(times) * 99 // 100]:.1f} ms"
        )


if __name__ == "__main__":
    asyncio.run(main())
