"""Putting a proposal to the shopper: theirs, one that their order calls for, or to pass on what we can't answer."""

from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.scene import GUESS, Scene
from support_tools.agent.reading.items import parcels_of
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.reading import Intent
from support_tools.domain.results import TICKET_KINDS, Declined, Failure, Withdrawn
from support_tools.tracking.situations import NEEDS_STAFF


def offer(proposal: Proposal, scene: Scene, plan: Plan, *text: words.Phrase | str | None) -> None:
    """`text` replaces the usual words."""
    plan.say(*(text or (_lead_in(proposal, scene), _question(proposal))))
    proposal.stage, proposal.times_offered = "offered", proposal.times_offered + 1
    if proposal.about == "tracking_back":
        plan.offer_taps("watch_tracking", "person")
    elif proposal.without_order and not proposal.fitted:  # The question doesn't name the kind, so the button does.
        plan.offer_to_send(proposal.about)
        plan.offer_taps("no")
    else:
        plan.offer_taps("yes", "no")


def _question(proposal: Proposal) -> words.Phrase | str:
    if proposal.about == "question" and proposal.stage == "offered" and not proposal.ours:
        return words.OFFER_AGAIN
    order = f"{proposal.order} ({proposal.item})" if proposal.item else proposal.order
    return (
        words.OFFERS[proposal.about](order=order) if order or proposal.about == "person" else words.OFFER_WITHOUT_ORDER
    )


def _lead_in(proposal: Proposal, scene: Scene) -> words.Phrase | str | None:
    orders = scene.turn.orders
    if proposal.about == "address":
        return words.READ_BACK(address=proposal.address)
    if scene.says("who", "photo"):
        return words.WHO if scene.says("who") else words.PHOTOS
    withdrawal = scene.says("withdraw")
    if withdrawal and withdrawal.subject and not scene.turn.has(Withdrawn, Declined, Failure):
        return words.NOTHING_CANCELLED
    if proposal.about == "refund" and not proposal.times_offered:
        return " ".join(map(words.refund_news, orders))
    if proposal.about == "missing" and orders and not (proposal.times_offered or proposal.address):
        is_delivered = {parcel.situation for parcel in parcels_of(orders[0], proposal.item)} == {"delivered"}
        return words.WHERE_TO_LOOK if is_delivered else None
    if scene.says("thanks") and not proposal.ours:
        return words.NOT_SENT_YET
    return words.ILL_INCLUDE_THAT if scene.says("aside") else None


def suggestion(dialogue: Dialogue, scene: Scene, is_a_repeat: bool) -> Proposal | None:
    """What a support person would offer, having seen this order."""
    turn, failures = scene.turn, scene.turn.results(Failure)
    order = turn.orders[0] if len(turn.orders) == 1 else None
    situations = {parcel.situation for parcel in (parcels_of(order, dialogue.item) if order else turn.parcels)}
    asked = {question.intent for question in dialogue.questions}
    is_held_up = order and (order.status == "on_hold" or (order.status == "shipped" and not order.parcels))
    proposal = Proposal(about="question", words=scene.message, item=dialogue.item, ours=True, fitted=True)
    proposal.order = order.number if order else None

    if any(failure.lasting for failure in failures) or "instructions" in asked:
        return proposal
    if failures:
        proposal.about = "tracking_back"
        return proposal if order and scene.can_watch and {each.source for each in failures} == {"carrier"} else None
    if situations & NEEDS_STAFF:
        proposal.about = "damaged" if "damaged" in situations else "missing"
        return proposal
    return proposal if is_held_up or is_a_repeat or ("explain" in asked and not situations) else None


def offer_to_pass_on(dialogue: Dialogue, scene: Scene, plan: Plan) -> bool:
    """True if the message is one that only staff can answer, and that has now been offered."""
    pending, text = dialogue.proposal, _why_pass_on(dialogue, scene)
    if text is None:
        return False
    is_their_question = text in (words.CANNOT_ANSWER, words.PASS_ON_ANYWAY)
    if pending and pending.about != "question" and not (pending.ours and is_their_question):
        if not (scene.has_quoted or scene.says("upset") or pending.ours):  # Their request comes first.
            pending.add_words(scene.message)
            plan.say(words.TEAM_CAN_ANSWER_TOO if is_their_question else words.BACK_TO_THE_REQUEST)
        return False

    opened = [each.number for number in dialogue.numbers if (each := scene.access.open_order(number))]
    dialogue.proposal = proposal = Proposal(
        about="person" if scene.says("upset") else "question",
        words=pending.words if pending and pending.about == "question" else "",
        order=opened[0] if len(opened) == 1 else None,
        ours=text not in (words.CANNOT_ANSWER, words.OFFERS["person"])
        and not (pending and not pending.ours and not scene.has_quoted),
        fitted=bool(opened),
    )
    proposal.add_words(scene.message)
    offer(proposal, scene, plan, text)
    if text == words.OFF_TOPIC or not scene.points:
        doubts = [point.intent for point in scene.reading.points if point.chance >= GUESS and not scene.points]
        proposal.guess, plan.taps = next((kind for kind in TICKET_KINDS if kind in doubts), None), {}
        plan.offer_taps(*_likeliest(scene), about=scene.message if not scene.points else "")
        plan.offer_to_send("question")
    return True


def _why_pass_on(dialogue: Dialogue, scene: Scene) -> words.Phrase | None:
    is_waiting, unknown = dialogue.asked is not None, words.PASS_ON_ANYWAY if scene.has_quoted else words.CANNOT_ANSWER
    if scene.turn.has_deed:
        return None
    if scene.says("upset") and not is_waiting:
        return words.OFFERS["person"]
    if scene.says("question") or (scene.says("policy") and not scene.has_quoted):
        return unknown
    doubts_a_request = not scene.points and any(point.intent in TICKET_KINDS for point in scene.reading.points)
    if doubts_a_request and not (is_waiting or dialogue.proposal):
        return words.PASS_ON_ANYWAY if scene.has_quoted else words.UNSURE
    if scene.turn.orders or is_waiting or scene.gives_details or scene.given.address:
        return None
    if scene.says("other") or not scene.points:
        return words.PASS_ON_ANYWAY if scene.has_quoted else words.OFF_TOPIC if scene.points else words.UNSURE
    if dialogue.proposal or scene.staff_have_a_request:
        return None
    if scene.says("yes_but"):
        return unknown
    return words.PASS_ON_REMARK if scene.says("aside") and dialogue.numbers else None


def _likeliest(scene: Scene) -> list[Intent]:
    """What the message may mean, of all that has a button."""
    guesses = [
        intent
        for point in scene.reading.points
        if point not in scene.points
        for intent in (point.intent, *point.rivals)
    ]
    choices: list[Intent] = [
        each for each in guesses if each in words.TAPS and each not in ("yes", "no", "retry", "question")
    ]
    return list(dict.fromkeys(choices))[:3] or ["status", "return"]
