"""Claude's tool loop."""

import asyncio

import stamina

from support_tools.agent.history import tool_result
from support_tools.agent.model import Answer, Cost, Message, Model, ModelDown, NoAnswer
from support_tools.agent.prompt import system_prompt
from support_tools.domain import words
from support_tools.domain.drafts import ModelCall
from support_tools.domain.resilience import worth_retrying
from support_tools.domain.text import printable
from support_tools.tools.runner import Runner

MAX_MODEL_CALLS = 6
MAX_TOKENS = 150_000
MODEL_DEADLINE = 18.0
"""Seconds into the turn. The built-in responder needs the rest."""


class OverLimit(Exception):
    """One of our own caps was reached."""


async def converse(model: Model, runner: Runner, messages: list[Message]) -> str:
    """Let the model use tools until it has a draft. Raises `ModelDown`, `NoAnswer` or `OverLimit`."""
    system = system_prompt(runner.visit)
    while True:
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
                raise NoAnswer


@stamina.retry(on=worth_retrying, attempts=2, wait_initial=0.2, wait_jitter=0.2)
async def ask(model: Model, runner: Runner, system: str, messages: list[Message]) -> Answer:
    """One call, within the turn's limits and on its record."""
    visit, calls = runner.visit, runner.visit.turn.model_calls
    tokens = sum(call.input_tokens + call.output_tokens for call in calls)
    if len(calls) >= MAX_MODEL_CALLS or tokens >= MAX_TOKENS or visit.seconds >= MODEL_DEADLINE:
        raise OverLimit
    visit.step(words.WRITING)
    outcome, cost, started = "Out of time.", Cost(), visit.turn.elapsed_ms()
    try:
        async with asyncio.timeout(MODEL_DEADLINE - visit.seconds):
            answer = await model.answer(system, list(runner.tools.values()), messages)
        outcome, cost = printable(str(answer.stop_reason)), answer.cost
        return answer
    except ModelDown as down:
        outcome, cost = str(down), down.cost or cost
        raise
    except TimeoutError:
        raise OverLimit from None
    finally:
        took = visit.turn.elapsed_ms() - started
        calls.append(
            ModelCall(model=model.name, outcome=outcome, started_ms=started, duration_ms=took, **cost._asdict())
        )
