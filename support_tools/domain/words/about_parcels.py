"""What a shopper reads about a parcel."""

from support_tools.domain.parcels import Situation
from support_tools.domain.words.phrases import Phrase, phrase

THE_CARRIER = phrase("the carrier")
_ASK_TEAM = phrase("Our team can take it up with {carrier} for you.")
SITUATIONS: dict[Situation, tuple[Phrase, Phrase, Phrase]] = {  # label, explanation, next step
    "not_checked": (phrase("Not checked yet"), phrase(""), phrase("")),
    "not_connected": (
        phrase("Not tracked here"),
        phrase("Live tracking isn't connected in this chat."),
        phrase("You can follow it on the website of {carrier} with the tracking number."),
    ),
    "unavailable": (phrase("Tracking unavailable"), phrase("I can't see where it is right now."), phrase("")),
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
        phrase("The label was made {days} ago, but {carrier} has never scanned the parcel."),
        phrase("Our team can check whether it left us."),
    ),
    "on_time": (
        phrase("On its way"),
        phrase("It's on its way, and {carrier} estimates delivery on {estimate}, though that isn't a promise."),
        phrase(""),
    ),
    "in_transit": (
        phrase("On its way"),
        phrase("It's on its way, and {carrier} hasn't given an estimate."),
        phrase("Check back for the next scan."),
    ),
    "delayed": (
        phrase("Delayed"),
        phrase("It's in transit, and {carrier} reports a delay."),
        phrase("Check back for the next scan."),
    ),
    "late": (phrase("Running late"), phrase("It's still in transit, past the estimate of {estimate}."), _ASK_TEAM),
    "stuck": (
        phrase("No movement"),
        phrase("It hasn't been scanned for {days}, which is longer than it should be."),
        _ASK_TEAM,
    ),
    "out_for_delivery": (
        phrase("Out for delivery"),
        phrase("It's out for delivery with {carrier}."),
        phrase("Keep an eye out for it."),
    ),
    "delivered": (phrase("Delivered"), phrase("{carrier} marked it as delivered."), phrase("")),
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
        phrase("They may need something from you, so check their website. Our team can take it up with them for you."),
    ),
    "lost": (phrase("Reported lost"), phrase("{carrier} reports it as lost. I'm sorry."), _ASK_TEAM),
    "damaged": (phrase("Reported damaged"), phrase("{carrier} reports it as damaged. I'm sorry."), _ASK_TEAM),
    "failed": (phrase("Delivery failed"), phrase("{carrier} reports that it couldn't be delivered."), _ASK_TEAM),
    "returning": (
        phrase("Returning to us"),
        phrase("{carrier} is returning it to the sender."),
        phrase("Our team can sort out what happens next."),
    ),
    "cancelled": (
        phrase("Shipment cancelled"),
        phrase("This shipment was cancelled with {carrier}."),
        phrase("Our team can tell you more."),
    ),
}
LAST_KNOWN = phrase("The last known status was “{label}”, and it may have changed since.")
LAST_SCAN = phrase("Last scan: {scan}.")
CHECKED = phrase("I last heard from {carrier} {ago}.")
IN_PARCELS = phrase(" in {count} parcels")
NTH_PARCEL = phrase("Parcel {n}{contents}: ")
