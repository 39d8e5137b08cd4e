"""What a shopper reads in our email about parcels."""

from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.words.about_orders import ORDER_NEWS
from support_tools.domain.words.about_parcels import scan_line
from support_tools.domain.words.formats import listing
from support_tools.domain.words.phrases import phrase

_PARCEL = phrase("Tracking number: {number}")
_CONTENTS = phrase("In this parcel: {items}")
_LAST_SCAN = phrase("Last scan: {scan}")

NOTE_SUBJECT = phrase("About the delivery of your {shop} order {number}")
NOTE = phrase("Hello,\n\nWe have news of a parcel from your order {number}.\n\n{news}\n\n{closing}\n\n{shop}")
NOTE_APOLOGY = phrase("We're sorry about this, and will gladly sort it out with you.")


def order_in_mail(order: Order) -> str:
    """All that the order's card would show, since an email has none."""
    opening = " ".join(filter(None, (ORDER_NEWS[order.status](number=order.number), order.explanation)))
    return "\n\n".join([opening, *(parcel_in_mail(parcel, order) for parcel in order.parcels)])


def parcel_in_mail(parcel: Parcel, order: Order) -> str:
    inside = [item.name for item in order.items if item.tracking_number == parcel.tracking_number]
    lines = (
        f"{parcel.explanation} {parcel.next_step}".strip(),
        _CONTENTS(items=listing(inside)) if inside else "",
        _LAST_SCAN(scan=scan_line(parcel.scans[0])) if parcel.scans else "",
        _PARCEL(number=parcel.tracking_number),
        parcel.link,
    )
    return "\n".join(filter(None, lines))
