"""What follows from the look-ups: a proposal is fitted to its order, and what was agreed is done."""

import re

from support_tools.agent.dialogue.choosing import asks_for_the_rest
from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.fitting import fit
from support_tools.agent.dialogue.looking import look_up
from support_tools.agent.dialogue.scene import Scene
from support_tools.agent.reading.items import item_in
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.numbers import digits_of
from support_tools.domain.orders import Order
from support_tools.domain.reading import ORDER_QUESTIONS, Point
from support_tools.domain.results import OrderList, Requests, SeveralFit


def act(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    _note_orders(dialogue, scene, plan)
    if dialogue.proposal and not dialogue.proposal.fitted and (order := _meant(dialogue.proposal, scene)):
        if order.status == "cancelled" and dialogue.proposal.about == "cancel" and scene.says("refund"):
            dialogue.proposal.about = "refund"  # That half of what they ask is still to do.
        fit(dialogue, dialogue.proposal, order, plan)
    if proposal := dialogue.proposal:
        if proposal.stage == "agreed":
            _carry_out(proposal, plan)
        elif proposal.about == "address" and proposal.stage != "parked" and proposal.order in scene.need_a_code:
            plan.call("send_code", email=scene.need_a_code[str(proposal.order)])
    for question in dialogue.questions if scene.turn.orders else ():
        _before_answering(question, scene, plan)
    for found in scene.turn.results(Requests):
        if withdrawal := scene.says("withdraw"):
            _withdraw(dialogue, scene, plan, withdrawal, found)
        elif scene.says("my_request") and dialogue.numbers and not (found.requests or scene.given.reference):
            dialogue.questions = (Point(scene.message, "explain"),)  # With no request, they mean the order itself.
            look_up(dialogue, scene, plan)


def _note_orders(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    turn = scene.turn
    if turn.orders:
        dialogue.numbers, dialogue.finding = tuple(order.number for order in turn.orders), False
        if len(turn.orders) == 1 and not dialogue.item:
            dialogue.item = item_in(_waiting_words(dialogue), [item.name for item in turn.orders[0].items])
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
    questions, proposal = [each.text for each in dialogue.questions if not asks_for_the_rest(each)], dialogue.proposal
    return " ".join([*questions, proposal.words if proposal and not proposal.fitted else ""])


def _meant(proposal: Proposal, scene: Scene) -> Order | None:
    """Of several orders, the one whose number stands in the same sentence as the request."""
    orders = scene.turn.orders
    if len(orders) > 1:
        said = re.findall(r"\d+", " ".join(point.text for point in scene.points if point.intent == proposal.about))
        orders = [order for order in orders if digits_of(order.number) in map(digits_of, said)]
    return orders[0] if len(orders) == 1 else None


def _carry_out(proposal: Proposal, plan: Plan) -> None:
    if proposal.about == "tracking_back":
        plan.call("watch_order", always=True, order_number=proposal.order, until="tracking_back")
        return
    note, item = proposal.note, proposal.item and proposal.item[:200]
    plan.call("open_ticket", always=True, kind=proposal.about, order_number=proposal.order, item=item, note=note)


def _before_answering(question: Point, scene: Scene, plan: Plan) -> None:
    turn, tapped = scene.turn, scene.reading.tapped
    match question.intent:
        case "watch_tracking" | "watch_delivery" if scene.can_watch:
            is_down = any(warning.source == "carrier" for warning in turn.warnings)
            until = "tracking_back" if is_down and question.intent == "watch_tracking" else "delivered"
            for order in turn.orders:
                plan.call("watch_order", always=tapped, order_number=order.number, until=until)
        case "stop_watching" if scene.can_mail:
            plan.call("stop_watching", always=tapped)
        case "when" if all(order.status == "processing" for order in turn.orders):
            plan.call("look_up_policy", question=words.HOW_LONG_SHIPPING_TAKES())


def _withdraw(dialogue: Dialogue, scene: Scene, plan: Plan, withdrawal: Point, found: Requests) -> None:
    """The latest request that it can mean.

    "Don't cancel it" means a cancellation and nothing else, and "never mind" only the request that was just spoken of.
    """
    if scene.says(*ORDER_QUESTIONS) and not (withdrawal.subject or scene.given.reference):
        return  # As in "I don't want a refund, just tell me where it is".
    is_named = withdrawal.subject or scene.given.reference or scene.reading.tapped
    for request in found.requests:
        is_at_hand = dialogue.spoke_of_request and dialogue.request and dialogue.request.reference == request.reference
        is_meant = (is_named or is_at_hand) and withdrawal.subject in (None, request.about)
        is_elsewhere = scene.given.numbers and request.order_number not in dialogue.numbers
        if is_meant and not is_elsewhere and request.state in ("waiting", "answered"):
            plan.call("withdraw_request", always=scene.reading.tapped, reference=request.reference)
            return
