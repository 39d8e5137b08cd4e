"""What we need of a service that knows where parcels are."""

from collections.abc import Callable
from typing import Protocol

from support_tools.domain.parcels import Parcel, Tracking
from support_tools.domain.resilience import Breaker, ServiceDown


class CarrierDown(ServiceDown):
    """No valid tracking for this parcel."""


class LeftAlone(CarrierDown):
    """The breaker is open, so no call was made."""


class ParcelRejected(CarrierDown):
    """The service works, and refuses this one parcel."""


class NotFollowed(ParcelRejected):
    """The service works, and doesn't follow this parcel. That is no failure, and says nothing of the parcel."""


class RequestRejected(ParcelRejected):
    """The service calls our request malformed, which may hold for every parcel."""


class Carrier(Protocol):
    breaker: Breaker

    async def track(self, parcel: Parcel, on_retry: Callable[[], None]) -> Tracking:
        """Answers or raises `CarrierDown` within 4 s. Statuses and details are in EasyPost's vocabulary."""

    async def probe(self) -> None:
        """Raises `CarrierDown` if the service doesn't work. It must cost nothing."""

    async def close(self) -> None: ...
