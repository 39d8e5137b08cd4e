"""The next step that a turn's results call for, and the buttons that go with it."""

import re

from support_tools.agent.hearing import stated_wish
from support_tools.agent.reading import read
from support_tools.domain import words
from support_tools.domain.memory import Offer
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import TICKET_KINDS, Declined, Failure, NoMatch, OrderList, Source, Watching
from support_tools.tools.visit import Visit
from support_tools.tracking.situations import FINAL, NEEDS_STAFF

_LAST_QUESTION = re.compile(r"[^.!?\n]*\?(?=[^?]*$)")
_OFFERING = re.compile(r"\b(shall i|should i|can i|may i|would you like|want me)\b")
_STAFF = re.compile(r"\b(ticket|team|staff|person|claim|request)\b")


def offer_for(visit: Visit) -> Offer | None:
    """What a support person would offer after these results."""
    if _failed(visit) == {"carrier"} and _can_watch(visit):
        return "tracking_back"
    if _failed(visit):
        return "retry"
    if trouble := {parcel.situation for parcel in _parcels(visit)} & NEEDS_STAFF:
        return "damaged" if "damaged" in trouble else "missing" if trouble & {"lost", "stuck"} else "person"
    paused = any(declined.reason in ("paused", "too_many_codes") for declined in visit.turn.results(Declined))
    return "person" if paused else None


def offer_in(reply: str, visit: Visit) -> Offer | None:
    """What Claude offered, so that "yes" still means something if the built-in responder gets it."""
    question = match[0].lower() if (match := _LAST_QUESTION.search(reply[-400:])) else ""
    if not _OFFERING.search(question) or " or " in question:
        return None
    if _STAFF.search(question):
        named = stated_wish(read(_STAFF.sub("", question)))
        candidates = (named, visit.memory.wish, "missing" if "claim" in question else "person")
        return next(kind for wish in candidates for kind in TICKET_KINDS if kind == wish)
    if "email" in question and "tracking" in question and _can_watch(visit):
        return "tracking_back"
    return "retry" if "again" in question else None


def suggestions(visit: Visit) -> list[str]:
    """Each stands on its own, whatever the reply's wording."""
    turn, parcels = visit.turn, _parcels(visit)
    if not turn.orders and (listed := turn.results(OrderList)):
        return [words.TAP_PICK.format(number=order.number) for order in listed[0].orders]
    if turn.has_deed:
        return [words.TAP_STOP] if turn.results(Watching) else []
    under_way = any(parcel.status and parcel.situation not in FINAL for parcel in parcels)
    lacks_number = visit.memory.expecting == "number" or turn.results(NoMatch)
    taps = {
        words.TAP_WATCH_TRACKING: "carrier" in _failed(visit) and _can_watch(visit),
        words.TAP_WATCH_DELIVERY: under_way and not _failed(visit) and _can_watch(visit),
        words.TAP_MISSING: any(parcel.situation in ("delivered", "lost", "stuck") for parcel in parcels),
        words.TAP_NO_NUMBER: lacks_number and visit.services.mailer,
        words.TAP_PERSON: True,
    }
    return [tap for tap, fits in taps.items() if fits]


def _parcels(visit: Visit) -> list[Parcel]:
    return [parcel for order in visit.turn.orders for parcel in order.parcels]


def _failed(visit: Visit) -> set[Source]:
    return {failure.source for failure in visit.turn.results(Failure)} - {"agent"}


def _can_watch(visit: Visit) -> bool:
    orders = visit.turn.orders
    return bool(visit.services.mailer and visit.services.tracker and orders and all(o.has_email for o in orders))
