"""What staff can set about their shop."""

from datetime import date
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, field_validator

from support_tools.domain.clock import now


class Profile(BaseModel, frozen=True, str_strip_whitespace=True):
    name: str = Field("Our shop", min_length=1, max_length=60)
    accent: str = Field("#0f5f5c", pattern=r"^#[0-9a-fA-F]{6}$")
    greeting: str = Field("", max_length=400)
    """The owner's own words, shown in every language. While it is empty, a translated phrase stands in."""
    time_zone: str = "UTC"
    language: str = "en"
    """Our own text is in this language until the shopper's is known, and where we don't speak theirs."""
    reply_time: str = Field("", max_length=80)
    """Completes "Our team will reply …". While it is empty, we promise no time."""
    policies: str = Field("", max_length=20_000)
    """One section for each `## Heading`."""
    stuck_after_days: int = Field(5, ge=1, le=60)
    use_claude: bool = True

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, OSError):
            raise ValueError("is not a known time zone") from None

    @property
    def ink(self) -> str:
        """Black or white, whichever has more contrast on the accent colour (by WCAG's luminance)."""
        red, green, blue = (((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in bytes.fromhex(self.accent[1:]))
        return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> date:
        return now().astimezone(self.zone).date()
