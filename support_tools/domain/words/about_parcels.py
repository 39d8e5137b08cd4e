"""What a shopper reads about a parcel."""

from support_tools.domain.parcels import Scan, Situation
from support_tools.domain.words.formats import day, moment
from support_tools.domain.words.phrases import Phrase, phrase, plural

THE_CARRIER = phrase("the carrier")
_NOTHING = Phrase("")
SITUATIONS: dict[Situation, tuple[Phrase, Phrase, Phrase]] = {  # label, explanation, next step
    "not_checked": (phrase("Not checked yet"), _NOTHING, _NOTHING),
    "not_connected": (
        phrase("Not tracked here"),
        phrase("Live tracking isn't connected in this chat."),
        phrase("You can follow it on the website of {carrier} with the tracking number."),
    ),
    "unavailable": (phrase("Tracking unavailable"), phrase("I can't see where it is right now."), _NOTHING),
    "no_information": (
        phrase("No information yet"),
        phrase("{carrier} has no information about it yet."),
        phrase("That is common for a new label, so please check again later."),
    ),
    "label_only": (
        phrase("Label created"),
        phrase("The label has been made, and {carrier} hasn't scanned the parcel yet."),
        phrase("Tracking starts with the first scan."),
    ),
    "never_scanned": (
        phrase("Never scanned"),
        phrase("{carrier} has no record of receiving the parcel, although it should have been scanned by now."),
        _NOTHING,
    ),
    "on_time": (
        phrase("On its way"),
        phrase("It's on its way, and {carrier} estimates delivery on {estimate}, though that isn't a promise."),
        _NOTHING,
    ),
    "in_transit": (
        phrase("On its way"),
        phrase("It's on its way, and {carrier} hasn't given an estimate."),
        phrase("Check back for the next scan."),
    ),
    "delayed": (
        phrase("Delayed"),
        phrase("It's still on its way, but {carrier} reports a delay."),
        phrase("Check back for the next scan."),
    ),
    "late": (phrase("Running late"), phrase("It's still in transit, past the estimate of {estimate}."), _NOTHING),
    "stuck": (
        phrase("No movement"),
        plural(
            "It hasn't been scanned for {count} day, which is longer than it should be.",
            "It hasn't been scanned for {count} days, which is longer than it should be.",
        ),
        _NOTHING,
    ),
    "out_for_delivery": (
        phrase("Out for delivery"),
        phrase("It's out for delivery with {carrier}."),
        phrase("Keep an eye out for it."),
    ),
    "delivered": (phrase("Delivered"), phrase("{carrier} marked it as delivered."), _NOTHING),
    "missed_delivery": (
        phrase("Delivery missed"),
        phrase("{carrier} tried to deliver it and couldn't."),
        phrase("Look for a notice, or arrange another delivery on their website."),
    ),
    "pickup": (
        phrase("Ready for pickup"),
        phrase("It's waiting for you at a pickup point."),
        phrase("Check with {carrier} for where to go and how long they keep it, and take an ID."),
    ),
    "held": (
        phrase("Held"),
        phrase("{carrier} is holding it."),
        phrase("They may need something from you, so check their website."),
    ),
    "lost": (phrase("Reported lost"), phrase("Unfortunately, {carrier} reports it as lost."), _NOTHING),
    "damaged": (phrase("Reported damaged"), phrase("Unfortunately, {carrier} reports it as damaged."), _NOTHING),
    "failed": (phrase("Delivery failed"), phrase("{carrier} reports that it couldn't be delivered."), _NOTHING),
    "returning": (
        phrase("Returning to us"),
        phrase("{carrier} is returning it to the sender."),
        _NOTHING,
    ),
    "returned": (
        phrase("Returned to us"),
        phrase("It was turned back on the way, and {carrier} has delivered it to the sender."),
        _NOTHING,
    ),
    "cancelled": (
        phrase("Shipment cancelled"),
        phrase("This shipment was cancelled with {carrier}."),
        _NOTHING,
    ),
}
UNTRACKABLE = phrase("I can't see where it is, because {carrier} won't give us tracking for this number.")
UNTRACKABLE_NEXT = phrase("The carrier's own website may know more.")
UNTRACKABLE_WARNING = phrase(
    "We can't track this parcel, because {carrier} won't give us tracking for its number. "
    "Please try the carrier's own website, or ask our team."
)
LAST_KNOWN = phrase("The last known status was “{label}”, and it may have changed since.")
LAST_SCAN = phrase("Last scan: {scan}.")
CHECKED = phrase("I last heard from {carrier} {ago}.")


def scan_time(scan: Scan) -> str:
    """The day, with the time of day where its zone is known. Empty for a scan with no date."""
    if scan.at is None:
        return ""
    return moment(scan.at) if scan.at.tzinfo else day(scan.at.date())


def scan_line(scan: Scan) -> str:
    """The carrier's own words, then where and when."""
    return " · ".join(filter(None, (scan.message and f"“{scan.message}”", scan.place, scan_time(scan))))
