"""What a support person would make of a parcel. Worked out once, for the card, Claude and the built-in responder."""

import re
from datetime import date

from support_tools.domain import words
from support_tools.domain.parcels import Parcel, ParcelStatus, Situation, Tracking
from support_tools.domain.shop import Profile

SCANS_KEPT = 12

NEEDS_STAFF: frozenset[Situation] = frozenset(
    {"never_scanned", "late", "stuck", "held", "lost", "damaged", "failed", "returning", "cancelled"}
)
FINAL: frozenset[Situation] = frozenset({"delivered", "lost", "failed", "returning", "cancelled"})
"""Waiting for a delivery is over."""

_BY_STATUS: dict[ParcelStatus, Situation] = {
    "delivered": "delivered",
    "return_to_sender": "returning",
    "available_for_pickup": "pickup",
    "cancelled": "cancelled",
}
_BY_DETAIL: dict[str | None, Situation] = {"lost": "lost", "damaged": "damaged", "held": "held", "return": "returning"}
_DELAYS = {"delayed", "weather_delay", "missorted", "transit_exception", "delivery_exception", "address_correction"}
# EasyPost has no status for a missed delivery: only the carrier's own sentence tells.
_MISSED = re.compile(r"attempt|notice left|missed you|(?:not|no one|nobody) (?:available|home|in\b)", re.IGNORECASE)
_ESTIMATED: frozenset[Situation] = frozenset({"label_only", "on_time", "delayed", "late", "stuck", "out_for_delivery"})


def situation_of(tracking: Tracking, today: date, stuck_after_days: int) -> Situation:
    status, estimate = tracking.status, tracking.estimated_delivery
    if known := _BY_STATUS.get(status) or _BY_DETAIL.get(tracking.detail):
        return known
    if status != "out_for_delivery" and tracking.scans and _MISSED.search(tracking.scans[0].message):
        return "missed_delivery"
    silent = _days_since_scan(tracking, today) >= stuck_after_days
    match status:
        case "failure":
            return "failed"
        case "unknown" | "error":
            return "no_information"
        case "pre_transit":
            return "never_scanned" if silent else "label_only"
        case _ if silent:
            return "stuck"
        case "out_for_delivery":
            return "out_for_delivery"
        case _ if estimate and estimate < today:
            return "late"
        case _ if tracking.detail in _DELAYS:
            return "delayed"
    return "on_time" if estimate else "in_transit"


def tracked(parcel: Parcel, tracking: Tracking, shop: Profile, *, stale: bool = False) -> Parcel:
    """The parcel with the carrier's news. Old news is judged as of its own day: our blindness is not its delay."""
    today = tracking.checked_at.astimezone(shop.zone).date() if stale else shop.today()
    situation = situation_of(tracking, today, shop.stuck_after_days)
    # Carriers leave an estimate on delivered, returned and lost parcels, where it means nothing.
    estimate = tracking.estimated_delivery if situation in _ESTIMATED else None
    days = _days_since_scan(tracking, today)
    parcel = explained(parcel, situation, estimate=words.day(estimate) if estimate else "", days=_days(days))
    news = {
        "status": tracking.status,
        "estimated_delivery": estimate,
        "signed_by": tracking.signed_by,
        "scans": tracking.scans[:SCANS_KEPT],
        "checked_at": tracking.checked_at,
        "stale": stale,
    }
    if stale:
        news |= {"explanation": words.LAST_KNOWN(label=words.SITUATIONS[situation][0]), "next_step": ""}
    return parcel.model_copy(update=news)


def explained(parcel: Parcel, situation: Situation, **facts: str) -> Parcel:
    carrier = parcel.carrier or words.THE_CARRIER()
    _, explanation, next_step = (words.opening(s(carrier=carrier, **facts)) for s in words.SITUATIONS[situation])
    return parcel.model_copy(update={"situation": situation, "explanation": explanation, "next_step": next_step})


def _days_since_scan(tracking: Tracking, today: date) -> int:
    last = max((scan.at.date() for scan in tracking.scans if scan.at), default=today)
    return (today - last).days


def _days(count: int) -> str:
    return "1 day" if count == 1 else f"{count} days"
