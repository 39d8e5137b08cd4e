"""A language model, as the loop sees it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from support_tools.domain.resilience import Breaker, ServiceDown
from support_tools.tools.tool import Tool

SILENCE = 10.0
"""Seconds without a word after which a model is down."""

Message = dict[str, Any]
"""In the shape of the Messages API."""


class NoAnswer(Exception):
    """The service works, and what it said is of no use."""


class ModelDown(ServiceDown):
    """The service failed. Only these count toward the breaker."""

    cost: "Cost | None" = None
    """Of a stream that broke off."""


class Cost(NamedTuple):
    input_tokens: int = 0
    output_tokens: int = 0
    micro_usd: int = 0


class ToolUse(NamedTuple):
    id: str
    name: str
    arguments: object


@dataclass(frozen=True)
class Answer:
    stop_reason: str | None
    blocks: list[dict[str, Any]]
    """To be replayed unchanged."""
    cost: Cost

    @property
    def text(self) -> str:
        return "".join(block["text"] for block in self.blocks if block["type"] == "text")

    @property
    def tool_uses(self) -> list[ToolUse]:
        return [ToolUse(b["id"], b["name"], b["input"]) for b in self.blocks if b["type"] == "tool_use"]


class Model(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self.breaker = Breaker()

    @abstractmethod
    async def answer(self, system: str, tools: Sequence[Tool], messages: list[Message]) -> Answer:
        """Raises `ModelDown`."""
