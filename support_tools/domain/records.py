"""Orders as the shop keeps them, private fields included. These never leave the server."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, NamedTuple

from support_tools.domain.orders import OrderStatus, Refund
from support_tools.domain.text import email_key, printable

FeedName = Literal["file", "shopify", "woocommerce"]


class Line(NamedTuple):
    name: str
    quantity: float
    tracking_number: str | None = None


class Shipment(NamedTuple):
    tracking_number: str
    carrier: str | None = None
    link: str | None = None
    """The tracking page that the shop gave."""
    source_id: str | None = None
    """What to ask Shopify about, for this parcel's scans."""


def shipment(tracking_number: str, carrier: str | None = None, link: str | None = None) -> Shipment:
    """Clean a shop's own text. Shoppers will follow the link, so it is kept only if it is a plain web address."""
    is_page = link and link.isprintable() and re.fullmatch(r"https?://[\w.-]{1,253}([/?#][^\s<>\"]{0,500})?", link)
    name = " ".join(printable(carrier or "").split())[:64]
    return Shipment("".join(printable(tracking_number).split()).upper()[:64], name or None, link if is_page else None)


def lines_by_parcel(items: Mapping[str, Line], packed: Iterable[tuple[str, Shipment, float]]) -> list[Line]:
    """A line for each parcel that an item went out in, and one for what is left. Both name the items by their IDs."""
    units: dict[str, dict[str, float]] = {item: {} for item in items}
    for item, parcel, count in packed:
        if item in units and count:
            units[item][parcel.tracking_number] = units[item].get(parcel.tracking_number, 0) + count
    lines = []
    for item, (name, ordered, _) in items.items():
        lines += [Line(name, count, parcel) for parcel, count in units[item].items()]
        if (rest := ordered - sum(units[item].values())) > 0:
            lines.append(Line(name, rest))
    return lines


@dataclass(slots=True)
class OrderRecord:
    number: str
    status: OrderStatus
    placed_on: date
    email: str | None = None
    """As `email_key` spells it."""
    postcode: str | None = None
    currency: str | None = None
    total: Decimal | None = None
    lines: list[Line] = field(default_factory=list)
    shipments: list[Shipment] = field(default_factory=list)
    refunds: tuple[Refund, ...] = ()
    confirmation: str | None = None
    source_id: str | None = None
    """What Shopify or WooCommerce calls the order, if it was synced."""
    admin_link: str | None = None
    """Its page in Shopify or WooCommerce, for staff."""

    @property
    def current_status(self) -> OrderStatus:
        """What to tell people. `status` is what the shop recorded, which can lag behind a parcel that has left."""
        if not self.shipments or self.status not in ("processing", "on_hold"):
            return self.status
        packed = {bool(line.tracking_number) for line in self.lines}
        return "partly_shipped" if packed == {True, False} else "shipped"

    def without_parcels(self, numbers: Collection[str]) -> "OrderRecord":
        return replace(
            self,
            shipments=[each for each in self.shipments if each.tracking_number not in numbers],
            lines=[Line(*line[:2]) if line.tracking_number in numbers else line for line in self.lines],
        )

    def proof(self, email: str | None, postcode: str | None) -> Literal["email", "postcode"] | None:
        """Which of the two opens this order. Postcodes are guessable, so one serves only where there is no email."""
        if self.email:
            return "email" if email and email_key(email) == self.email else None
        known = postcode_key(self.postcode)
        return "postcode" if known and known == postcode_key(postcode) else None


def postcode_key(postcode: str | None) -> str:
    """Letters and digits only, without a ZIP code's last four. A filler such as "-" or "00000" comes out empty."""
    key = re.sub(r"[\W_]", "", re.sub(r"^\W*(\d{5})-\d{4}\W*$", r"\1", postcode or "")).upper()
    return key if re.search(r"[1-9]", key) else ""


@dataclass(frozen=True)
class Feed:
    """How current one source of orders is."""

    source: FeedName
    updated_at: datetime | None = None
    """When it last ran to its end."""
    problem: str | None = None
    """For staff: why the latest run did not finish."""
    cursor: str | None = None
    """Where work resumes: the time that a sync has reached, or the kind of file that was interrupted."""
