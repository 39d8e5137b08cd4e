"""Claude's tool loop."""

import asyncio

from support_tools.agent.calls import Calls
from support_tools.agent.history import tool_result
from support_tools.agent.model import NoAnswer, Request
from support_tools.domain import words
from support_tools.domain.text import printable
from support_tools.tools.runner import Runner


async def converse(calls: Calls, runner: Runner, request: Request) -> str:
    """Let the model use tools until it has a draft. Raises `ModelDown`, `NoAnswer` or `OverLimit`.

    All that is said is added to the request's messages, so that a rewrite can go on from there.
    """
    while True:
        runner.visit.step(words.WRITING())
        answer = await calls.ask("writer", request)
        request.messages.append({"role": "assistant", "content": answer.blocks})
        uses = answer.tool_uses
        match answer.stop_reason:
            case "end_turn" if not uses and (draft := printable(answer.text)):
                return draft
            case "tool_use" if uses and len({use.id for use in uses}) == len(uses):
                # The runner never raises: a tool that fails is one more result, marked `is_error`.
                results = await asyncio.gather(*(runner.run(use.name, use.arguments) for use in uses))
                blocks = [tool_result(use.id, result) for use, result in zip(uses, results, strict=True)]
                request.messages.append({"role": "user", "content": blocks})
            case _:  # Empty, refused, truncated, or new to us: run nothing, and show no half answer.
                raise NoAnswer
