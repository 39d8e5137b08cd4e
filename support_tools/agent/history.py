"""The model's view of a conversation, rebuilt from our own records, so nothing stored can make a request invalid."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from support_tools.agent.model import Message
from support_tools.domain.results import Failure, Result
from support_tools.domain.turns import Turn

TURNS_REMEMBERED = 12
STAFF_WROTE = "(The shopper said nothing. The next message was written by a member of staff, not by you.)"


def history(turns: Iterable[Turn]) -> list[Message]:
    """The last turn is the one in hand: its message, and what gather found."""
    return [message for turn in turns for message in _messages(turn)]


def _messages(turn: Turn) -> Iterator[Message]:
    yield {"role": "user", "content": turn.message or STAFF_WROTE}
    calls = {f"toolu_{turn.id}_{n}": call for n, call in enumerate(turn.calls)}
    # Look-ups come a step before the tracking calls, whose numbers they supply.
    for step in ([i for i in calls if (calls[i].tool == "get_tracking_status") == tracks] for tracks in (False, True)):
        if step:
            uses = [{"type": "tool_use", "id": i, "name": calls[i].tool, "input": calls[i].arguments} for i in step]
            yield {"role": "assistant", "content": uses}
            yield {"role": "user", "content": [tool_result(i, calls[i].result) for i in step]}
    if turn.reply:
        yield {"role": "assistant", "content": turn.reply}


def tool_result(use_id: str, result: Result) -> dict[str, Any]:
    content = {"result": result.kind} | result.model_dump(mode="json", exclude_defaults=True)
    block = {"type": "tool_result", "tool_use_id": use_id, "content": json.dumps(content, ensure_ascii=False)}
    return block | {"is_error": True} if isinstance(result, Failure) else block
