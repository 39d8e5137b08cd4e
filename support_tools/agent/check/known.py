"""The evidence as text, to look literals up in. Each form is made only if a draft calls for it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property

from support_tools.domain.evidence import Evidence

NUMBER = r"(?<![\d.,])(?:\d{1,3}(?:[ \u00a0\u202f.,']\d{3}){1,4}|\d{1,15})(?:[.,]\d\d?)?(?!\d)"
"""As in 1,234.50, 1.234,50 and 1 234,50."""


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
        shop = self.evidence.shop
        results = [call.result.model_dump(mode="json") for turn in self.evidence.turns for call in turn.calls]
        return "\n".join([self.said, shop.name, shop.reply_time, shop.policies, *_values(results)])

    def has_address(self, address: str) -> bool:
        return bool(re.search(rf"(?<![a-z0-9-]){re.escape(address.lower())}(?![a-z0-9-])", self._lower))

    def has_number(self, number: str) -> bool:
        return _value(number) in self._numbers

    def has_identifier(self, identifier: str) -> bool:
        """A part of one will do, as in "the parcel ending in 556021"."""
        return _squeezed(identifier) in self._squeezed

    @cached_property
    def _lower(self) -> str:
        return self.text.lower()

    @cached_property
    def _numbers(self) -> set[Decimal]:
        """Not the digits inside a timestamp or a tracking number. Zero is another way to say "free"."""
        text = re.sub(r"\d{4}-\d\d-\d\d\S*|\w{12,}", "~", self.text, flags=re.ASCII)
        return {Decimal(0), *map(_value, re.findall(NUMBER, text, re.ASCII))}

    @cached_property
    def _squeezed(self) -> str:
        return _squeezed(self.text)


def _values(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _values(part)
    elif data is not None:
        yield str(data)


def _squeezed(text: str) -> str:
    return text.upper().replace(" ", "").replace("-", "")


def _value(number: str) -> Decimal:
    whole, *cents = re.split(r"[.,](?=\d\d?$)", number)
    return Decimal(".".join([re.sub(r"\D", "", whole), *cents]))
