"""Living with services that fail: when to try again, and when to leave one alone."""

import time
from collections.abc import Callable, Mapping
from typing import Literal

LONGEST_RETRY_WAIT = 2.0
FAILURES_TO_OPEN = 5
PROBE_AFTER = 15.0
LONGEST_REST = 300.0


class StoreDown(Exception):
    """The database is locked, full, gone or unreachable. The text is ours, and safe to show to staff."""


class ServiceDown(Exception):
    """The text is ours, never the service's: it goes to the model and to staff."""

    def __init__(self, message: str, *, passing: bool = False, rest: float = 0) -> None:
        super().__init__(message)
        self.passing = passing
        """Worth another attempt."""
        self.rest = rest
        """Seconds that the service asked us to wait."""


def retry_after(headers: Mapping[str, str]) -> float:
    seconds = headers.get("retry-after", "")
    return float(seconds) if seconds.isdecimal() else 0


def worth_retrying(error: BaseException) -> bool | float:
    """For stamina: no, yes, or yes after so many seconds."""
    return (
        isinstance(error, ServiceDown) and error.passing and error.rest <= LONGEST_RETRY_WAIT and (error.rest or True)
    )


class Breaker:
    """Makes a lasting outage cost shoppers no waiting. It belongs to one event loop, so it needs no lock."""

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
