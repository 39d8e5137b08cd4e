"""How a typed function becomes a tool."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from support_tools.domain.results import Result, Source
from support_tools.domain.text import printable
from support_tools.domain.words import Phrase

Word = Annotated[str, Field(max_length=254), AfterValidator(printable)]
Sentence = Annotated[str, Field(max_length=4000), AfterValidator(printable)]
Function = Callable[..., Awaitable[Result]]


class Forbidden(Exception):
    """This conversation may not do that. The text tells the model why."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[BaseModel]
    function: Function
    source: Source
    """What the warning blames when the tool times out or has a bug."""
    step: Phrase | str | None
    deed: bool
    """It does something in the shopper's name, where most tools only look."""
    needs_mail: bool


def tool(
    *, source: Source, step: Phrase | str | None = None, deed: bool = False, needs_mail: bool = False
) -> Callable[[Function], Tool]:
    """The function takes the `Visit` first. Its other parameters and its docstring are what Claude sees."""

    def define(function: Function) -> Tool:
        _visit, *parameters = inspect.signature(function).parameters.values()
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in parameters
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        arguments = create_model(function.__name__, __config__=config, **fields)
        description = " ".join((function.__doc__ or "").split())
        return Tool(function.__name__, description, arguments, function, source, step, deed, needs_mail)

    return define
