"""Claude, through the anthropic SDK. Importing this module takes over a second, so it waits for a key."""

import asyncio
import re
from functools import cache
from typing import Any

import anthropic
import httpx2
from anthropic.types import Message as Reply
from pydantic import BaseModel, ValidationError

from support_tools.agent.model import SILENCE, Answer, Cost, Model, ModelDown, Prices, Request, tokens_in
from support_tools.domain.resilience import retry_after
from support_tools.tools.tool import Tool

CACHED = {"type": "ephemeral"}
_BEFORE_EFFORT = re.compile(r"claude-3|haiku-4|sonnet-4(?!-6)|opus-4(?!-[5-8])")
"""The models that are older than the `effort` option, and refuse it."""
_OUT_OF_MONEY = re.compile(r"usage limit|spend.limit|credit balance", re.IGNORECASE)
"""A limit that the owner set has no error code, so only the message tells it from any other 400."""


def open_client(key: str, url: str) -> anthropic.AsyncAnthropic:
    http = anthropic.DefaultAsyncHttpxClient(limits=httpx2.Limits(max_connections=None, max_keepalive_connections=40))
    # The SDK's own retries would obey any Retry-After, however long.
    return anthropic.AsyncAnthropic(api_key=key, base_url=url, max_retries=0, http_client=http)


class Claude(Model):
    def __init__(self, client: anthropic.AsyncAnthropic, name: str, prices: Prices) -> None:
        super().__init__(name)
        self.prices, self._client = prices, client

    async def ask(self, request: Request, seconds: float) -> Answer:
        """Streams, so that silence can be told from a long answer. No word is shown before the check."""
        reply: Reply | None = None
        # The SDK's timeout is for each read, so the pings of a model that is thinking count as signs of life.
        call = self._client.messages.stream(**self._parameters(request), timeout=SILENCE)
        try:
            async with asyncio.timeout(seconds), call as stream:
                async for _ in stream:
                    reply = stream.current_message_snapshot
            if reply is None or reply.stop_reason is None:  # A stream that is cut cleanly does not raise.
                raise ModelDown("The answer was empty or cut off.", passing=True)
            answer = Answer(reply.stop_reason, _blocks(reply), self._cost(reply))
            if request.shape and answer.stop_reason == "end_turn":
                request.shape.model_validate_json(answer.text)
        except Exception as error:  # A broken stream raises anything from ValueError to UnicodeError.
            down = _down(error)
            down.cost = self._cost(reply) if reply else Cost()
            raise down from None
        return answer

    def _parameters(self, request: Request) -> dict[str, Any]:
        output: dict[str, Any] = {} if _BEFORE_EFFORT.search(self.name) else {"effort": "low"}
        if request.shape:
            output["format"] = {"type": "json_schema", "schema": _schema(request.shape)}
        optional = {
            "output_config": output,
            "tools": [_definition(tool) for tool in request.tools],
            "cache_control": request.tools and CACHED,  # Only a loop with tools sends its messages again.
        }
        return {
            "model": self.name,
            "max_tokens": request.max_tokens,
            "system": [{"type": "text", "text": request.system, "cache_control": CACHED}],
            "messages": request.messages,
        } | {name: value for name, value in optional.items() if value}

    def _cost(self, reply: Reply) -> Cost:
        usage = reply.usage
        return self.prices.of(
            fresh=usage.input_tokens,
            written=usage.cache_creation_input_tokens or 0,
            read=usage.cache_read_input_tokens or 0,
            # The count of output comes last, so an answer that broke off has none.
            output=usage.output_tokens if reply.stop_reason else tokens_in(_blocks(reply)),
        )

    async def close(self) -> None:
        """The judge shares this connection."""
        await self._client.close()


def _blocks(reply: Reply) -> list[dict[str, Any]]:
    return [block.to_dict() for block in reply.content if block.type != "text" or block.text.strip()]


def _definition(tool: Tool) -> dict[str, Any]:
    return {"name": tool.name, "description": tool.description, "input_schema": _schema(tool.arguments)}


@cache
def _schema(shape: type[BaseModel]) -> dict[str, Any]:
    schema = shape.model_json_schema()
    for part in (schema, *schema["properties"].values()):
        del part["title"]  # Only the name again, at the price of tokens.
    return schema


def _down(error: Exception) -> ModelDown:
    match error:
        case ModelDown():
            return error
        case TimeoutError():
            return ModelDown("The model did not finish in time.")
        case anthropic.APITimeoutError() | httpx2.TimeoutException():
            return ModelDown("The model went silent.")
        case anthropic.APIStatusError():
            return _refused(error)
        case anthropic.APIConnectionError() | httpx2.HTTPError():
            return ModelDown("The service could not be reached.", passing=True)
        case ValidationError():
            return ModelDown("The answer was not the structured output that was asked for.")
    return ModelDown(f"The answer could not be read ({type(error).__name__}).", passing=True)


def _refused(error: anthropic.APIStatusError) -> ModelDown:
    status, rest = error.status_code, retry_after(error.response.headers)
    if status == 402 or _OUT_OF_MONEY.search(f"{error.error_code} {error.api_message}"):
        return ModelDown("The Anthropic account has reached its spend limit, or has no credit left.", rest=rest)
    if status in (401, 403):
        return ModelDown("The API key was not accepted.")
    if status == 404:
        return ModelDown("The service does not know this model.")
    if status == 429:
        return ModelDown("The account is over a rate limit.", passing=rest > 0, rest=rest)
    if 400 <= status < 500:
        return ModelDown(f"The request was refused ({status}).")
    return ModelDown("The service is overloaded or failing.", passing=True)  # Also 200, for an error in mid-stream.
