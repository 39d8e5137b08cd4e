"""Claude, through the anthropic SDK. Importing this module takes over a second, so it waits for a key."""

import asyncio
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import Any, cast

import anthropic
import httpx2
from anthropic.types import ToolParam, Usage

from support_tools.agent.model import SILENCE, Answer, Cost, Message, Model, ModelDown
from support_tools.domain.resilience import retry_after
from support_tools.tools.tool import Tool

LONGEST_ANSWER = 2048
"""In tokens, thinking included."""
CACHE_WRITE, CACHE_READ = Decimal("1.25"), Decimal("0.1")
"""Of the input price."""


class Claude(Model):
    def __init__(self, name: str, *, key: str, url: str, prices: tuple[Decimal, Decimal]) -> None:
        super().__init__(name)
        self._prices = prices
        http = anthropic.DefaultAsyncHttpxClient(
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=40)
        )
        # The SDK's own retries would obey any Retry-After, however long, and its timeout is per read.
        self._client = anthropic.AsyncAnthropic(
            api_key=key, base_url=url, max_retries=0, timeout=None, http_client=http
        )

    async def answer(self, system: str, tools: Sequence[Tool], messages: list[Message]) -> Answer:
        """Streams, so that silence can be told from a long answer. No word is shown before the check."""
        request = self._client.messages.stream(
            model=self.name,
            max_tokens=LONGEST_ANSWER,
            output_config={"effort": "low"},
            # One cache point for what all conversations share, and one that follows this conversation.
            system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
            cache_control={"type": "ephemeral"},
            tools=[_definition(tool) for tool in tools],
            messages=cast(Any, messages),
        )
        clock, message = asyncio.get_running_loop().time, None
        try:
            async with asyncio.timeout(SILENCE) as silence, request as stream:
                async for _ in stream:
                    message = stream.current_message_snapshot
                    if (silence.when() or 0) - clock() < SILENCE * 0.95:  # Moving a timer for each word is costly.
                        silence.reschedule(clock() + SILENCE)
            if message is None or message.stop_reason is None:  # A stream that is cut cleanly does not raise.
                raise ModelDown("The answer was cut off.", passing=True)
        except Exception as error:  # A broken stream raises anything from ValueError to UnicodeError.
            down = _down(error)
            down.cost = self._cost(message.usage) if message else None
            raise down from None
        blocks: list[dict[str, Any]] = [b.to_dict() for b in message.content if b.type != "text" or b.text.strip()]
        return Answer(message.stop_reason, blocks, self._cost(message.usage))

    def _cost(self, usage: Usage) -> Cost:
        written, read = usage.cache_creation_input_tokens or 0, usage.cache_read_input_tokens or 0
        price_in, price_out = self._prices
        cost = (
            usage.input_tokens + written * CACHE_WRITE + read * CACHE_READ
        ) * price_in + usage.output_tokens * price_out
        return Cost(usage.input_tokens + written + read, usage.output_tokens, round(cost))

    async def probe(self) -> None:
        """Check the key and the model's name, at no cost."""
        try:
            async with asyncio.timeout(SILENCE):
                await self._client.models.retrieve(self.name)
        except Exception as error:
            raise _down(error) from error

    async def close(self) -> None:
        await self._client.close()


@cache
def _definition(tool: Tool) -> ToolParam:
    schema = tool.arguments.model_json_schema()
    for part in (schema, *schema["properties"].values()):
        del part["title"]  # Only the name again, at the price of tokens.
    return {"name": tool.name, "description": tool.description, "input_schema": schema}


def _down(error: Exception) -> ModelDown:
    match error:
        case ModelDown():
            return error
        case TimeoutError():
            return ModelDown("The model went silent.")
        case anthropic.APIStatusError(status_code=401 | 403):
            return ModelDown("The API key was not accepted.")
        case anthropic.APIStatusError(status_code=429):
            # A rate limit says when to come back. A spend limit doesn't, and a retry would not help.
            rest = retry_after(error.response.headers)
            return ModelDown("The account is over a rate or spend limit.", passing=rest > 0, rest=rest)
        case anthropic.APIStatusError(status_code=status) if 400 <= status < 500:
            return ModelDown(f"The request was refused ({status}).")
        case anthropic.APIStatusError():  # Also with status 200, when the error comes in mid-stream.
            return ModelDown("The service is overloaded or failing.", passing=True)
        case anthropic.APIConnectionError() | httpx2.HTTPError():
            return ModelDown("The service could not be reached.", passing=True)
    return ModelDown(f"The answer could not be read ({type(error).__name__}).", passing=True)
