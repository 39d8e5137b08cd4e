"""Structured logs. They hold ids, names of tools and timings, and never anything a shopper wrote."""

import sys
import traceback

import stamina.instrumentation
import structlog

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()

# stamina's own hook logs a call's arguments, emails included.
stamina.instrumentation.set_on_retry_hooks([])


def configure(*, quiet: bool = False) -> None:
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger("warning" if quiet else "info"),
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )


def bug(where: str, error: BaseException) -> None:
    """Log a traceback without the exception's text, which may quote a shopper."""
    frames = [f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    log.error("bug", where=where, error=type(error).__name__, traceback=frames)
