"""The record of what the models did in a turn."""

from typing import Literal

from pydantic import BaseModel

Role = Literal["writer", "judge"]


class ModelCall(BaseModel, frozen=True):
    model: str
    role: Role = "writer"
    outcome: str
    """The stop reason, what went wrong, or why the call was not made."""
    failed: bool = False
    """The service was at fault."""
    input_tokens: int = 0
    output_tokens: int = 0
    micro_usd: int = 0
    started_ms: int = 0
    duration_ms: int = 0


class Rejection(BaseModel, frozen=True):
    """A draft of Claude's that the shopper never saw."""

    draft: str
    reason: str
    by: Literal["code", "judge"] = "code"
    rewrite: "Rejection | None" = None
    """Set if the rewrite was rejected too. One that passed is the turn's reply."""
