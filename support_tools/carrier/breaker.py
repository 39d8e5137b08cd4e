"""A circuit breaker, so that a lasting outage costs shoppers no waiting."""

import time
from collections.abc import Callable
from typing import Literal

FAILURES_TO_OPEN = 5
PROBE_AFTER = 15.0
LONGEST_REST = 300.0


class Breaker:
    """Belongs to one event loop, so it needs no lock."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._failures = 0
        self._open_until: float | None = None

    @property
    def state(self) -> Literal["closed", "open", "probing"]:
        if self._open_until is None:
            return "closed"
        return "open" if self._clock() < self._open_until else "probing"

    def allows(self) -> bool:
        """Whether to make the call. An open breaker lets one probe through now and then."""
        state = self.state
        if state == "probing":
            self._open_until = self._clock() + PROBE_AFTER
        return state != "open"

    def reset(self) -> None:
        self._failures, self._open_until = 0, None

    def failed(self, rest: float = 0) -> None:
        """`rest` is how many seconds the service asked to be left alone."""
        self._failures += 1
        pause = max(min(rest, LONGEST_REST), PROBE_AFTER if self._failures >= FAILURES_TO_OPEN else 0)
        if pause:
            self._open_until = self._clock() + pause
