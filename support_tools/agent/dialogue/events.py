"""What goes into a step of the dialogue, and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from support_tools.domain import words
from support_tools.domain.access import Access
from support_tools.domain.dialogue import Tap
from support_tools.domain.reading import ORDER_QUESTIONS, Intent, Point, Reading
from support_tools.domain.results import TICKET_KINDS
from support_tools.domain.turns import Turn
from support_tools.domain.words import Phrase

CLEAR = 0.8
"""How sure we must be of a yes, a call for a person or a withdrawal, since each is acted on at once."""

_WEIGHTY = {*ORDER_QUESTIONS, *TICKET_KINDS, "policy", "withdraw", "my_request", "my_orders", "no_number", "no_email"}
_HARMLESS = {
    "status",
    "when",
    "where",
    "tracking",
    "contents",
    "explain",
    "policy",
    "missing",
    "damaged",
    "wrong_item",
    "refund",
    "change",
    "question",
}
_PADDING = {"greeting", "thanks", "help", "aside", "details", "other"}


@dataclass(frozen=True)
class Scene:
    """The turn as it stands. The dialogue reads it, and changes none of it."""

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
        sure = [point for point in self.reading.points if _is_sure(point)] or self._harmless_guesses()
        weighty = [point for point in sure if point.intent in _WEIGHTY and point.intent != "question"]
        if weighty:  # Beside those, a remark on a product is background unless it is put as a question.
            sure = [point for point in sure if point.intent != "question" or point.text.endswith("?")]
        if any(point.intent not in _PADDING for point in sure):
            return [point for point in sure if point.intent not in _PADDING]
        doubts = any(not _is_sure(point) and point.intent in _WEIGHTY for point in self.reading.points)
        return [] if doubts else sorted(sure, key=lambda point: point.intent in ("greeting", "details"))[:1]

    @property
    def gives_details(self) -> bool:
        given = self.reading.mentions
        return any((given.numbers, given.emails, given.mistyped_email, given.postcode, given.code, given.reference))

    def _harmless_guesses(self) -> list[Point]:
        """Where a wrong guess costs the shopper less than being asked would."""
        return [point for point in self.reading.points if point.intent in _HARMLESS and point.chance >= 0.35][:1]

    def says(self, *intents: Intent) -> bool:
        return any(point.intent in intents for point in self.points)


def _is_sure(point: Point) -> bool:
    return point.chance >= CLEAR if point.intent == "withdraw" else point.sure


@dataclass(frozen=True)
class Heard:
    """A message has been read."""

    scene: Scene


@dataclass(frozen=True)
class Found:
    """The calls of the last plan have run."""

    scene: Scene


@dataclass(frozen=True)
class Done:
    """Nothing more will run in this turn."""

    scene: Scene
    by_claude: bool = False
    """Claude has written the reply, so we can't know what it asks or offers."""


@dataclass(frozen=True)
class StaffSpoke:
    pass


Event = Heard | Found | Done | StaffSpoke


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: dict[str, str | None]
    always: bool
    """It is a look-up, or was agreed to. Any other is left to Claude's judgement, where Claude answers."""


@dataclass
class Plan:
    calls: list[Call] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """Paragraphs of the built-in reply."""
    taps: dict[str, Tap] = field(default_factory=dict)

    def call(self, tool: str, *, always: bool = False, **arguments: str | None) -> None:
        self.calls.append(Call(tool, arguments, always))

    def say(self, *sentences: Phrase | str | None) -> None:
        if paragraph := " ".join(str(sentence) for sentence in sentences if sentence).strip():
            self.words.append(paragraph)

    def offer_taps(self, *intents: Intent, about: str = "") -> None:
        """`about` is the message that they make clear."""
        self.taps |= {words.TAPS[intent](): Tap(intent=intent, words=about) for intent in intents}

    def offer_to_send(self, kind: str) -> None:
        """A yes that says what it is for, where the reply's last words don't."""
        self.taps[words.TAP_SEND(request=words.REQUEST_NAMES[kind])] = Tap(intent="yes")
