"""What a tool can return. A `Failure` is a tool that could not do its job; all the rest are answers."""

from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, Field

from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel

Source = Literal["carrier", "orders", "mail", "model", "agent"]
TicketKind = Literal["person", "cancel", "address", "return", "missing", "damaged"]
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


class OrderList(BaseModel, frozen=True):
    """A verified customer's latest orders."""

    kind: Literal["order_list"] = "order_list"
    orders: tuple[Order, ...]
    records_from: datetime | None = None


class Declined(BaseModel, frozen=True):
    """Nothing broke, and nothing was done: the shopper has to give something first, or wait."""

    kind: Literal["declined"] = "declined"
    reason: Literal["needs_proof", "needs_email", "needs_code", "wrong_code", "paused", "too_many_codes", "no_address"]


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


class TicketOpened(BaseModel, frozen=True):
    kind: Literal["ticket"] = "ticket"
    reference: str
    about: TicketKind
    order_number: str | None = None
    already_open: bool = False
    unverified: bool = False
    """Staff will confirm who is asking before they act."""
    reply_by_email: bool = False
    reply_time: str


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


DEEDS = (TicketOpened, Watching, WatchStopped, CodeSent)
"""Results that mean something was done."""


Result = Annotated[
    OrderFound | NoMatch | OrderList | Declined | Tracked | Policy
    | TicketOpened | Watching | WatchStopped | CodeSent | Failure,
    Field(discriminator="kind"),
]  # fmt: skip
