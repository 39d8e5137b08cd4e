"""Claude's tool loop."""

import asyncio

from support_tools.agent.history import tool_result
from support_tools.agent.model import Answer, Message, Model, ModelDown, ModelFailed
from support_tools.agent.prompt import system_prompt
from support_tools.domain import words
from support_tools.domain.text import printable
from support_tools.domain.turns import ModelCall
from support_tools.tools.runner import Runner

MAX_STEPS = 6
MAX_TOKENS = 150_000
LAST_SECOND = 18.0
"""Of the turn. The built-in responder needs the rest."""


class OverLimit(Exception):
    """One of our own caps was reached."""


async def converse(model: Model, runner: Runner, messages: list[Message]) -> str:
    """Let the model use tools until it has a draft for the shopper. Raises `ModelFailed` or `OverLimit`."""
    system = system_prompt(runner.visit)
    for _ in range(MAX_STEPS):
        answer = await ask(model, runner, system, messages)
        uses = answer.tool_uses
        match answer.stop_reason:
            case "end_turn" if draft := printable(answer.text):
                return draft
            case "tool_use" if uses and len({use.id for use in uses}) == len(uses):
                # The runner never raises: a tool that fails is one more result, marked `is_error`.
                results = await asyncio.gather(*(runner.run(use.name, use.arguments) for use in uses))
                messages.append({"role": "assistant", "content": answer.blocks})
                messages.append({"role": "user", "content": list(map(tool_result, (use.id for use in uses), results))})
            case "pause_turn":
                continue
            case _:  # Empty, refused, truncated, or new to us: run nothing, and show no half answer.
                raise ModelFailed(f"No usable answer ({answer.stop_reason}).")
    raise OverLimit


async def ask(model: Model, runner: Runner, system: str, messages: list[Message]) -> Answer:
    """One call, within the turn's limits and on its record."""
    visit, turn = runner.visit, runner.visit.turn
    if visit.seconds >= LAST_SECOND or sum(c.input_tokens + c.output_tokens for c in turn.model_calls) >= MAX_TOKENS:
        raise OverLimit
    visit.step(words.WRITING)
    call = ModelCall(model=model.name, outcome="Out of time.", started_ms=turn.elapsed_ms())
    try:
        async with asyncio.timeout(LAST_SECOND - visit.seconds):
            answer = await model.answer(system, list(runner.tools.values()), messages)
        call.outcome, call.micro_usd = printable(str(answer.stop_reason)), answer.micro_usd
        call.input_tokens, call.output_tokens = answer.input_tokens, answer.output_tokens
        return answer
    except ModelDown as down:
        call.outcome = str(down)
        raise
    except TimeoutError:
        raise OverLimit from None
    finally:
        call.duration_ms = turn.elapsed_ms() - call.started_ms
        turn.model_calls.append(call)
