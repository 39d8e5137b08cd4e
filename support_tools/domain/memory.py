"""What a conversation remembers from one turn to the next."""

from typing import Literal

from pydantic import BaseModel, Field

from support_tools.domain.access import Access
from support_tools.domain.orders import Order
from support_tools.domain.reading import Expecting
from support_tools.domain.results import TicketKind, Until

Wish = TicketKind | Until | Literal["status"]
Offer = TicketKind | Literal["tracking_back", "retry"]


class LatestTicket(BaseModel, frozen=True):
    kind: TicketKind
    order_number: str | None
    has_email: bool


class Memory(Access):
    ticket: LatestTicket | None = None

    # What the shopper said. None of it is trusted.
    numbers: list[str] = Field(default_factory=list)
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

    language: str | None = None

    @classmethod
    def of(cls, access: Access) -> "Memory":
        return cls(**dict(access))

    @property
    def access(self) -> Access:
        return self

    @property
    def typed_email(self) -> str | None:
        """The latest address that the shopper typed. It proves nothing."""
        return self.email

    def drop_wish(self) -> None:
        """It was met, or taken back."""
        self.wish, self.note, self.address, self.agreed, self.finding, self.code = None, "", None, False, False, None

    @property
    def orders(self) -> list[Order]:
        """The orders under discussion that are open."""
        return [opened.order for number in self.numbers if (opened := self.open_order(number))]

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
