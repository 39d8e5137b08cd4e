"""The days that a report covers, by the shop's own clock."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from support_tools.domain.shop import Profile


@dataclass(frozen=True)
class Period:
    """The last `length` days, today included."""

    shop: Profile
    length: int

    @property
    def days(self) -> list[date]:
        today = self.shop.today()
        return [today - timedelta(days=back) for back in reversed(range(self.length))]

    @property
    def since(self) -> datetime:
        return self._midnight(self.days[0])

    def bounds(self, day: date) -> tuple[datetime, datetime]:
        return self._midnight(day), self._midnight(day + timedelta(days=1))

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.shop.zone)
