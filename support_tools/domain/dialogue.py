"""What a conversation is about. None of it is trusted: what the shopper may see is in `Access`."""

from typing import Literal

from pydantic import BaseModel

from support_tools.domain.reading import Intent, Need, Point
from support_tools.domain.results import RequestState, TicketKind

LONGEST_WORDS = 3000


class Proposal(BaseModel):
    """Something to be done in the shopper's name, which waits for their yes."""

    about: TicketKind | Literal["tracking_back"]
    words: str = ""
    """The shopper's own, for staff."""
    order: str | None = None
    item: str | None = None
    address: str | None = None
    stage: Literal["draft", "offered", "parked", "agreed"] = "draft"
    """A typed yes counts only for one that is offered. One that the shopper put off is parked, and not brought up."""
    ours: bool = False
    """We suggested it, so it gives way to whatever the shopper asks next."""
    fitted: bool = False
    """It has been held against the state of its order."""
    without_order: bool = False
    """The order can't be opened, so it goes to staff as it is."""
    times_offered: int = 0
    guess: TicketKind | None = None
    """What a message that we were unsure of most likely asks for. It is proposed if the shopper just goes on."""

    @property
    def lacks_its_order(self) -> bool:
        return self.about not in ("person", "question") and not (self.fitted or self.without_order)

    @property
    def note(self) -> str:
        """What staff read, and so in English."""
        return f"New address: {self.address}\n{self.words}".strip() if self.address else self.words

    def add_words(self, message: str) -> None:
        """Past the limit, staff still find the message in the conversation."""
        if message not in self.words and len(self.words) + len(message) < LONGEST_WORDS:
            self.words = f"{self.words}\n{message}".strip()

    def change_order(self) -> None:
        """It is for another order than we thought, so any yes has to be given anew."""
        self.order, self.item, self.stage = None, None, "draft"
        self.fitted = self.without_order = False


class Tap(BaseModel, frozen=True):
    """What a button means."""

    intent: Intent
    order: str | None = None
    words: str = ""
    """The message that it makes clear, where we had to ask."""


class Dialogue(BaseModel):
    numbers: tuple[str, ...] = ()
    """The orders under discussion: as typed, and once found as the shop writes them."""
    emails: tuple[str, ...] = ()
    postcode: str | None = None
    lacks_email: bool = False
    """They have said that they can't give or reach the order's email."""
    item: str | None = None
    """The item under discussion."""
    finding: bool = False
    """They don't have their order number, so it is being found by an emailed code."""
    choices: dict[str, tuple[str, ...]] = {}
    """The orders that were listed to choose from, each with the names of its items."""

    questions: tuple[Point, ...] = ()
    """About an order, and not yet answered."""
    latest: tuple[Point, ...] = ()
    """What "try again" and "and the stove?" repeat."""
    told: list[str] = []
    """The latest answer about an order. Having to give it twice brings the offer of our team."""
    proposal: Proposal | None = None
    request: RequestState | None = None
    """The latest that staff were given."""
    spoke_of_request: bool = False
    """No order has come up since, so "never mind" is about that request."""

    asked: Need | None = None
    misses: int = 0
    """Messages in a row that did not bring what was asked for."""

    @property
    def own_proposal(self) -> Proposal | None:
        """The proposal, if the shopper asked for it."""
        return self.proposal if self.proposal and not self.proposal.ours else None

    def turn_to(self, numbers: tuple[str, ...]) -> None:
        if numbers != self.numbers:
            self.lacks_email &= not self.numbers
            self.numbers, self.item = numbers, None
        self.finding = False
