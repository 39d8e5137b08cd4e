"""Fitting a message into the conversation so far: what it adds, and what the shopper now wants."""

from dataclasses import dataclass
from typing import get_args

from support_tools.agent.reading import read
from support_tools.domain.memory import Memory, Wish
from support_tools.domain.orders import order_key
from support_tools.domain.reading import Cue, Reading
from support_tools.domain.results import TicketKind
from support_tools.domain.turns import Topic

ORDERS_AT_ONCE = 3
TICKET_KINDS: tuple[TicketKind, ...] = get_args(TicketKind)

_BY_CUE: dict[Cue, Wish] = {
    "no_number": "find_orders",
    "my_orders": "find_orders",
    "watch_tracking": "tracking_back",
    "watch_delivery": "delivered",
    "damaged": "damaged",
    "missing": "missing",
}
_BY_TOPIC: dict[Topic, Wish] = {"order_status": "status", "cancel": "cancel", "return": "return", "address": "address"}
_TOPIC_OF: dict[Wish | None, Topic] = {
    "cancel": "cancel",
    "return": "return",
    "damaged": "return",
    "address": "address",
    "person": "human",
}


@dataclass(frozen=True)
class Heard:
    reading: Reading
    topic: Topic
    about_order: bool
    """The orders under discussion should be looked up afresh."""
    on_task: bool
    """The message states a wish, or moves one along."""
    wants_no_ticket: bool

    def has(self, cue: Cue) -> bool:
        return cue in self.reading.cues


def hear(message: str, memory: Memory) -> Heard:
    """Read the message, and update `memory` with it."""
    expecting = memory.expecting
    reading = read(message, expecting)
    cues, offer, memory.offer = reading.cues, memory.offer, None
    stated, agreed = _stated_wish(reading), "yes" in cues and offer is not None
    # An email that only says where staff can write is not the proof of an order.
    contact_only = memory.unreachable is not None and not reading.numbers and stated is None
    details = bool(reading.numbers or reading.code or ((reading.email or reading.postcode) and not contact_only))
    is_address = (
        expecting == "address" and stated is None and not (cues or reading.numbers) and len(message.split()) > 2
    )

    if reading.numbers:
        numbers = list({order_key(number): number for number in reading.numbers}.values())[:ORDERS_AT_ONCE]
        if stated is None and (memory.orders or memory.wish == "find_orders"):
            memory.wish = None  # On to another order, so the last wish doesn't carry over.
        memory.numbers, memory.agreed = numbers, False
    memory.email = reading.email or memory.email
    memory.postcode = (not is_address and reading.postcode) or memory.postcode

    if is_address:
        memory.note, memory.agreed = message, True
    elif stated:
        # Asking for what was just offered is as good as yes, which also keeps the dialogue from looping.
        memory.agreed = stated in (offer, "person") and stated != "address"
        memory.note = memory.note if stated == offer == memory.wish else message
        memory.wish = stated
    elif agreed and offer and offer != "retry":
        memory.wish, memory.agreed = offer, True
    elif "no" in cues:
        memory.wish, memory.agreed, memory.code = None, False, None
    elif memory.wish is None and memory.numbers and (details or "follow_up" in cues):
        memory.wish = "status"

    goes_on = details or agreed or is_address or bool(cues & {"retry", "follow_up"})
    on_task = bool(stated) or (goes_on and bool(memory.wish or memory.numbers))
    # A bare number is about an order. One in a sentence on some other subject is so only if it can be looked up.
    leans_on_context = on_task and (expecting or memory.email or memory.orders or len(message.split()) <= 3)
    return Heard(
        reading,
        topic=_TOPIC_OF.get(memory.wish, "order_status")
        if reading.topic == "other" and leans_on_context
        else reading.topic,
        about_order=on_task and memory.wish != "find_orders" and (memory.wish != "person" or details),
        on_task=on_task,
        wants_no_ticket=stated == "status" if stated else "no" in cues,
    )


def _stated_wish(reading: Reading) -> Wish | None:
    if reading.topic == "human":
        return "person"
    if "stop_watching" in reading.cues or ("policy" in reading.cues and not reading.numbers):
        return None
    cued = (
        wish for cue, wish in _BY_CUE.items() if cue in reading.cues and not (wish == "find_orders" and reading.numbers)
    )
    return next(cued, _BY_TOPIC.get(reading.topic))
