"""What a health check found."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    part: str
    state: Literal["ok", "off", "problem"]
    detail: str
    next_step: str = ""
