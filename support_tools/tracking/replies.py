"""EasyPost's tracker object, validated and turned into our `Tracking`.

Only its code and status must be right. Any other value that is odd is set aside, and the rest still counts.
"""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    OnErrorOmit,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from support_tools.domain.clock import now
from support_tools.domain.parcels import ParcelStatus, Scan, Tracking
from support_tools.domain.text import printable

T = TypeVar("T")
SCANS_KEPT = 12
EARLIEST = date(2000, 1, 1)
_WITH_THE_CARRIER = ("in_transit", "out_for_delivery", "available_for_pickup")


def _or_none(value: object, validate: ValidatorFunctionWrapHandler) -> object:
    try:
        return validate(value)
    except ValidationError:
        return None


def _past(moment: datetime) -> datetime | None:
    """A local time that is marked as UTC can be most of a day ahead."""
    zoned = moment.replace(tzinfo=moment.tzinfo or UTC)
    return zoned if zoned.date() >= EARLIEST and zoned <= now() + timedelta(days=1) else None


Maybe = Annotated[T | None, WrapValidator(_or_none)]
Words = Maybe[Annotated[str, AfterValidator(lambda text: printable(text[:200]))]]
Past = Maybe[Annotated[datetime, AfterValidator(_past)]]


class _Location(BaseModel):
    city: Words = None
    state: Words = None


class _Event(BaseModel):
    message: Words = None
    status: Maybe[str] = None
    status_detail: Maybe[str] = None
    at: Past = Field(None, alias="datetime")
    datetime_local: Past = None
    tracking_location: Maybe[_Location] = None

    @property
    def local_time(self) -> datetime | None:
        """Where the carrier gives none, the time that it does give."""
        return self.datetime_local or self.at

    def scan(self) -> Scan:
        where = self.tracking_location or _Location()
        city = where.city.title() if where.city and where.city.isupper() else where.city
        at = self.local_time
        if at and not at.utcoffset():  # "Z" is true UTC from some carriers, and local time from others.
            at = at.replace(tzinfo=None)
        return Scan(at=at, message=self.message or "", place=", ".join(filter(None, (city, where.state))) or None)


class _CarrierDetail(BaseModel):
    est_delivery_date_local: Maybe[date] = None
    initial_delivery_attempt: Past = None


class TrackerReply(BaseModel):
    tracking_code: str = Field(max_length=254)
    status: ParcelStatus
    status_detail: Words = None
    carrier: Words = None
    public_url: Maybe[Annotated[str, Field(pattern=r"^https://[!-~]+$", max_length=500)]] = None
    signed_by: Words = None
    est_delivery_date: Maybe[datetime] = None
    updated_at: Past = None
    carrier_detail: Maybe[_CarrierDetail] = None
    tracking_details: Maybe[list[OnErrorOmit[_Event]]] = None

    def tracking(self, checked_at: datetime, *, pushed: bool = False) -> Tracking:
        events, extra = self._newest_first(), self.carrier_detail or _CarrierDetail()
        # The estimate is a day written as midnight UTC. Converting its zone would give the day before.
        estimate = extra.est_delivery_date_local or (self.est_delivery_date and self.est_delivery_date.date())
        moved = (at.date() for event in events if (at := event.local_time) and event.status in _WITH_THE_CARRIER)
        return Tracking(
            status=self.status,
            detail=self.status_detail,
            estimated_delivery=estimate if estimate and EARLIEST.year <= estimate.year <= now().year + 1 else None,
            signed_by=self.signed_by or None,
            scans=tuple(event.scan() for event in events[:SCANS_KEPT]),
            picked_up_on=min(moved, default=None),
            attempted_on=extra.initial_delivery_attempt and extra.initial_delivery_attempt.date(),
            turned_back=any(e.status == "return_to_sender" or e.status_detail == "return" for e in events),
            carrier=self.carrier or None,
            link=self.public_url,
            updated_at=self.updated_at,
            checked_at=checked_at,
            pushed=pushed,
        )

    def _newest_first(self) -> list[_Event]:
        """Those with no date go last. A delivery goes first, because a local time can make it look earlier."""
        listed = [event for event in reversed(self.tracking_details or []) if event.at or event.message]
        events = sorted(listed, key=lambda event: event.at.timestamp() if event.at else 0, reverse=True)
        delivery = next((event for event in events if event.status == self.status == "delivered"), None)
        return sorted(events, key=lambda event: event is not delivery)
