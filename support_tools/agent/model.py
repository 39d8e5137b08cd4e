"""A language model, as a turn sees it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import BaseModel

from support_tools.domain.resilience import Breaker, ServiceDown
from support_tools.tools.tool import Tool

SILENCE = 10.0
"""Seconds without a byte after which a model is down."""
TOKENS_A_TOOL = 300

Message = dict[str, Any]
"""In the shape of the Messages API."""


class NoAnswer(Exception):
    """The service works, and what it said is of no use."""


class Cost(NamedTuple):
    input_tokens: int = 0
    output_tokens: int = 0
    micro_usd: int = 0


class ModelDown(ServiceDown):
    """The service failed. Only these count toward the breaker."""

    cost = Cost()
    """Of an answer that broke off."""


class Prices(NamedTuple):
    """In dollars for a million tokens, which is millionths of a dollar for one."""

    input: Decimal = Decimal(0)
    output: Decimal = Decimal(0)
    cache_read: Decimal = Decimal(0)

    def of(self, *, fresh: int = 0, written: int = 0, read: int = 0, output: int = 0) -> Cost:
        """Input tokens are fresh, written to the cache, or read from it."""
        price = (fresh + written * Decimal("1.25")) * self.input + read * self.cache_read + output * self.output
        return Cost(fresh + written + read, output, round(price))


@dataclass(frozen=True)
class Request:
    system: str
    """The same for all of a shop's conversations, so that it can be cached."""
    messages: list[Message]
    tools: Sequence[Tool] = ()
    shape: type[BaseModel] | None = None
    """If set, the answer is this as JSON."""
    max_tokens: int = 2048
    """Thinking included."""

    @property
    def input_tokens(self) -> int:
        """An estimate that errs on the high side."""
        return tokens_in([self.system, self.messages]) + TOKENS_A_TOOL * len(self.tools)


def tokens_in(content: object) -> int:
    """Roughly. Escaping makes a character outside ASCII count as two tokens."""
    return len(json.dumps(content)) // 3


class ToolUse(NamedTuple):
    id: str
    name: str
    arguments: object


@dataclass(frozen=True)
class Answer:
    stop_reason: str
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
        self.prices = Prices()
        self.judge: Model = self
        """The model that checks this one's drafts."""
        self.daily_cap: int | None = None
        """What this model and its judge may spend in a day, in millionths of a dollar."""
        self.breaker = Breaker()
        self.last_fault = ""

    @abstractmethod
    async def ask(self, request: Request, seconds: float) -> Answer:
        """Raises `ModelDown`, also when the seconds are up."""
