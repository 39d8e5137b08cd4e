"""What code understood of a shopper's message."""

from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from support_tools.domain.results import TICKET_KINDS, Policy, TicketKind

Topic = Literal["order_status", "cancel", "return", "address", "human", "other"]

OrderQuestion = Literal[
    "status", "when", "where", "tracking", "contents", "explain", "time_of_day", "signature", "instructions",
    "pickup", "watch_delivery", "watch_tracking", "stop_watching",
]  # fmt: skip
"""What can be answered, or done, once an order is open."""
ORDER_QUESTIONS: tuple[OrderQuestion, ...] = get_args(OrderQuestion)

Position = Literal["first", "second", "third", "last"]
POSITIONS = {"first": 0, "second": 1, "third": 2, "last": -1}

Move = Literal[
    "yes", "no", "hedge", "yes_but", "withdraw", "thanks", "greeting", "help", "who", "retry", "upset", "aside",
    "details", "street", "photo", "no_number", "no_email", "my_orders", "my_request", "policy", "other",
]  # fmt: skip

Intent = OrderQuestion | TicketKind | Position | Move
"""The headings of the files in `data/examples`."""
ASKING: frozenset[Intent] = frozenset(
    (*ORDER_QUESTIONS, *TICKET_KINDS, "policy", "withdraw", "my_request", "my_orders", "no_number", "no_email")
)
"""Those that want something of us, where the rest answer, remark or make small talk."""

Need = Literal["number", "proof", "email", "code", "address", "which", "retry", "staff"]
"""What was last asked for, or that staff spoke last. It decides what a bare "02134" is."""


@dataclass(frozen=True)
class Point:
    """One thing that a message says: a sentence, or a part of one."""

    text: str
    intent: Intent
    chance: float = 1.0
    rivals: tuple[Intent, ...] = ()
    """What else it might mean, the likeliest first."""
    subject: str | None = None
    """What follows the colon in its examples' heading, as in "policy: opening hours"."""

    @property
    def sure(self) -> bool:
        return self.chance >= 0.5


STATUS = Point("", "status")
"""What is asked by giving an order's details and no more."""


@dataclass(frozen=True)
class Mentions:
    """The identifiers in a message, as typed. None of them proves anything yet."""

    numbers: tuple[str, ...] = ()
    """What may be order, confirmation or tracking numbers."""
    named: bool = False
    """The numbers came after a word such as "order", so they are not some other figure."""
    emails: tuple[str, ...] = ()
    mistyped_email: bool = False
    postcode: str | None = None
    code: str | None = None
    reference: str | None = None
    """Of a ticket."""
    address: str | None = None
    """A postal address, from its street on."""


@dataclass(frozen=True)
class Reading:
    message: str
    points: tuple[Point, ...]
    mentions: Mentions = Mentions()
    language: str | None = None
    """Set only where the message leaves little doubt. One that we don't speak is "other"."""
    position: Position | None = None
    """As in "when does the second box come?"."""
    tapped: bool = False


class Reader(Protocol):
    """Reads messages and policies without blocking the event loop."""

    async def read(self, message: str, asked: Need | None = None, numbers: tuple[str, ...] = ()) -> Reading:
        """`numbers` are the orders under discussion."""

    async def search(self, policies: str, question: str) -> Policy: ...

    async def problem(self) -> str | None:
        """For staff: why the sentence encoder is not in use, if it isn't."""
