"""The end of a turn: what was found is told, and then one thing is asked or offered."""

from support_tools.agent.answers import answer
from support_tools.agent.compose import apologies, news
from support_tools.agent.dialogue.acting import can_watch
from support_tools.agent.dialogue.asking import ask, missing, offer, offer_next_steps
from support_tools.agent.dialogue.events import Plan, Scene
from support_tools.agent.dialogue.proposals import add_words
from support_tools.agent.reading.items import parcels_of
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.reading import POSITIONS, Intent
from support_tools.domain.results import (
    Declined,
    Failure,
    Policy,
    Requests,
    RequestState,
    TicketOpened,
    Watching,
    Withdrawn,
)
from support_tools.tracking.situations import NEEDS_STAFF

_NO_CHOICES = ("yes", "no", "retry", "question")


def reply(dialogue: Dialogue, scene: Scene, plan: Plan, *, by_claude: bool) -> None:
    turn = scene.turn
    _note_deeds(dialogue, scene)
    if turn.orders:
        dialogue.numbers = tuple(order.number for order in turn.orders)
    for apology in apologies(turn):
        plan.say(apology)
    plan.say(_sympathy(dialogue, scene))
    position = scene.reading.position or _position(scene)
    answers = list(answer(dialogue, position, turn, can_watch(scene))) if turn.orders or turn.parcels else []
    is_a_repeat = any(answers) and answers == dialogue.told and not (turn.warnings or scene.says("retry", "details"))
    dialogue.told = answers if any(answers) else dialogue.told
    for paragraph in answers:
        plan.say(paragraph)
    wants_policy = scene.says("return", "refund") or any(
        "policy" in (each.intent, *each.rivals) for each in scene.points
    )
    for paragraph in news(
        turn,
        wants_policy=wants_policy and not turn.orders,
        reply_time=scene.reply_time,
        wants_requests=not scene.says("withdraw"),
    ):
        plan.say(paragraph)

    if (
        any(not (each.reply_by_email or each.already_open) for each in turn.results(TicketOpened))
        and not dialogue.emails
    ):
        plan.say(words.LEAVE_EMAIL)

    was_asked, answered = dialogue.asked, dialogue.questions if turn.orders or turn.parcels else ()
    if answered or turn.has(TicketOpened):
        dialogue.questions = ()
    if answered and not dialogue.proposal and not turn.has_deed:
        dialogue.proposal = _suggestion(dialogue, scene, [each.intent for each in answered], is_a_repeat)
    dialogue.asked = need = missing(dialogue, scene)
    if by_claude:
        if dialogue.proposal and dialogue.proposal.ours:
            dialogue.proposal = None
        elif dialogue.proposal:
            dialogue.proposal.stage = "parked" if dialogue.proposal.stage == "parked" else "draft"
        offer_next_steps(dialogue, scene, plan)
    elif _passes_it_on(dialogue, scene, plan, is_stuck=need is not None):
        pass
    elif need:
        ask(dialogue, scene, plan, need, again=need == was_asked)
    else:
        dialogue.misses = 0
        if dialogue.proposal and dialogue.proposal.stage != "parked":
            offer(dialogue.proposal, scene, plan)
        else:
            plan.say(_small_talk(dialogue, scene, plan, after_staff=was_asked == "staff"))
            offer_next_steps(dialogue, scene, plan)


def _note_deeds(dialogue: Dialogue, scene: Scene) -> None:
    """Whoever did them: Claude acts through the same tools."""
    turn, proposal = scene.turn, dialogue.proposal
    for ticket in turn.results(TicketOpened):
        about, order = ticket.about, ticket.order_number
        dialogue.request = RequestState(reference=ticket.reference, about=about, order_number=order, state="waiting")
    if turn.has(Withdrawn):
        dialogue.request = None
    refused = any(each.reason in ("too_many_requests", "no_address") for each in turn.results(Declined))
    opened = any(call.tool == "open_ticket" and isinstance(call.result, TicketOpened) for call in turn.calls)
    if proposal and (refused or opened or (proposal.about == "tracking_back" and turn.has(Watching))):
        dialogue.proposal, dialogue.finding = None, False


def _position(scene: Scene) -> Intent | None:
    return next((point.intent for point in scene.points if point.intent in POSITIONS), None)


def _sympathy(dialogue: Dialogue, scene: Scene) -> words.Phrase | None:
    if scene.says("upset"):
        return words.SORRY_UPSET
    proposal = dialogue.proposal
    is_new = proposal is not None and proposal.words == scene.reading.message and proposal.stage == "draft"
    return words.SORRY_TO_HEAR.get(proposal.about) if proposal and is_new else None


def _suggestion(dialogue: Dialogue, scene: Scene, asked: list[Intent], is_a_repeat: bool) -> Proposal | None:
    """What a support person would offer, having seen this order."""
    turn, failures = scene.turn, scene.turn.results(Failure)
    order = turn.orders[0] if len(turn.orders) == 1 else None
    situations = {parcel.situation for parcel in (parcels_of(order, dialogue.item) if order else turn.parcels)}
    proposal = Proposal(about="question", words=scene.reading.message, ours=True, fitted=True)
    proposal.order, proposal.item, proposal.without_order = (
        order.number if order else None,
        dialogue.item,
        order is None,
    )
    if any(failure.lasting for failure in failures) or "instructions" in asked:
        return proposal
    if failures:
        is_down = order and can_watch(scene) and {failure.source for failure in failures} == {"carrier"}
        return proposal.model_copy(update={"about": "tracking_back"}) if is_down else None
    if situations & NEEDS_STAFF:
        return proposal.model_copy(update={"about": "damaged" if "damaged" in situations else "missing"})
    is_stuck = order and (order.status == "on_hold" or (order.status == "shipped" and not order.parcels))
    return proposal if is_stuck or is_a_repeat or ("explain" in asked and not situations) else None


def _passes_it_on(dialogue: Dialogue, scene: Scene, plan: Plan, *, is_stuck: bool) -> bool:
    """What we can't answer is offered to staff, unless a request of the shopper's own is waiting."""
    turn, mentions, proposal = scene.turn, scene.reading.mentions, dialogue.proposal
    quoted = any(policy.passages and policy.certain for policy in turn.results(Policy))
    is_a_remark = scene.says("aside", "yes_but") and not (proposal or scene.staff_have_a_request or is_stuck)
    if turn.has_deed or (turn.orders and not scene.says("question", "upset", "policy")):
        return False
    if scene.says("question") or (scene.says("policy") and not quoted):
        text = words.PASS_ON_ANYWAY if quoted else words.CANNOT_ANSWER
    elif scene.says("upset") and not (dialogue.questions or proposal):
        text = words.OFFERS["person"]
    elif is_a_remark and (dialogue.numbers or scene.says("yes_but")):
        text = (
            words.PASS_ON_ANYWAY if quoted else words.CANNOT_ANSWER if scene.says("yes_but") else words.PASS_ON_REMARK
        )
    elif (scene.says("other") or not scene.points) and not (scene.gives_details or is_stuck or mentions.address):
        text = words.PASS_ON_ANYWAY if quoted else words.OFF_TOPIC if scene.points else words.UNSURE
    else:
        return False
    if proposal and not proposal.ours:
        if not quoted and not scene.says("upset"):
            plan.say(words.TEAM_CAN_ANSWER_TOO if scene.says("question", "policy") else words.BACK_TO_THE_REQUEST)
        return False
    if text in (words.OFF_TOPIC, words.UNSURE) and proposal and proposal.about != "question":
        return False

    message, opened = scene.reading.message, [scene.access.open_order(number) for number in dialogue.numbers]
    dialogue.proposal = Proposal(
        about="person" if text == words.OFFERS["person"] else "question",
        words=proposal.words if proposal and proposal.about == "question" else "",
        order=opened[0].number if len(opened) == 1 and opened[0] else None,
        stage="offered",
        ours=True,
        fitted=True,
    )
    add_words(dialogue.proposal, message)
    if text == words.UNSURE:
        doubt = max(scene.reading.points, key=lambda point: (point.intent in words.TAPS, len(point.text)))
        choices = [each for each in (doubt.intent, *doubt.rivals) if each in words.TAPS and each not in _NO_CHOICES]
        plan.offer_taps(*(choices or ["status", "return"]), about=message)
    elif text == words.OFF_TOPIC:
        plan.offer_taps("status", "return")
    plan.say(text)
    if plan.taps:
        plan.offer_to_send("question")
    else:
        plan.offer_taps("yes", "no")
    return True


def _small_talk(dialogue: Dialogue, scene: Scene, plan: Plan, *, after_staff: bool) -> words.Phrase | None:
    """What is said when a message asks for nothing."""
    turn = scene.turn
    if scene.says("hedge"):
        return words.NO_RUSH
    if dialogue.proposal and scene.says("missing"):
        return words.NOT_OVERDUE
    if scene.says("withdraw") and turn.has(Requests) and not (turn.has(Withdrawn) or plan.words):
        return words.NOTHING_TO_WITHDRAW
    if scene.says("who"):
        return words.WHO
    if scene.says("photo"):
        takes_photos = (
            scene.staff_have_a_request and dialogue.request and dialogue.request.about in ("damaged", "wrong_item")
        )
        return words.PHOTOS_BELOW if takes_photos else words.PHOTOS
    if plan.words or any(not isinstance(call.result, Policy) for call in turn.calls):
        return None
    if scene.reading.mentions.mistyped_email:
        return words.CHECK_EMAIL
    if scene.staff_have_a_request and (after_staff or scene.says("aside", "details", "street", "yes_but")):
        return words.TEAM_WILL_SEE_IT
    return next((text for intent, text in words.SMALL_TALK.items() if scene.says(intent)), None)
