"""EasyPost's tracker object, validated and turned into our `Tracking`."""

from datetime import date, datetime
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from support_tools.domain.parcels import ParcelStatus, Scan, Tracking
from support_tools.domain.text import printable

Words = Annotated[str, AfterValidator(lambda text: printable(text)[:200])]
Moment = datetime  # The field below takes the type's name.


class _Location(BaseModel):
    city: Words | None = None
    state: Words | None = None


class _Event(BaseModel):
    message: Words | None = None
    status: str | None = None
    datetime: Moment | None = None
    tracking_location: _Location | None = None

    def scan(self) -> Scan:
        where = self.tracking_location or _Location()
        city = where.city.title() if where.city and where.city.isupper() else where.city
        at = self.datetime and self.datetime.replace(tzinfo=None)
        return Scan(at=at, message=self.message or "", place=", ".join(filter(None, (city, where.state))) or None)


class _CarrierDetail(BaseModel):
    est_delivery_date_local: date | None = None


class TrackerReply(BaseModel):
    tracking_code: str
    status: ParcelStatus
    status_detail: Words | None = None
    signed_by: Words | None = None
    est_delivery_date: datetime | None = None
    carrier_detail: _CarrierDetail | None = None
    tracking_details: list[_Event] | None = None

    def tracking(self, checked_at: datetime) -> Tracking:
        local = self.carrier_detail.est_delivery_date_local if self.carrier_detail else None
        # The estimate is a day written as midnight UTC. Converting its zone would give the day before.
        estimate = local or (self.est_delivery_date.date() if self.est_delivery_date else None)
        # Times from different zones don't sort, so the order is EasyPost's, and its status picks the latest event.
        events = list(reversed(self.tracking_details or []))
        if latest := next((event for event in events if event.status == self.status == "delivered"), None):
            events.sort(key=lambda event: event is not latest)
        return Tracking(
            status=self.status,
            detail=self.status_detail,
            estimated_delivery=estimate,
            signed_by=self.signed_by or None,
            scans=tuple(event.scan() for event in events[:50]),
            checked_at=checked_at,
        )
