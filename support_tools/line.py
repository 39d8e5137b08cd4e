"""Messages that a page sent while a turn was running. They wait on the server, where a reload can't lose them."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import stamina

from support_tools.domain import words
from support_tools.domain.refusals import Refused, TurnRunning, Unavailable

LONGEST = 3
SECONDS = 60


class Unsent(NamedTuple):
    message: str
    why: str
    refused: bool = False


class Line:
    """Of one conversation."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self.refused: list[Unsent] = []

    def join(self, message: str) -> None:
        if len(self.waiting) >= LONGEST:
            raise TurnRunning(words.TURN_RUNNING)
        self.waiting.append(message)

    async def work_off(self, start: Callable[[str], Awaitable[object]]) -> None:
        while self.waiting:
            try:
                async for attempt in stamina.retry_context((TurnRunning, Unavailable), None, SECONDS, wait_max=0.25):
                    with attempt:
                        await start(self.waiting[0])
            except Refused as refusal:
                self.refused.append(Unsent(self.waiting[0], str(refusal), refused=True))
            finally:
                del self.waiting[0]

    def tell(self) -> list[Unsent]:
        """A refusal is told once."""
        refused, self.refused = self.refused, []
        return refused + [Unsent(message, words.WAITING_TO_SEND) for message in self.waiting]
