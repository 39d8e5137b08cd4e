"""A proposal fits its order: no return of what hasn't shipped, and no cancellation of what was delivered."""

from typing import Literal

from support_tools.agent.answers import ON_COURSE
from support_tools.agent.dialogue.events import Plan
from support_tools.agent.reading.items import item_in, parcels_of
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.orders import Order
from support_tools.domain.reading import STATUS
from support_tools.domain.results import TicketKind

Progress = Literal["closed", "unshipped", "shipped", "turned_back", "delivered", "unknown"]

_FITTING: dict[tuple[str, Progress], tuple[TicketKind | None, words.Phrase | None]] = {
    ("cancel", "closed"): (None, None),
    ("cancel", "delivered"): ("return", words.DELIVERED_SO_RETURN),
    ("cancel", "shipped"): ("cancel", words.MAY_BE_TOO_LATE),
    ("address", "closed"): (None, None),
    ("address", "delivered"): ("missing", words.DELIVERED_SO_CLAIM),
    ("address", "turned_back"): ("missing", words.TURNED_BACK_SO_CLAIM),
    ("address", "shipped"): ("address", words.MAY_BE_TOO_LATE),
    ("change", "closed"): ("question", words.NO_LONGER_ACTIVE),
    ("change", "delivered"): ("return", words.SHIPPED_SO_EXCHANGE),
    ("change", "shipped"): ("return", words.SHIPPED_SO_EXCHANGE),
    ("return", "closed"): ("refund", words.NO_LONGER_ACTIVE),
    ("return", "turned_back"): ("refund", None),
    ("return", "unshipped"): ("cancel", words.UNSHIPPED_SO_CANCEL),
    ("wrong_item", "unshipped"): ("change", words.UNSHIPPED_SO_CHANGE),
    ("damaged", "unshipped"): ("question", words.NOT_SHIPPED_YET),
    ("missing", "closed"): (None, None),
    ("missing", "unshipped"): (None, None),
}
"""What a request becomes when its order has got this far, and why. With nothing to ask for, the state is told."""


def fit(dialogue: Dialogue, proposal: Proposal, order: Order, plan: Plan) -> None:
    proposal.order, proposal.fitted, proposal.without_order = order.number, True, False
    if proposal.about in ("person", "question", "tracking_back"):
        return
    asked, item = proposal.about, dialogue.item
    if asked in ("cancel", "address"):  # These are about the whole order, unless they name a part of it.
        item = item_in(proposal.words, [each.name for each in order.items]) if asked == "cancel" else None
    parcels = parcels_of(order, item)
    kind, reason = _FITTING.get((asked, _progress(order, item)), (asked, None))
    plan.say(reason)
    if kind is None or asked == "missing":
        dialogue.questions = dialogue.latest = dialogue.questions or (STATUS,)
    if kind is None:
        dialogue.proposal = None
        return
    proposal.about, proposal.item = kind, item
    if kind != asked:
        proposal.stage = "draft"
    elif kind == "missing" and parcels and all(each.situation in ON_COURSE and not each.stale for each in parcels):
        proposal.stage = "parked"  # It is offered if they ask again.


def _progress(order: Order, item: str | None) -> Progress:
    parcels = parcels_of(order, item)
    situations = {parcel.situation for parcel in parcels}
    if order.status in ("cancelled", "refunded"):
        return "closed"
    if not parcels and order.still_to_ship:
        return "unshipped"
    if order.status == "nothing_to_ship" or (situations == {"delivered"} and (item or not order.still_to_ship)):
        return "delivered"
    return "turned_back" if situations & {"returning", "returned"} else "shipped" if parcels else "unknown"
