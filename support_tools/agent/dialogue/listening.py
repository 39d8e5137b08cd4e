"""What a message changes in the dialogue, and the look-ups that it calls for."""

from support_tools.agent.dialogue import proposals
from support_tools.agent.dialogue.events import Plan, Scene
from support_tools.agent.reading.items import item_in
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.numbers import bare
from support_tools.domain.reading import ORDER_QUESTIONS, POSITIONS, Intent, Point
from support_tools.domain.results import TICKET_KINDS

_OF_ONE_ITEM: tuple[Intent, ...] = (
    "when",
    "where",
    "tracking",
    "explain",
    "time_of_day",
    "signature",
    "retry",
    "yes",
    *TICKET_KINDS,
)
"""These go on about the item that was last named. Any other question is about the whole order."""
_DELIVERY_DETAILS = ("time_of_day", "signature", "instructions", "pickup")


def listen(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    if dialogue.proposal and dialogue.proposal.stage == "agreed":  # It could not be saved.
        dialogue.proposal.stage = "offered"
    gave_details = _note_details(dialogue, scene, plan)
    picked = _note_choice(dialogue, scene)
    agreed = proposals.hear(dialogue, scene, plan)
    asks = [] if agreed else _note_questions(dialogue, scene, plan, picked)

    requested = dialogue.proposal and (not dialogue.proposal.ours or _is_their_question(dialogue))
    if (gave_details or picked) and not (dialogue.questions or requested or scene.says("my_request", "question")):
        dialogue.questions = dialogue.latest = (Point("", "status"),)
    if (asks or ((gave_details or picked) and not requested)) and dialogue.proposal and dialogue.proposal.ours:
        dialogue.proposal = None
    proposal = dialogue.proposal
    if asks or gave_details or picked or (proposal and not proposal.fitted and proposals.is_about_an_order(proposal)):
        _find_orders(dialogue, scene, plan, afresh=gave_details or scene.says("no_number", "my_orders", "retry"))
    chases = scene.says("greeting") or any("my_request" in point.rivals for point in scene.points if point in asks)
    reference = scene.reading.mentions.reference
    if scene.says("my_request") or reference or (chases and scene.staff_have_a_request):
        plan.call("check_requests", always=True, reference=reference)


def _is_their_question(dialogue: Dialogue) -> bool:
    """We offered to pass on what they asked, so an order that they name now belongs to that."""
    return bool(
        dialogue.proposal
        and dialogue.proposal.about == "question"
        and not dialogue.questions
        and not dialogue.proposal.order
    )


def look_up(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    """Each order under discussion, with its own email if the shopper gave one for each."""
    emails, access = dialogue.emails, scene.access
    for n, number in enumerate(dialogue.numbers):
        may_be_a_parcel = len(bare(number)) >= 8
        for email in (emails[n : n + 1] if len(emails) == len(dialogue.numbers) else emails[-2:]) or [None]:
            if email or dialogue.postcode or access.customer or access.open_order(number) or may_be_a_parcel:
                plan.call("lookup_order", always=True, order_number=number, email=email, postcode=dialogue.postcode)


def _note_details(dialogue: Dialogue, scene: Scene, plan: Plan) -> bool:
    """Numbers and proofs. True if they may open an order."""
    given, proposal = scene.reading.mentions, dialogue.proposal
    if given.code:
        plan.call("enter_code", always=True, code=given.code)
    dialogue.emails, dialogue.postcode = given.emails or dialogue.emails, given.postcode or dialogue.postcode
    dialogue.lacks_email = scene.says("no_email") or (dialogue.lacks_email and not given.emails)
    elsewhere = scene.says("policy", "question", "other", "aside", "person") and len(scene.points) == 1
    if given.numbers and (given.named or given.emails or dialogue.asked == "number" or not elsewhere):
        _turn_to(dialogue, given.numbers)
        is_correction = not scene.says(*ORDER_QUESTIONS)
        if proposal and (is_correction or proposal.order is None) and (proposal.order,) != given.numbers:
            proposals.reopen(proposal)
        return True
    is_open = any(map(scene.access.open_order, dialogue.numbers))
    if (given.emails or given.postcode) and not is_open and (dialogue.numbers or dialogue.finding):
        if proposal:
            proposals.reopen(proposal)
        return True
    return False


def _note_choice(dialogue: Dialogue, scene: Scene) -> bool:
    """An order or an item that the shopper picks by its name or its place. True if that is all that they say."""
    message, current = scene.reading.message, [bare(number) for number in dialogue.numbers]
    opened = {each.number: tuple(item.name for item in each.order.items) for each in scene.access.opened.values()}
    at_hand = {number: items for number, items in opened.items() if bare(number) in current}
    is_brief = len(message.split()) <= 5 and not scene.says(*ORDER_QUESTIONS, "policy", "hedge", "withdraw")
    position = next((point for point in scene.points if point.intent in POSITIONS), None)

    if position and dialogue.asked == "which":
        at = 0 if position.subject == "newest" else POSITIONS[position.intent]
        if at < len(dialogue.choices):
            _turn_to(dialogue, ([*dialogue.choices][at],))
            return True
    if (
        position
        or scene.reading.position
        or any("contents" in point.rivals for point in scene.points if point.intent == "status")
    ):
        dialogue.item = None  # "I only got the tent, where's the rest?" is about all but the item that it names.
        return bool(position and at_hand)
    for orders in [at_hand] if scene.reading.mentions.numbers else [at_hand, dialogue.choices | opened]:
        if item := item_in(message, [name for items in orders.values() for name in items]):
            _turn_to(dialogue, tuple(number for number, items in orders.items() if item in items)[:1])
            dialogue.item = item
            return is_brief and (dialogue.asked == "which" or not scene.says(*TICKET_KINDS[:-2], "yes", "no"))
    if scene.points and not scene.says(*_OF_ONE_ITEM):
        dialogue.item = None
    return False


def _turn_to(dialogue: Dialogue, numbers: tuple[str, ...]) -> None:
    if numbers != dialogue.numbers:
        dialogue.numbers, dialogue.item = numbers, None
    dialogue.finding = False


def _note_questions(dialogue: Dialogue, scene: Scene, plan: Plan, picked: bool) -> list[Point]:
    """Returns the points that need an order to be looked at."""
    points = scene.points
    again = scene.says("retry") or (scene.says("yes") and dialogue.asked == "retry")
    if again:
        points = list(dialogue.latest) or [Point("", "status")]
    elif picked and dialogue.asked != "which" and not (dialogue.proposal and not dialogue.proposal.ours):
        repeated = next((point.intent for point in dialogue.latest if point.intent in _OF_ONE_ITEM), None)
        points = [Point(scene.reading.message, repeated or "status")]
    has_order = bool(dialogue.numbers or scene.access.customer)

    asks = [point for point in points if point.intent in ORDER_QUESTIONS]
    if scene.reading.mentions.reference and not scene.reading.mentions.numbers:  # Then "any news?" is about that.
        asks = []
    if _is_their_question(dialogue) and not has_order:  # "Email me when it is" is then about no parcel.
        asks = [point for point in asks if point.intent not in ("watch_delivery", "watch_tracking")]
    for point in points:
        if _may_be_in_the_policies(point, has_order):
            plan.call("look_up_policy", question=point.text)
        if point in asks and point.intent in _DELIVERY_DETAILS and not has_order:
            asks.remove(point)
            plan.say(words.WITHOUT_AN_ORDER[point.intent])
    if not scene.points and not picked:  # It may go on from the last question, as "and if I've worn them?" does.
        before = [point.text for point in dialogue.latest if point.intent == "policy"]
        plan.call("look_up_policy", question=" ".join([*before[-1:], scene.reading.message]))
    if scene.says("no_number", "my_orders") and not scene.reading.mentions.numbers:
        dialogue.finding, dialogue.numbers, dialogue.misses = True, (), 0
        asks = asks or list(dialogue.questions) or [Point("", "status")]
    elif (scene.says("no", "withdraw") and not scene.gives_details) or (
        scene.says("thanks") and dialogue.asked not in ("proof", "code")
    ):
        dialogue.questions, dialogue.finding = (), dialogue.finding and bool(asks)

    if asks:
        dialogue.questions = tuple(asks)
    searched = [Point(text, "policy") for call in plan.calls if (text := call.arguments.get("question"))]
    if asks or (searched and scene.says("policy", "return", "refund")):
        dialogue.latest = (*asks, *searched)
    return asks


def _may_be_in_the_policies(point: Point, has_order: bool) -> bool:
    if point.intent in ("policy", "question", "other", "hedge", "yes_but") or "policy" in point.rivals:
        return True
    if point.intent in ("refund", "return") or (point.intent in ("change", "cancel", "address") and not has_order):
        return "?" in point.text
    return (point.intent in ("signature", "instructions", "pickup") and not has_order) or (
        point.intent == "when" and not has_order and "?" in point.text
    )


def _find_orders(dialogue: Dialogue, scene: Scene, plan: Plan, *, afresh: bool) -> None:
    access = scene.access
    if dialogue.asked == "code" and scene.says("retry") and access.code:
        plan.call("send_code", always=scene.reading.tapped, email=access.code.email)
    elif dialogue.numbers:
        look_up(dialogue, scene, plan)
    elif access.customer:
        plan.call("list_orders", always=True)
    elif dialogue.finding and dialogue.emails and scene.can_mail and afresh:
        is_under_way = access.code and access.awaits_code and access.code.email == dialogue.emails[-1]
        if not is_under_way:
            plan.call("send_code", always=scene.reading.tapped, email=dialogue.emails[-1])
