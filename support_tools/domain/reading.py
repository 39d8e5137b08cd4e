"""What code understood of a shopper's message."""

from dataclasses import dataclass
from typing import Literal, Protocol

Topic = Literal["order_status", "cancel", "return", "address", "human", "other"]

Expecting = Literal["number", "proof", "email", "code", "address"]
"""What the assistant last asked for. It decides what a bare "02134" is."""

Cue = Literal[
    "yes", "no", "greeting", "thanks",
    "retry",  # "try again"
    "follow_up",  # "and the other parcel?", "anything new?"
    "missing",  # lost, stolen, or marked as delivered and not there; merely late is not missing
    "damaged",
    "no_number",  # "I don't have my order number"
    "my_orders",  # "show my orders"
    "watch_tracking",  # "email me when tracking is back"
    "watch_delivery",  # "let me know when it's delivered"
    "stop_watching",
    "my_ticket",  # "any news on my request?"
    "who",  # "am I talking to a bot?"
    "policy",  # a question about the shop's rules, prices for shipping, or hours
]  # fmt: skip


@dataclass(frozen=True)
class Reading:
    topic: Topic = "other"
    cues: frozenset[Cue] = frozenset()
    numbers: tuple[str, ...] = ()
    """Clear mentions of order numbers, in the order typed."""
    email: str | None = None
    postcode: str | None = None
    code: str | None = None
    """The six digits of an emailed code."""


class Reader(Protocol):
    """Reads messages and policies without blocking the event loop."""

    async def problem(self) -> str | None:
        """For staff: why the sentence encoder is not in use, if it isn't."""
