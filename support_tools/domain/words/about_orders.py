"""What a shopper reads about an order."""

from support_tools.domain.orders import OrderStatus
from support_tools.domain.words.phrases import Phrase, phrase

ORDER_STATUS: dict[OrderStatus, tuple[Phrase, Phrase]] = {  # label, and how "Order 4521 …" goes on
    "processing": (phrase("Not shipped yet"), phrase("hasn't shipped yet")),
    "on_hold": (phrase("On hold"), phrase("is on hold and hasn't shipped yet")),
    "partly_shipped": (phrase("Partly shipped"), phrase("has partly shipped")),
    "shipped": (phrase("Shipped"), phrase("has shipped")),
    "cancelled": (phrase("Cancelled"), phrase("was cancelled")),
    "refunded": (phrase("Refunded"), phrase("is marked as refunded")),
}
ORDER_EXPLANATION: dict[OrderStatus, Phrase] = {
    "processing": phrase("Tracking will show here once it ships."),
    "on_hold": phrase("Our team can tell you why."),
    "partly_shipped": phrase("The rest of the order is still to ship."),
}
NO_TRACKING_NUMBER = phrase(
    "We have no tracking number for it, so I can't follow the parcel. Our team can look into it."
)
OLD_RECORDS = phrase("Our order records were last updated {ago}, so anything newer won't show yet.")
