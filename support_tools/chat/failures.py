"""Keeping one failed piece of background work from stopping the rest."""

from collections.abc import Iterator
from contextlib import contextmanager

from support_tools import logs
from support_tools.domain.resilience import StoreDown


@contextmanager
def logging_failures(what: str) -> Iterator[None]:
    """A failure in the block is logged, and goes no further."""
    try:
        yield
    except* StoreDown as down:
        logs.log.warning("database down", reason=str(down.exceptions[0]))
    except* Exception as errors:
        logs.bug(what, errors.exceptions[0])
