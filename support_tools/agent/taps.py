"""A message that is the label of a button means what the button does, and is not read."""

from support_tools.domain import words
from support_tools.domain.dialogue import Tap
from support_tools.domain.reading import Intent, Mentions, Point, Reading
from support_tools.domain.turns import Turn
from support_tools.tools.visit import Visit

_STANDING: tuple[Intent, ...] = (
    "status", "my_orders", "person", "retry", "no_number", "watch_delivery", "watch_tracking", "stop_watching",
)  # fmt: skip
"""These buttons mean the same at any point of a conversation."""


async def read_or_tap(visit: Visit, before: Turn | None) -> Reading:
    reading = await _read(visit, visit.turn.message, before)
    if before and before.interrupted and {point.intent for point in reading.points} <= {"yes", "retry"}:
        return await _read(visit, before.message, None)  # What that turn had understood went down with it.
    return reading


async def _read(visit: Visit, message: str, before: Turn | None) -> Reading:
    taps = {words.TAPS[intent](): Tap(intent=intent) for intent in _STANDING} | (before.taps if before else {})
    if tap := taps.get(message):
        said, numbers = tap.words or message, (tap.order,) if tap.order else ()
        return Reading(said, (Point(said, tap.intent),), Mentions(numbers, named=True), tapped=True)
    dialogue = visit.memory.dialogue
    return await visit.services.reader.read(message, dialogue.asked, dialogue.numbers)
