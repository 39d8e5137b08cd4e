"""The model's view of a conversation, rebuilt from our own records, so nothing stored can make a request invalid."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from support_tools.agent.model import Message, tokens_in
from support_tools.agent.prompt import about_this_turn
from support_tools.agent.summaries import Summary, summaries, summary
from support_tools.domain.evidence import Evidence
from support_tools.domain.results import Failure, Result
from support_tools.domain.turns import Turn

TURNS_REMEMBERED = 12
TOKENS_REMEMBERED = 15_000
STAFF_WROTE = "(The shopper said nothing. The next message was written by a member of staff, not by you.)"


def remembered(earlier: Sequence[Turn]) -> list[Turn]:
    """The latest turns, as many as fit."""
    turns = list(earlier[-TURNS_REMEMBERED:])
    while tokens_in([summaries(turns), [(turn.message, turn.reply) for turn in turns]]) > TOKENS_REMEMBERED:
        del turns[0]
    return turns


def history(evidence: Evidence) -> list[Message]:
    """It ends with the shopper's new message, what code has already looked up for it, and a note about the turn."""
    turns = evidence.turns
    messages = [message for each in zip(turns, summaries(turns), strict=True) for message in _messages(*each)]
    last = messages[-1]["content"]
    last[-1]["cache_control"] = {"type": "ephemeral"}  # Up to here, the next turn's request will be the same.
    last.append(_text(about_this_turn(evidence)))
    return messages


def tool_result(use_id: str, result: Result, told: Summary | None = None) -> dict[str, Any]:
    content = json.dumps(told or summary(result), ensure_ascii=False)
    block = {"type": "tool_result", "tool_use_id": use_id, "content": content}
    return block | {"is_error": True} if isinstance(result, Failure) else block


def _messages(turn: Turn, told: list[Summary]) -> Iterator[Message]:
    yield {"role": "user", "content": [_text(turn.message or STAFF_WROTE)]}
    # Look-ups come a step before the tracking calls, whose numbers they supply.
    for tracking in (False, True):
        uses, results = [], []
        for n, call in enumerate(turn.calls):
            if (call.tool == "get_tracking_status") == tracking:
                use_id = f"toolu_{turn.id}_{n}"
                uses.append({"type": "tool_use", "id": use_id, "name": call.tool, "input": call.arguments})
                results.append(tool_result(use_id, call.result, told[n]))
        if uses:
            yield {"role": "assistant", "content": uses}
            yield {"role": "user", "content": results}
    if turn.reply:
        yield {"role": "assistant", "content": turn.reply}


def _text(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}
