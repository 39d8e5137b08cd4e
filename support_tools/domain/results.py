"""What a tool can return. A `Failure` is a tool that could not do its job; all the rest are answers."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel

Source = Literal["carrier", "orders", "mail", "model", "agent"]
TicketKind = Literal[
    "missing", "cancel", "address", "return", "damaged", "wrong_item", "refund", "change", "question", "person",
]  # fmt: skip
TICKET_KINDS: tuple[TicketKind, ...] = get_args(TicketKind)
Until = Literal["tracking_back", "delivered"]


class OrderFound(BaseModel, frozen=True):
    kind: Literal["order"] = "order"
    order: Order


class NoMatch(BaseModel, frozen=True):
    """The look-up ran. An unknown number and a wrong proof both end here."""

    kind: Literal["no_match"] = "no_match"
    number: str
    records_from: datetime | None = None


class SeveralFit(BaseModel, frozen=True):
    """The number, as typed, fits more than one of this shopper's orders."""

    kind: Literal["several_fit"] = "several_fit"
    numbers: tuple[str, ...]


class OrderList(BaseModel, frozen=True):
    """A verified customer's latest orders."""

    kind: Literal["order_list"] = "order_list"
    orders: tuple[Order, ...]
    records_from: datetime | None = None


class Declined(BaseModel, frozen=True):
    """Nothing broke, and nothing was done: the shopper has to give something first, or wait."""

    kind: Literal["declined"] = "declined"
    reason: Literal[
        "needs_proof", "needs_email", "needs_code", "wrong_code", "paused", "too_many_codes", "too_many_requests",
        "no_address",
    ]  # fmt: skip


class Tracked(BaseModel, frozen=True):
    kind: Literal["parcel"] = "parcel"
    parcel: Parcel


class Passage(BaseModel, frozen=True):
    title: str
    text: str


class Policy(BaseModel, frozen=True):
    """No passages means that nothing covers the question."""

    kind: Literal["policy"] = "policy"
    passages: tuple[Passage, ...]
    certain: bool = True
    """False where the passage is only the closest that we have."""


class TicketOpened(BaseModel, frozen=True):
    kind: Literal["ticket"] = "ticket"
    reference: str
    about: TicketKind
    order_number: str | None = None
    item: str | None = None
    already_open: bool = False
    unverified: bool = False
    """Staff will confirm who is asking before they act."""
    reply_by_email: bool = False
    reply_time: str


class RequestState(BaseModel, frozen=True):
    reference: str
    about: TicketKind
    order_number: str | None = None
    """Left out where this conversation may not know it."""
    state: Literal["waiting", "answered", "closed", "withdrawn"]
    reply: str = ""
    """The latest reply from staff, where this conversation may read it and doesn't show it yet."""


class Requests(BaseModel, frozen=True):
    """Where requests stand, the latest first. None means that there is no such request."""

    kind: Literal["requests"] = "requests"
    requests: tuple[RequestState, ...]
    reply_time: str


class Withdrawn(BaseModel, frozen=True):
    """Staff now see the request as taken back. If they had already acted on it, that is not undone."""

    kind: Literal["withdrawn"] = "withdrawn"
    request: RequestState


class Watching(BaseModel, frozen=True):
    """One email will go to the address on the order."""

    kind: Literal["watching"] = "watching"
    order_number: str
    until: Until
    expires_in_days: int


class WatchStopped(BaseModel, frozen=True):
    kind: Literal["watch_stopped"] = "watch_stopped"
    count: int


class CodeSent(BaseModel, frozen=True):
    """A code is on its way if the address is a customer's. Whether it is stays unsaid."""

    kind: Literal["code_sent"] = "code_sent"
    digits: int
    for_open_order: bool = False
    """The address is that of an order already open, so there is nothing to hide."""
    valid_minutes: int


class Failure(BaseModel, frozen=True):
    kind: Literal["failure"] = "failure"
    source: Source
    message: str
    """Our own words, for the model and for staff. Never an exception's text or an upstream body."""
    parcel: Parcel | None = None
    """For a tracking call: the parcel, with its last known scan if there is one."""
    unsaved: bool = False
    """The tool was to store a request, where most only read."""
    lasting: bool = False
    """Trying again won't help, as when the carrier refuses a tracking number."""


DEEDS = (TicketOpened, Withdrawn, Watching, WatchStopped, CodeSent)
"""Results that mean something was done."""


Result = Annotated[
    OrderFound | NoMatch | SeveralFit | OrderList | Declined | Tracked | Policy
    | TicketOpened | Requests | Withdrawn | Watching | WatchStopped | CodeSent | Failure,
    Field(discriminator="kind"),
]  # fmt: skip
