"""A turn: one message, everything done about it, and the reply."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.dialogue import Proposal, Tap
from support_tools.domain.drafts import ModelCall, Rejection
from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.reading import Topic
from support_tools.domain.results import DEEDS, Declined, Failure, Result, Source, Tracked

R = TypeVar("R")
Responder = Literal["claude", "builtin", "staff"]
Outcome = Literal["answered", "handed_over", "unanswered", "open"]
"""What a turn did for the shopper. It is `open` while we still ask for something, and for small talk."""


class Step(BaseModel, frozen=True):
    """Progress, in a shopper's words."""

    text: str


class Alert(BaseModel, frozen=True):
    """A warning for the shopper. Python has taken the name `Warning`."""

    source: Source
    text: str


class ToolCall(BaseModel, frozen=True):
    tool: str
    arguments: dict[str, Any]
    result: Result
    attempts: int = 1
    started_ms: int = 0
    """Since the turn began."""
    duration_ms: int = 0

    @property
    def outcome(self) -> str:
        """A few words for staff, with nothing personal in them."""
        match self.result:
            case Failure(message=message):
                return message
            case Declined(reason=name) | Tracked(parcel=Parcel(situation=name)):
                return name.replace("_", " ").capitalize()
        return "No match" if self.result.kind == "no_match" else "OK"


class Turn(BaseModel):
    id: int = 0
    at: datetime = Field(default_factory=now)
    message: str
    """Empty when staff wrote of their own accord."""
    reply: str = ""
    """Empty while the turn runs."""
    responder: Responder = "builtin"
    topic: Topic = "other"
    author: str = ""
    """The first name of the member of staff who replied."""
    language: str = "en"
    """Of our own text in this turn."""
    outcome: Outcome = "open"
    warnings: list[Alert] = []
    orders: list[Order] = []
    parcels: list[Parcel] = []
    """Those that are shown without their order."""
    wants_cards: bool = False
    """They were asked for, so they are drawn even if nothing on them has changed."""
    proposal: Proposal | None = None
    """What a yes would do."""
    suggestions: list[str] = []
    """The labels of the buttons."""
    taps: dict[str, Tap] = {}
    """What each label means."""
    steps: list[Step] = []
    calls: list[ToolCall] = []
    model_calls: list[ModelCall] = []
    rejection: Rejection | None = None
    interrupted: bool = False
    duration_ms: int = 0
    helpful: bool | None = None

    def results(self, kind: type[R]) -> list[R]:
        return [call.result for call in self.calls if isinstance(call.result, kind)]

    def has(self, *kinds: type) -> bool:
        return any(isinstance(call.result, kinds) for call in self.calls)

    @property
    def has_deed(self) -> bool:
        return self.has(*DEEDS)

    @property
    def was_only_passed_on(self) -> bool:
        """Staff have taken the chat over, so the reply says no more than that the message has reached them."""
        return self.responder == "builtin" and self.outcome == "handed_over" and not self.calls

    def cards_after(self, drawn: Sequence[Order]) -> list[Order]:
        """A card is not drawn again unless it has changed, was asked for, or goes with a warning."""
        if self.wants_cards or self.warnings:
            return self.orders
        if not self.reply:  # What has changed is known only at the end.
            return [order for order in self.orders if order.number not in {each.number for each in drawn}]
        return [order for order in self.orders if _looks(order) not in map(_looks, drawn)]

    def interrupt(self) -> None:
        """Close a turn that could not be finished."""
        self.reply, self.responder, self.interrupted = words.INTERRUPTED_REPLY(), "builtin", True
        self.outcome = "unanswered"
        self.warnings.append(Alert(source="agent", text=words.INTERRUPTED()))

    def elapsed_ms(self) -> int:
        return round((now() - self.at).total_seconds() * 1000)


def _looks(order: Order) -> object:
    return order.number, order.status, [(each.situation, each.stale, each.scans[:1]) for each in order.parcels]


Event = Step | Order | Alert | Turn
"""What a running turn tells whoever follows it. The finished `Turn` comes last."""
