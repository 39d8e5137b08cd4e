"""What a conversation remembers from one turn to the next."""

from pydantic import BaseModel, Field

from support_tools.domain.access import Access
from support_tools.domain.dialogue import Dialogue


class Memory(BaseModel):
    access: Access = Field(default_factory=Access)
    dialogue: Dialogue = Field(default_factory=Dialogue)
    language: str | None = None
    """Of our own text. Until it is known, the shop's default is spoken."""

    @property
    def typed_email(self) -> str | None:
        """The latest address that the shopper typed. It proves nothing."""
        return self.dialogue.emails[-1] if self.dialogue.emails else None
