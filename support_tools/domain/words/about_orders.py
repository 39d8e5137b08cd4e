"""What a shopper reads about an order."""

from support_tools.domain.orders import Order, OrderStatus, Refund
from support_tools.domain.words.formats import day, money
from support_tools.domain.words.phrases import Phrase, phrase

ORDER_LABEL: dict[OrderStatus, Phrase] = {
    "processing": phrase("Not shipped yet"),
    "on_hold": phrase("On hold"),
    "partly_shipped": phrase("Partly shipped"),
    "shipped": phrase("Shipped"),
    "ready_for_pickup": phrase("Ready for pickup"),
    "nothing_to_ship": phrase("Nothing to ship"),
    "cancelled": phrase("Cancelled"),
    "refunded": phrase("Refunded"),
}
ORDER_NEWS: dict[OrderStatus, Phrase] = {
    "processing": phrase("Order {number} hasn't shipped yet."),
    "on_hold": phrase("Order {number} is on hold and hasn't shipped yet."),
    "partly_shipped": phrase("Order {number} has partly shipped."),
    "shipped": phrase("Order {number} has shipped."),
    "ready_for_pickup": phrase("Order {number} is ready for you to pick up."),
    "nothing_to_ship": phrase("Order {number} has nothing to ship."),
    "cancelled": phrase("Order {number} was cancelled."),
    "refunded": phrase("Order {number} is marked as refunded."),
}
ORDER_EXPLANATION: dict[OrderStatus, Phrase] = {
    "processing": phrase("Tracking will show here once it ships."),
    "on_hold": phrase("Our team can tell you why."),
    "partly_shipped": phrase("The rest of the order is still to ship."),
    "nothing_to_ship": phrase("No parcel is due, as with a pickup or a download. Our team can help if you expect one."),
}
NO_TRACKING_NUMBER = phrase(
    "We have no tracking number for it, so I can't follow the parcel. Our team can look into it."
)
OLD_RECORDS = phrase("Our order records were last updated {ago}, so anything newer won't show yet.")

_REFUND_ON = phrase("A refund of {amount} was issued on {day}.")
_REFUND = {
    "issued": phrase("A refund of {amount} was issued."),
    "pending": phrase("A refund of {amount} has been started, and the payment provider hasn't completed it yet."),
    "failed": phrase("A refund of {amount} was tried and didn't go through. Our team can look into it."),
}


def refund_news(order: Order) -> str:
    """A sentence for each refund that the shop's records show, or nothing."""
    return " ".join(_about_refund(refund, order.currency) for refund in order.refunds)


def _about_refund(refund: Refund, currency: str | None) -> str:
    amount = money(refund.amount, currency)
    if refund.state == "issued" and refund.on:
        return _REFUND_ON(amount=amount, day=day(refund.on))
    return _REFUND[refund.state](amount=amount)
