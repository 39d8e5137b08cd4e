"""The record of what the models did in a turn."""

from pydantic import BaseModel


class ModelCall(BaseModel, frozen=True):
    model: str
    outcome: str
    """The stop reason, or what went wrong."""
    input_tokens: int = 0
    output_tokens: int = 0
    micro_usd: int = 0
    started_ms: int = 0
    duration_ms: int = 0


class Rejection(BaseModel, frozen=True):
    """A draft of Claude's that the shopper never saw."""

    draft: str
    reason: str
