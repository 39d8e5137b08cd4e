"""What a tool works with: the shop's services, and the turn in hand. Identity arrives here, never as an argument."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from support_tools.domain.access import Access
from support_tools.domain.memory import Memory
from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.reading import Reader
from support_tools.domain.shop import Profile
from support_tools.domain.turns import Alert, Event, Step, Turn
from support_tools.mail.smtp import Mailer
from support_tools.orders.book import OrderBook
from support_tools.store.conversations import Conversation
from support_tools.store.database import Database
from support_tools.tracking.tracker import Tracker


@dataclass(frozen=True)
class Services:
    database: Database
    orders: OrderBook
    tracker: Tracker | None
    mailer: Mailer | None
    reader: Reader


@dataclass
class Visit:
    services: Services
    shop: Profile
    conversation: Conversation
    client: str
    """A hash of the shopper's network address."""
    turn: Turn
    emit: Callable[[Event], None]
    retries: dict[str, int] = field(default_factory=dict)
    """By tracking number."""
    began: float = field(default_factory=time.monotonic)

    @property
    def memory(self) -> Memory:
        return self.conversation.memory

    @property
    def access(self) -> Access:
        return self.memory.access

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    def step(self, text: str) -> None:
        if (step := Step(text=text)) not in self.turn.steps:
            self.turn.steps.append(step)
            self.emit(step)

    def warn(self, alert: Alert) -> None:
        if alert not in self.turn.warnings:
            self.turn.warnings.append(alert)
            self.emit(alert)

    def show(self, order: Order, news: Parcel | None = None) -> None:
        """Put the order's card on the turn, or update one parcel of the card that is there."""
        cards = {card.number: card for card in self.turn.orders}
        if order.number in cards and news is None:
            return
        card = cards.get(order.number, order)
        if news:
            parcels = tuple(
                news if parcel.tracking_number == news.tracking_number else parcel for parcel in card.parcels
            )
            card = card.model_copy(update={"parcels": parcels})
        self.turn.orders = list((cards | {card.number: card}).values())
        self.emit(card)

    def show_parcel(self, parcel: Parcel) -> None:
        """Put a parcel on the turn without its order, or update the one that is there."""
        shown = {each.tracking_number: each for each in (*self.turn.parcels, parcel)}
        self.turn.parcels = list(shown.values())
