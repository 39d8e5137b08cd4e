"""Fitting a message into the conversation so far: what it adds, and what the shopper now wants."""

import re
from dataclasses import dataclass

from support_tools.agent.reading import read
from support_tools.domain import words
from support_tools.domain.memory import Memory, Offer, Wish
from support_tools.domain.orders import order_key
from support_tools.domain.reading import Cue, Reading, Topic

ORDERS_AT_ONCE = 3

_WISH_BY_CUE: dict[Cue, Wish] = {
    "watch_tracking": "tracking_back",
    "watch_delivery": "delivered",
    "damaged": "damaged",
    "missing": "missing",
}
_WISH_BY_TOPIC: dict[Topic, Wish] = {
    "order_status": "status",
    "cancel": "cancel",
    "return": "return",
    "address": "address",
}
_TOPIC_BY_WISH: dict[Wish | None, Topic] = {
    "cancel": "cancel",
    "return": "return",
    "damaged": "return",
    "address": "address",
    "person": "human",
}


@dataclass(frozen=True)
class Heard:
    message: str
    reading: Reading
    topic: Topic
    on_task: bool
    """The message states a wish, or moves one along."""
    asks_for_nothing: bool
    """It is clearly a plain question, or a no. Nothing may be done in the shopper's name."""

    def has(self, cue: Cue) -> bool:
        return cue in self.reading.cues


def hear(message: str, memory: Memory) -> Heard:
    """Read the message, and update `memory` with it."""
    expecting, offer, memory.offer = memory.expecting, memory.offer, None
    reading = read(message, expecting)
    if expecting == "code" and reading == Reading():  # Perhaps they found their order number after all.
        reading = read(message, "number")
    stated, cues = stated_wish(reading), reading.cues

    moved_on = _note_details(reading, memory)
    moved_on |= _note_wish(message, stated, reading, offer, memory)
    moved_on |= _note_address(message, stated, memory)
    moved_on |= bool(cues & {"retry", "follow_up"}) and not cues & {"policy", "my_ticket", "who"}
    on_task = moved_on and bool(memory.wish or memory.numbers or memory.finding)

    # A bare number is about an order. One in a sentence on some other subject is so only if it can be looked up.
    leans_on_context = on_task and (expecting or memory.email or memory.finding or len(message.split()) <= 3)
    topic = reading.topic
    if topic == "other" and leans_on_context:
        topic = _TOPIC_BY_WISH.get(memory.wish, "order_status")
    only_asks = stated == "status" if stated else bool(cues & {"policy", "greeting"})
    declines = "no" in cues and not stated
    return Heard(message, reading, topic, on_task, declines or (only_asks and not offer and "yes" not in cues))


def stated_wish(reading: Reading) -> Wish | None:
    if reading.topic == "human":
        return "person"
    if reading.cues & {"stop_watching", "my_ticket"} or ("policy" in reading.cues and not reading.numbers):
        return None
    cued = (wish for cue, wish in _WISH_BY_CUE.items() if cue in reading.cues)
    return next(cued, _WISH_BY_TOPIC.get(reading.topic))


def _note_details(reading: Reading, memory: Memory) -> bool:
    """Order numbers and proofs. True if they lead somewhere."""
    memory.email, memory.postcode = reading.email or memory.email, reading.postcode or memory.postcode
    if reading.numbers:
        numbers = list({order_key(number): number for number in reading.numbers}.values())[:ORDERS_AT_ONCE]
        if memory.orders and numbers != memory.numbers:  # A yes, or an address, was for the other order.
            memory.agreed, memory.address = False, None
        memory.numbers, memory.wish = numbers, memory.wish or "status"
        if memory.finding:
            memory.finding, memory.code = False, None
    elif reading.cues & {"no_number", "my_orders"}:
        memory.finding, memory.numbers, memory.misses = True, [], 0
        return True
    # With nothing asked for, an email only says where staff can write.
    proof = (reading.email or reading.postcode) and (memory.wish or memory.finding)
    return bool(reading.numbers or reading.code or proof)


def _note_wish(message: str, stated: Wish | None, reading: Reading, offer: Offer | None, memory: Memory) -> bool:
    """What the shopper wants, and whether they have agreed to it. True unless the message leaves that as it was."""
    yes = "yes" in reading.cues and offer is not None
    if yes and offer == "retry" and stated is None:
        return True
    if yes and offer != "retry" and stated in (None, offer, "status"):
        memory.wish, memory.agreed = offer, True
    elif stated and stated == offer:
        # Insisting is as good as yes. A question or a second thought is not.
        memory.wish = stated
        memory.agreed = message in (memory.note, words.TAP_MISSING) or (
            len(message.split()) <= 3 and "?" not in message
        )
    elif stated:
        memory.misses *= stated == memory.wish
        memory.wish, memory.note, memory.agreed = stated, message, False
    else:
        if "no" in reading.cues:
            memory.drop_wish()
        return False
    return True


def _note_address(message: str, stated: Wish | None, memory: Memory) -> bool:
    """Take what may be the new address. It is read back before anything is sent, so a loose guess is safe."""
    if memory.wish != "address" or not (stated or memory.orders or memory.numbers):
        return False
    text = re.split(r"\bto:? ", message, maxsplit=1)[-1] if stated else message
    if stated and text == message:
        return False
    named = any(number in text.upper() for number in memory.numbers) or "@" in text
    if len(text.split()) < 3 or "?" in text or not re.search(r"\d", text) or (named and stated is None):
        return False
    memory.address, memory.agreed = text, False
    return True
