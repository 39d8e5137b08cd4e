"""The files we can read, as tables of column names. To support another export, add a `Layout`."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from support_tools.domain.orders import OrderStatus

Field = Literal[
    "number", "email", "placed", "status", "cancelled", "payment", "currency", "total", "postcode", "country",
    "item", "quantity", "packed_item", "carrier", "tracking", "shipment_status",
]  # fmt: skip


def plain(words: str) -> str:
    """What stays the same however a column or a status is spelled: "Order Number" and "order_number" are one."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", words)).casefold()


@dataclass(frozen=True)
class Layout:
    name: str
    required: Mapping[Field, str]
    """Column names, with "|" between alternatives, of which a row's first filled one counts. "*" is any number."""
    optional: Mapping[Field, str]
    day_first: str | None = None
    """A pattern for the dates that this exporter is known to write day first."""

    @property
    def holds_orders(self) -> bool:
        return "placed" in self.required

    def locate(self, header: Sequence[str]) -> dict[Field, list[int]]:
        """Where this layout's fields are in a header row."""
        titles = [(plain(title), place) for place, title in enumerate(header)]
        titles.sort(key=lambda each: (len(each[0]), each))  # line_item_2 before line_item_10
        places = {
            field: [
                place
                for name in names.split("|")
                for title, place in titles
                if (title.rstrip("0123456789") if name.endswith("*") else title) == plain(name)
            ]
            for field, names in {**self.required, **self.optional}.items()
        }
        return {field: found for field, found in places.items() if found}


LAYOUTS = (
    Layout(
        "Parcel Desk orders",
        {
            "number": "order_number|order_id",
            "email": "email",
            "placed": "placed_at",
            "status": "status",
            "item": "item",
            "quantity": "quantity",
        },
        {
            "currency": "currency",
            "total": "total",
            "postcode": "postcode|postal_code|zip|zip_code",
            "country": "country",
            "carrier": "carrier",
            "tracking": "tracking_number|tracking_no|tracking_code|tracking",
        },
    ),
    Layout(
        "Shopify orders",
        {
            "number": "Name",
            "email": "Email",
            "placed": "Created at",
            "status": "Fulfillment Status",
            "cancelled": "Cancelled at",
            "item": "Lineitem name",
            "quantity": "Lineitem quantity",
        },
        {
            "payment": "Financial Status",
            "currency": "Currency",
            "total": "Total",
            "postcode": "Shipping Zip|Billing Zip",
            "country": "Shipping Country|Billing Country",
        },
    ),
    Layout(
        "WooCommerce orders (WebToffee)",
        {
            "number": "order_number|order_id",
            "email": "billing_email|customer_email",
            "placed": "order_date",
            "status": "status",
            "packed_item": "line_item_*",
        },
        {
            "currency": "order_currency",
            "total": "order_total",
            "postcode": "shipping_postcode|billing_postcode",
            "country": "shipping_country|billing_country",
        },
        day_first=r"\d\d-\d\d-\d{4}",
    ),
    Layout(
        "WooCommerce orders (Advanced Order Export)",
        {
            "number": "Order Number",
            "email": "Email (Billing)",
            "placed": "Order Date",
            "status": "Order Status",
            "item": "Item Name",
            "quantity": "Quantity|Quantity (- Refund)",
        },
        {
            "currency": "Currency|Order Currency",
            "total": "Order Total Amount",
            "postcode": "Postcode (Shipping)|Postcode (Billing)",
            "country": "Country Code (Shipping)|Country Code (Billing)",
        },
    ),
    Layout(
        "ShipStation shipments",
        {"number": "Order - Number", "tracking": "Shipment - Tracking Number"},
        {"carrier": "Carrier - Name"},
    ),
    Layout(
        "Matrixify shipments",
        {"number": "Name", "tracking": "Fulfillment: Tracking Number"},
        {"carrier": "Fulfillment: Tracking Company", "shipment_status": "Fulfillment: Status"},
    ),
    Layout(
        "WooCommerce shipments",
        {"number": "order_id", "tracking": "tracking_number"},
        {"carrier": "tracking_provider"},
    ),
    Layout("Parcel Desk shipments", {"number": "order_number", "tracking": "tracking_number"}, {"carrier": "carrier"}),
)

_STATUS_WORDS: dict[OrderStatus, str] = {
    "processing": "processing, unfulfilled, paid, open, scheduled, in progress, pending fulfillment",
    "on_hold": "on hold, pending, pending payment, failed, draft, checkout draft, request declined",
    "partly_shipped": "partly shipped, partially shipped, partial shipped, partial, partially fulfilled",
    "shipped": "shipped, fulfilled, completed, complete, delivered, fulfillment not required",
    "cancelled": "cancelled, canceled, restocked, trash",
    "refunded": "refunded",
}
STATUSES = {plain(word): status for status, words in _STATUS_WORDS.items() for word in words.split(",")}
