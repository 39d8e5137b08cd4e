"""What follows from the look-ups: a proposal is fitted to its order, and what was agreed is done."""

import re

from support_tools.agent.dialogue.events import Plan, Scene
from support_tools.agent.dialogue.listening import look_up
from support_tools.agent.dialogue.proposals import is_about_an_order
from support_tools.agent.reading.items import item_in, parcels_of
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.numbers import digits_of
from support_tools.domain.orders import Order
from support_tools.domain.reading import ORDER_QUESTIONS, Point
from support_tools.domain.results import OrderList, Requests, SeveralFit, TicketKind, Until
from support_tools.tracking.situations import FINAL

_FITTING: dict[tuple[str, str], tuple[TicketKind | None, words.Phrase | None]] = {
    ("cancel", "closed"): ("refund", words.NO_LONGER_ACTIVE),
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
    ("return", "unshipped"): ("cancel", words.UNSHIPPED_SO_CANCEL),
    ("wrong_item", "unshipped"): ("change", words.UNSHIPPED_SO_CHANGE),
    ("damaged", "unshipped"): ("question", words.NOT_SHIPPED_YET),
    ("missing", "closed"): (None, None),
    ("missing", "unshipped"): (None, None),
}
"""What a request becomes when its order has got this far, and why. With nothing to ask for, the state is told."""
_ON_COURSE = ("label_only", "on_time", "out_for_delivery", "pickup")
_UNTIL: dict[str, Until] = {"watch_tracking": "tracking_back", "watch_delivery": "delivered"}


def act(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    _note_orders(dialogue, scene, plan)
    orders, proposal = scene.turn.orders, dialogue.proposal
    if len(orders) == 1 and not dialogue.item:
        dialogue.item = item_in(_waiting_words(dialogue), [item.name for item in orders[0].items])
    if proposal and not proposal.fitted and (order := _meant(proposal, scene)):
        _fit(dialogue, proposal, order, plan)
    if proposal := dialogue.proposal:
        if proposal.stage == "agreed":
            _carry_out(proposal, scene, plan)
        elif proposal.about == "address" and proposal.stage != "parked" and proposal.order in scene.need_a_code:
            plan.call("send_code", email=scene.need_a_code[str(proposal.order)])
    for question in dialogue.questions if orders else ():
        _before_answering(question, scene, plan)
    if scene.says("my_request") and not any(found.requests for found in scene.turn.results(Requests)):
        if dialogue.numbers and scene.turn.has(Requests) and not scene.reading.mentions.reference:
            dialogue.questions = (Point(scene.reading.message, "explain"),)  # Then they mean the order itself.
            look_up(dialogue, scene, plan)
    elif scene.says("withdraw"):
        _withdraw(dialogue, scene, plan)


def can_watch(scene: Scene) -> bool:
    orders = scene.turn.orders
    under_way = any(each.still_to_ship or any(p.situation not in FINAL for p in each.parcels) for each in orders)
    return scene.can_mail and scene.can_track and under_way and all(order.has_email for order in orders)


def _note_orders(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    turn = scene.turn
    if turn.orders:
        dialogue.numbers, dialogue.finding = tuple(order.number for order in turn.orders), False
    elif several := turn.results(SeveralFit):
        dialogue.numbers, dialogue.choices = (), dict.fromkeys(several[0].numbers, ())
    elif listed := turn.results(OrderList):
        choices = {order.number: tuple(item.name for item in order.items[:20]) for order in listed[0].orders}
        dialogue.choices, dialogue.finding = choices, False
        if not dialogue.numbers:
            item = item_in(_waiting_words(dialogue), [name for names in choices.values() for name in names])
            fitting = tuple(number for number, names in choices.items() if item is None or item in names)
            dialogue.numbers = fitting if len(fitting) == 1 else ()
        look_up(dialogue, scene, plan)


def _waiting_words(dialogue: Dialogue) -> str:
    """What the shopper asked before the order, and so its items, were known."""
    questions = [point.text for point in dialogue.questions if "contents" not in point.rivals]
    proposal = dialogue.proposal
    return " ".join([*questions, proposal.words if proposal and not proposal.fitted else ""])


def _meant(proposal: Proposal, scene: Scene) -> Order | None:
    """Of several orders, the one whose number stands in the same sentence as the request."""
    orders = scene.turn.orders
    if len(orders) > 1:
        said = re.findall(r"\d+", " ".join(point.text for point in scene.points if point.intent == proposal.about))
        orders = [order for order in orders if digits_of(order.number) in map(digits_of, said)]
    return orders[0] if len(orders) == 1 else None


def _fit(dialogue: Dialogue, proposal: Proposal, order: Order, plan: Plan) -> None:
    proposal.order, proposal.fitted, proposal.without_order = order.number, True, False
    if not is_about_an_order(proposal):
        return
    proposal.item = dialogue.item if proposal.about not in ("address", "tracking_back") else None
    progress = _progress(order, dialogue.item)
    if (proposal.about, progress) in _FITTING:
        kind, reason = _FITTING[proposal.about, progress]
        plan.say(reason)
        if kind is None:
            dialogue.proposal = None
        elif kind != proposal.about:
            proposal.about, proposal.stage = kind, "draft"
    parcels = parcels_of(order, dialogue.item)
    if (
        proposal.about == "missing"
        and parcels
        and all(each.situation in _ON_COURSE and not each.stale for each in parcels)
    ):
        proposal.stage = "parked"  # It is offered if they ask again.
    if dialogue.proposal is None or (proposal.about == "missing" and not proposal.address):
        dialogue.questions = dialogue.latest = dialogue.questions or (Point("", "status"),)


def _progress(order: Order, item: str | None) -> str:
    if order.status in ("cancelled", "refunded"):
        return "closed"
    parcels = parcels_of(order, item)
    if not parcels and order.still_to_ship:
        return "unshipped"
    situations = {parcel.situation for parcel in parcels}
    if order.status == "nothing_to_ship" or (situations == {"delivered"} and (item or not order.still_to_ship)):
        return "delivered"
    return "turned_back" if situations & {"returning", "returned"} else "shipped" if parcels else "other"


def _carry_out(proposal: Proposal, scene: Scene, plan: Plan) -> None:
    if proposal.about == "tracking_back":
        plan.call("watch_order", always=True, order_number=proposal.order, until="tracking_back")
        return
    # Staff read English, and this line is for them.
    note = f"New address: {proposal.address}\n{proposal.words}" if proposal.address else proposal.words
    item = proposal.item and proposal.item[:200]
    plan.call(
        "open_ticket", always=True, kind=proposal.about, order_number=proposal.order, item=item, note=note.strip()
    )


def _before_answering(question: Point, scene: Scene, plan: Plan) -> None:
    turn, tapped = scene.turn, scene.reading.tapped
    if question.intent in _UNTIL and can_watch(scene):
        is_down = any(warning.source == "carrier" for warning in turn.warnings)
        until = _UNTIL[question.intent] if is_down else "delivered"
        for order in turn.orders:
            plan.call("watch_order", always=tapped, order_number=order.number, until=until)
    elif question.intent == "stop_watching" and scene.can_mail:
        plan.call("stop_watching", always=tapped)
    elif question.intent == "when" and all(order.status == "processing" for order in turn.orders):
        plan.call("look_up_policy", question=words.HOW_LONG_SHIPPING_TAKES())


def _withdraw(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    """The latest request that it can mean. "Don't cancel it" means a cancellation, and nothing else."""
    withdrawal = next(point for point in scene.points if point.intent == "withdraw")
    is_in_passing = not (withdrawal.subject or scene.reading.mentions.reference) and scene.says(*ORDER_QUESTIONS)
    requests = [request for found in scene.turn.results(Requests) for request in found.requests]
    for request in requests if not is_in_passing else ():
        named = scene.reading.mentions.numbers
        is_elsewhere = named and request.order_number not in dialogue.numbers
        if (
            request.state in ("waiting", "answered")
            and withdrawal.subject in (None, request.about)
            and not is_elsewhere
        ):
            plan.call("withdraw_request", always=scene.reading.tapped, reference=request.reference)
            return
