"""What a conversation remembers from one turn to the next."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from support_tools.domain.clock import now
from support_tools.domain.orders import Order, order_key
from support_tools.domain.reading import Expecting
from support_tools.domain.results import TicketKind, Until

Proof = Literal["email", "postcode", "code", "token"]
Wish = TicketKind | Until | Literal["status"]
Offer = TicketKind | Literal["tracking_back", "retry"]


class Opened(BaseModel, frozen=True):
    """An order that this conversation may see, as it was last looked up."""

    order: Order
    proof: Proof
    email: str | None
    """The address on the order. Private."""


class Customer(BaseModel, frozen=True):
    """Someone who has shown that an address is theirs, and may see all of its orders."""

    email: str
    proof: Literal["code", "token"]


class PendingCode(BaseModel, frozen=True):
    email: str
    digest: str
    expires_at: datetime


class LatestTicket(BaseModel, frozen=True):
    kind: TicketKind
    order_number: str | None
    has_email: bool


class Memory(BaseModel):
    # What the shopper may see. Only tools change these.
    opened: dict[str, Opened] = {}
    customer: Customer | None = None
    signed_in: str | None = None
    """Who the shop said was there when the conversation began."""
    code: PendingCode | None = None
    code_failed: bool = False
    """A code could not be sent, so an address change goes ahead as unverified."""
    ticket: LatestTicket | None = None

    # What the shopper said. None of it is trusted.
    numbers: list[str] = []
    """The orders under discussion."""
    email: str | None = None
    postcode: str | None = None
    wish: Wish | None = None
    note: str = ""
    """The wish in the shopper's words, for staff."""
    address: str | None = None
    """Where they want the order to go."""
    agreed: bool = False
    finding: bool = False
    """They don't have their order number. The wish waits until it is found."""

    # Where the dialogue stands.
    offer: Offer | None = None
    """What "yes" would mean."""
    misses: int = 0
    """Messages in a row that brought the built-in responder no further."""

    def drop_wish(self) -> None:
        """It was met, or taken back."""
        self.wish, self.note, self.address, self.agreed, self.finding, self.code = None, "", None, False, False, None

    def open_order(self, number: str) -> Opened | None:
        return self.opened.get(order_key(number))

    @property
    def orders(self) -> list[Order]:
        """The orders under discussion that are open."""
        return [opened.order for number in self.numbers if (opened := self.open_order(number))]

    @property
    def awaits_code(self) -> bool:
        return self.code is not None and self.code.expires_at > now()

    @property
    def expecting(self) -> Expecting | None:
        """Follows from what is missing, so it holds whichever responder asked."""
        if self.code:
            return "code"
        if self.orders:
            return "address" if self.wish == "address" else None
        if self.finding and not self.customer:
            return "email"
        if self.numbers and not (self.email or self.postcode or self.customer):
            return "proof"
        return "number" if self.wish else None
