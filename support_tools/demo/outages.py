"""The outage switches. They live in the demo's database, so every process sees them."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.store import documents, scans

MODES = {
    "carrier": ("healthy", "flaky", "slow", "timeout", "errors", "throttled", "garbage"),
    "orders": ("healthy", "errors"),
    "model": ("healthy", "errors", "timeout"),
    "mail": ("healthy", "errors"),
}
ALL_HEALTHY = dict.fromkeys(MODES, "healthy")


class Switches(BaseModel, frozen=True):
    modes: dict[str, str] = ALL_HEALTHY | {"carrier": "flaky"}
    failure_rate: float = Field(0.5, ge=0, le=1)
    """The share of requests that fail while the carrier is flaky."""
    changed_at: datetime | None = None


def current(db: Connection) -> Switches:
    return documents.load(db, Switches) or Switches()


def switch(db: Connection, modes: dict[str, str], failure_rate: float | None = None) -> Switches:
    for target, mode in modes.items():
        if mode not in MODES[target]:
            raise ValueError(f"{target} has no mode {mode!r}. Choose from: {', '.join(MODES[target])}.")
    before = current(db)
    rate = before.failure_rate if failure_rate is None else failure_rate
    after = Switches(modes=before.modes | modes, failure_rate=rate, changed_at=now())
    documents.save(db, after)
    scans.note_call(db)  # What went wrong under the old switches says nothing of the new.
    return after
