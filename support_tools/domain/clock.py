"""The present moment, always with a zone."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)
