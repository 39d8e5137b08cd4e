"""What a shopper reads on an order's card."""

from datetime import date

from babel.dates import format_skeleton

from support_tools.domain.words.phrases import language, phrase, plural

CARD_TITLE = phrase("Order {number}")
CARD_PLACED = phrase("Placed {day}")
CARD_MORE_ITEMS = plural("{count} more item", "{count} more items")
CARD_PARCEL = phrase("Parcel {position} of {parcels}")
CARD_CHECKING = phrase("Checking…")
CARD_LAST_KNOWN = phrase("Last known: {label}")
CARD_OLD = phrase("Old data, not live. It was checked {ago}.")
CARD_ESTIMATE = phrase("Estimate: {day}")
CARD_SCANNED = phrase("Scanned")
CARD_NO_EARLIER_SCANS = phrase("No earlier scans.")
CARD_TRACK = phrase("Track")
CARD_TRACK_WITH = phrase("Track with {carrier}")


def short_day(when: date) -> str:
    """As in "Mon, Jan 4"."""
    return format_skeleton("MMMEd", when, locale=language())
