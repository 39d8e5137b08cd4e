"""Everything that a reply may rest on."""

from dataclasses import dataclass
from datetime import datetime

from support_tools.domain.shop import Profile
from support_tools.domain.turns import Turn


@dataclass(frozen=True)
class Evidence:
    shop: Profile
    turns: list[Turn]
    """Oldest first. The last is the one in hand, which has no reply yet."""
    can_mail: bool = True
    verified: bool = False
    """The shopper is signed in, or has entered an emailed code."""

    @property
    def now(self) -> datetime:
        """When the message in hand arrived, on the shop's clock."""
        return self.turns[-1].at.astimezone(self.shop.zone)
