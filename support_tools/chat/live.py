"""A turn while it runs. It belongs to the server; pages and API calls only follow it, and may come and go."""

import asyncio
from collections.abc import AsyncIterator

from support_tools.domain.turns import Event, Turn


class LiveTurn:
    def __init__(self, conversation: str, turn: Turn) -> None:
        self.conversation = conversation
        self.turn = turn
        self.events: list[Event] = []
        self._changed = asyncio.Event()

    @property
    def done(self) -> bool:
        return bool(self.events) and isinstance(self.events[-1], Turn)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self._changed.set()
        self._changed = asyncio.Event()

    async def follow(self) -> AsyncIterator[list[Event]]:
        """Every event from the first up to the finished turn, those that came together in one batch."""
        seen = 0
        while not (self.done and seen == len(self.events)):
            await self.changed(seen)
            batch, seen = self.events[seen:], len(self.events)
            yield batch

    async def changed(self, seen: int) -> None:
        """Returns once there are more than `seen` events."""
        while len(self.events) <= seen:
            await self._changed.wait()

    async def finished(self) -> Turn:
        while not self.done:
            await self._changed.wait()
        return self.turn
