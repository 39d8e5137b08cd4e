"""Carriers as shops spell them, as EasyPost does, and their own tracking pages."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote


class KnownCarrier(NamedTuple):
    name: str
    easypost: str | None
    """None where one name covers several networks, and EasyPost tells them apart by the number."""
    page: str
    aliases: tuple[str, ...] = ()


_UPS = "https://www.ups.com/track?tracknum={}"
_DHL = "https://www.dhl.com/global-en/home/tracking.html?tracking-id={}"
_CARRIERS = (
    KnownCarrier("UPS", "UPS", _UPS, ("United Parcel Service", "UPSDAP", "UPSSurePost")),
    KnownCarrier("UPS Mail Innovations", "UPSMailInnovations", _UPS, ("UPS MI",)),
    KnownCarrier("USPS", "USPS", "https://tools.usps.com/go/TrackConfirmAction?tLabels={}",
                 ("United States Postal Service", "US Postal Service", "USPSShip", "Stamps.com", "Endicia")),
    KnownCarrier("FedEx", "FedEx", "https://www.fedex.com/fedextrack/?trknbr={}",
                 ("Federal Express", "FedExDefault", "FedExSmartPost")),
    KnownCarrier("DHL", None, _DHL, ("DHLPaket",)),
    KnownCarrier("DHL Express", "DHLExpress", _DHL),
    KnownCarrier("DHL eCommerce", None, _DHL, ("DhlEcs",)),
    KnownCarrier("OnTrac", "OnTrac", "https://www.ontrac.com/tracking/?number={}"),
    KnownCarrier("Canada Post", "CanadaPost",
                 "https://www.canadapost-postescanada.ca/track-reperage/en#/search?searchFor={}", ("Postes Canada",)),
    KnownCarrier("Purolator", "Purolator", "https://www.purolator.com/en/shipping/tracker?pin={}"),
    KnownCarrier("Royal Mail", None,
                 "https://www.royalmail.com/track-your-item#/tracking-results/{}", ("RoyalMailV3",)),
    KnownCarrier("Evri", "Evri", "https://www.evri.com/track/parcel/{}", ("Hermes UK", "myHermes")),
    KnownCarrier("DPD", None, "https://tracking.dpd.de/status/en_US/parcel/{}"),
    KnownCarrier("DPD UK", "DPDUK", "https://track.dpd.co.uk/search?reference={}"),
    KnownCarrier("Australia Post", "AustraliaPost", "https://auspost.com.au/mypost/track/details/{}", ("AusPost",)),
)  # fmt: skip


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", name.lower())


_BY_SPELLING = {"".join(_words(name)): entry for entry in _CARRIERS for name in (entry.name, *entry.aliases)}


@lru_cache(maxsize=1000)
def known(carrier: str | None) -> KnownCarrier | None:
    """The carrier whose name the text begins with, in whole words: "UPS Ground" is UPS, "Upstate Couriers" not."""
    words = _words(carrier or "")[:5]
    spellings = ("".join(words[:count]) for count in range(len(words), 0, -1))
    return next((_BY_SPELLING[spelling] for spelling in spellings if spelling in _BY_SPELLING), None)


def name_and_link(carrier: str | None, tracking_number: str) -> tuple[str | None, str | None]:
    entry = known(carrier)
    return (entry.name, entry.page.format(quote(tracking_number, safe=""))) if entry else (carrier, None)
