"""Everything that a reply may rest on."""

from collections.abc import Sequence
from dataclasses import dataclass

from support_tools.domain.shop import Profile
from support_tools.domain.turns import ToolCall


@dataclass(frozen=True)
class Evidence:
    shop: Profile
    said: Sequence[str]
    """The shopper's messages, the present one last."""
    calls: Sequence[ToolCall]
    """This turn's tool record."""
    earlier: Sequence[ToolCall] = ()
    """The tool records of earlier turns, oldest first."""
    staff_said: Sequence[str] = ()
    can_mail: bool = True
    """A shop without mail never offers an email."""
