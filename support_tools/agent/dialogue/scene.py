"""The turn as the dialogue sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from support_tools.domain.access import Access
from support_tools.domain.reading import ASKING, POSITIONS, Intent, Mentions, Point, Reading
from support_tools.domain.results import TICKET_KINDS, Declined, Policy
from support_tools.domain.turns import Turn
from support_tools.tracking.situations import FINAL

CLEAR = 0.8
"""How sure we must be of a yes or a withdrawal, since each is acted on at once."""
LIKELY = 0.65
"""How sure we must be of a request that stands beside something clear, or that would undo an order."""
GUESS = 0.35
"""How sure we must be of something harmless, where a wrong guess costs the shopper less than being asked would."""

_PADDING = {"greeting", "thanks", "help", "aside", "details", "other"}
_HARMLESS = {
    "status", "when", "where", "tracking", "contents", "explain", "policy",
    "missing", "damaged", "wrong_item", "refund", "change", "question",
}  # fmt: skip


@dataclass(frozen=True)
class Scene:
    """The dialogue reads this, and changes none of it."""

    reading: Reading
    turn: Turn
    access: Access
    reply_time: str = ""
    can_mail: bool = False
    can_track: bool = False
    staff_have_a_request: bool = False
    need_a_code: Mapping[str, str | None] = field(default_factory=dict)
    """The open orders for which an address change calls for a code, each with its email."""

    @cached_property
    def points(self) -> list[Point]:
        """What the message is for, without its padding. It is empty when we are unsure."""
        read = self.reading.points
        sure = [point for point in read if _is_sure(point)]
        if any(point.intent in ASKING and point.intent != "question" and point.chance >= CLEAR for point in sure):
            sure = [point for point in sure if not _is_background(point)]
        if meant := [point for point in sure if point.intent not in _PADDING]:
            return meant
        if not self.staff_have_a_request and (last := read[-1]).intent in ("no", "hedge", "withdraw"):
            return [replace(last, intent="hedge")]  # Whichever it is, it is no yes.
        if doubts := [point for point in read if point.intent in ASKING and point not in sure]:
            return [point for point in doubts if point.intent in _HARMLESS and point.chance >= GUESS][:1]
        return sorted(sure, key=lambda point: point.intent in ("greeting", "details"))[:1]

    def says(self, *intents: Intent) -> Point | None:
        """The point with the first of these intents that the message has."""
        return next((point for intent in intents for point in self.points if point.intent == intent), None)

    def is_clearly(self, intent: str) -> bool:
        return any(point.intent == intent and point.chance >= CLEAR for point in self.points)

    @property
    def message(self) -> str:
        return self.reading.message

    @property
    def given(self) -> Mentions:
        return self.reading.mentions

    @property
    def gives_details(self) -> bool:
        given = self.given
        return any((given.numbers, given.emails, given.mistyped_email, given.postcode, given.code, given.reference))

    @property
    def position(self) -> Intent | None:
        return self.reading.position or next((each.intent for each in self.points if each.intent in POSITIONS), None)

    @property
    def declined(self) -> set[str]:
        return {each.reason for each in self.turn.results(Declined)}

    @property
    def has_quoted(self) -> bool:
        return any(policy.passages and policy.certain for policy in self.turn.results(Policy))

    @property
    def can_watch(self) -> bool:
        orders = self.turn.orders
        under_way = any(each.still_to_ship or any(p.situation not in FINAL for p in each.parcels) for each in orders)
        return self.can_mail and self.can_track and under_way and all(order.has_email for order in orders)


def _is_sure(point: Point) -> bool:
    """It takes more to withdraw a request, or to propose undoing an order, above all if they may only be wondering."""
    if point.intent in ("cancel", "return", "address"):
        return point.chance >= (CLEAR if "policy" in point.rivals or "hedge" in point.rivals else LIKELY)
    return point.chance >= CLEAR if point.intent == "withdraw" else point.sure


def _is_background(point: Point) -> bool:
    """Beside something clear, that is a request that we may have misread, or a mere remark on a product."""
    if point.intent == "question":
        return not point.text.endswith("?")
    return point.intent in TICKET_KINDS and point.chance < LIKELY
