"""Carriers as shops spell them, as EasyPost does, and their own tracking pages."""

import re
from typing import NamedTuple
from urllib.parse import quote


class Known(NamedTuple):
    name: str
    easypost: str | None
    """None where one name covers several networks, and EasyPost tells them apart by the number."""
    page: str


_USPS = Known("USPS", "USPS", "https://tools.usps.com/go/TrackConfirmAction?tLabels={}")
_DHL = "https://www.dhl.com/global-en/home/tracking.html?tracking-id={}"
_BY_PREFIX = {
    "ups": Known("UPS", "UPS", "https://www.ups.com/track?tracknum={}"),
    "usps": _USPS,
    "stampscom": _USPS,
    "fedex": Known("FedEx", "FedEx", "https://www.fedex.com/fedextrack/?trknbr={}"),
    "dhlexpress": Known("DHL Express", "DHLExpress", _DHL),
    "dhl": Known("DHL", None, _DHL),
    "royalmail": Known("Royal Mail", None, "https://www.royalmail.com/track-your-item#/tracking-results/{}"),
    "canadapost": Known(
        "Canada Post", "CanadaPost", "https://www.canadapost-postescanada.ca/track-reperage/en#/search?searchFor={}"
    ),
    "australiapost": Known("Australia Post", "AustraliaPost", "https://auspost.com.au/mypost/track/details/{}"),
}


def known(carrier: str | None) -> Known | None:
    spelling = re.sub(r"[^a-z]", "", (carrier or "").lower())
    return next((entry for prefix, entry in _BY_PREFIX.items() if spelling.startswith(prefix)), None)


def name_and_link(carrier: str | None, tracking_number: str) -> tuple[str | None, str | None]:
    entry = known(carrier)
    return (entry.name, entry.page.format(quote(tracking_number, safe=""))) if entry else (carrier, None)
