"""What goes into a step of the dialogue, and what comes out."""

from dataclasses import dataclass, field

from support_tools.agent.dialogue.scene import Scene
from support_tools.domain import words
from support_tools.domain.dialogue import Tap
from support_tools.domain.reading import Intent
from support_tools.domain.words import Phrase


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
