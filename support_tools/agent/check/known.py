"""The evidence as text, to look literals up in. Each part is made only if a draft calls for it."""

from collections.abc import Iterator
from functools import cached_property

from support_tools.domain.evidence import Evidence


class Known:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence

    @cached_property
    def said(self) -> str:
        """By the shopper and by staff."""
        turns = self.evidence.turns
        return "\n".join([*(t.message for t in turns), *(t.reply for t in turns if t.responder == "staff")])

    @cached_property
    def text(self) -> str:
        """All of it. The arguments of tool calls are left out, because the model may have made them up."""
        evidence, shop = self.evidence, self.evidence.shop
        results = [call.result.model_dump(mode="json") for turn in evidence.turns for call in turn.calls]
        return "\n".join([self.said, shop.name, shop.reply_time, shop.policies, *_values(results)])


def _values(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _values(part)
    elif data is not None:
        yield str(data)
