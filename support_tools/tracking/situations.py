"""What a support person would make of a parcel. Worked out once, for the card, Claude and the built-in responder.

It follows from the carrier's codes and dates. The carrier's sentences are quoted, and never interpreted.
"""

from datetime import date

from support_tools.domain import words
from support_tools.domain.parcels import Parcel, ParcelStatus, Situation, Tracking
from support_tools.domain.shop import Profile
from support_tools.tracking.carriers import name_and_link

NEEDS_STAFF: frozenset[Situation] = frozenset(
    {"never_scanned", "late", "stuck", "held", "lost", "damaged", "failed", "returning", "returned", "cancelled"}
)
FINAL: frozenset[Situation] = frozenset({"delivered", "lost", "failed", "returning", "returned", "cancelled"})
"""In these, there is no delivery left to wait for."""

BY_DETAIL: dict[str, Situation | None] = {  # None adds nothing to the status.
    "address_correction": "delayed",
    "arrived_at_destination": None,
    "arrived_at_facility": None,
    "arrived_at_pickup_location": "pickup",
    "awaiting_information": "held",
    "cancelled": "cancelled",
    "damaged": "damaged",
    "delayed": "delayed",
    "delivery_exception": "delayed",
    "departed_facility": None,
    "departed_origin_facility": None,
    "expired": "failed",
    "failure": "failed",
    "held": "held",
    "in_transit": None,
    "label_created": None,
    "lost": "lost",
    "missorted": "delayed",
    "out_for_delivery": "out_for_delivery",
    "received_at_destination_facility": None,
    "received_at_origin_facility": None,
    "refused": "failed",
    "return": "returning",
    "status_update": None,
    "transferred_to_destination_carrier": None,
    "transit_exception": "delayed",
    "unknown": None,
    "weather_delay": "delayed",
}
_SERIOUS: set[Situation] = {"lost", "damaged", "failed", "returning", "cancelled"}
_HELD_UP: set[Situation] = {"delayed", "held", "pickup"}
BY_STATUS: dict[ParcelStatus, tuple[Situation, set[Situation]]] = {  # The situation, and details that override it.
    "pre_transit": ("label_only", _SERIOUS),
    "in_transit": ("in_transit", _SERIOUS | _HELD_UP | {"out_for_delivery"}),
    "out_for_delivery": ("out_for_delivery", _SERIOUS | _HELD_UP),
    "available_for_pickup": ("pickup", _SERIOUS),
    "delivered": ("delivered", set()),
    "return_to_sender": ("returning", set()),
    "failure": ("failed", _SERIOUS | _HELD_UP),
    "cancelled": ("cancelled", set()),
    "unknown": ("no_information", _SERIOUS),
    "error": ("no_information", _SERIOUS - {"failed"}),
}
WHEN_SILENT: dict[Situation, Situation] = {
    "no_information": "never_scanned",
    "label_only": "never_scanned",
    "in_transit": "stuck",
    "on_time": "stuck",
    "late": "stuck",
    "delayed": "stuck",
    "missed_delivery": "stuck",
    "out_for_delivery": "stuck",
}
DAYS_TO_PACK = 7
"""A parcel with no dated scan counts as silent from this long after its order."""
_WITH_ESTIMATE: frozenset[Situation] = frozenset(
    {"label_only", "on_time", "delayed", "late", "stuck", "out_for_delivery"}
)


def reported(tracking: Tracking) -> Situation:
    """What the carrier's report says, whatever day it is read on."""
    situation, overriding = BY_STATUS[tracking.status]
    if (detail := BY_DETAIL.get(tracking.detail or "")) and detail in overriding:
        situation = detail
    if situation == "delivered":
        return "returned" if tracking.turned_back or detail == "returning" else situation
    if tracking.turned_back and situation not in _SERIOUS:
        return "returning"
    if situation in ("no_information", "label_only") and tracking.picked_up_on:
        return "in_transit"
    just_tried = tracking.attempted_on and tracking.attempted_on == tracking.scanned_on
    if just_tried and situation in ("in_transit", "delayed", "failed") and detail in (None, "delayed"):
        return "missed_delivery"
    return situation


def against_estimate(tracking: Tracking, today: date) -> Situation:
    situation, estimate = reported(tracking), tracking.estimated_delivery
    if estimate and estimate < today and situation in ("in_transit", "delayed"):
        return "late"
    return "on_time" if estimate and situation == "in_transit" else situation


def silent_days(tracking: Tracking, today: date, placed_on: date | None) -> int:
    if tracking.scanned_on:
        return max((today - tracking.scanned_on).days, 0)
    if placed_on and reported(tracking) in ("no_information", "label_only"):
        return max((today - placed_on).days - DAYS_TO_PACK, 0)
    return 0


def tracked(
    parcel: Parcel, tracking: Tracking, shop: Profile, *, stale: bool = False, placed_on: date | None = None
) -> Parcel:
    """The parcel with the carrier's news. Old news is judged as of its own day: the parcel may have moved since."""
    today = tracking.checked_at.astimezone(shop.zone).date() if stale else shop.today()
    situation, silence = against_estimate(tracking, today), silent_days(tracking, today, placed_on)
    if silence >= shop.stuck_after_days:
        situation = WHEN_SILENT.get(situation, situation)
    # Carriers leave an estimate on delivered, returned and lost parcels, where it means nothing.
    estimate = tracking.estimated_delivery if situation in _WITH_ESTIMATE else None
    carrier, link = name_and_link(parcel.carrier or tracking.carrier, parcel.tracking_number)
    news = {
        "carrier": carrier,
        "link": parcel.link or link or tracking.link,
        "status": tracking.status,
        "estimated_delivery": estimate,
        "signed_by": tracking.signed_by,
        "scans": tracking.scans,
        "checked_at": tracking.checked_at,
        "stale": stale,
    }
    if stale:
        last_known = words.LAST_KNOWN(label=words.SITUATIONS[situation][0])
        return parcel.model_copy(update=news | {"situation": situation, "explanation": last_known, "next_step": ""})
    day = words.day(estimate) if estimate else ""
    return explained(parcel.model_copy(update=news), situation, estimate=day, count=silence)


def explained(parcel: Parcel, situation: Situation, **facts: object) -> Parcel:
    _, explanation, next_step = words.SITUATIONS[situation]
    return _with_words(parcel, situation, explanation, next_step, **facts)


def untrackable(parcel: Parcel) -> Parcel:
    return _with_words(parcel, "unavailable", words.UNTRACKABLE, words.UNTRACKABLE_NEXT)


def _with_words(parcel: Parcel, situation: Situation, *phrases: words.Phrase, **facts: object) -> Parcel:
    carrier = parcel.carrier or words.THE_CARRIER()
    explanation, next_step = (words.opening(phrase(carrier=carrier, **facts)) for phrase in phrases)
    return parcel.model_copy(update={"situation": situation, "explanation": explanation, "next_step": next_step})
