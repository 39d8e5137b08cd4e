"""The question that ends a reply, and the buttons that go with it."""

from support_tools.agent.dialogue.acting import can_watch
from support_tools.agent.dialogue.events import Plan, Scene
from support_tools.agent.dialogue.proposals import is_about_an_order
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal, Tap
from support_tools.domain.reading import Intent, Need
from support_tools.domain.results import CodeSent, Declined, Failure, NoMatch, OrderList, Policy, Requests, Watching

_TAPS: dict[Need, tuple[Intent, ...]] = {
    "number": ("no_number", "person"),
    "proof": ("no_email", "person"),
    "email": ("no_email", "person"),
    "code": ("retry", "no_email"),
}


def missing(dialogue: Dialogue, scene: Scene) -> Need | None:
    """What the shopper has to give before we can go on. It follows from the state, whoever wrote the reply."""
    turn, access, proposal = scene.turn, scene.access, dialogue.proposal
    failures = [failure for failure in turn.results(Failure) if not failure.lasting and failure.source != "agent"]
    if proposal and proposal.stage == "agreed":
        return "retry"
    if proposal and proposal.stage == "parked":
        proposal = None
    if proposal and proposal.about == "address" and (proposal.order or proposal.without_order):
        if access.awaits_code and not proposal.without_order:
            return "code"
        return None if proposal.address else "address"
    waits = proposal and is_about_an_order(proposal) and not (proposal.fitted or proposal.without_order)
    if not (dialogue.questions or waits):
        return "retry" if failures and not proposal else None
    if len(turn.orders) > 1 or (dialogue.choices and not dialogue.numbers and not dialogue.finding):
        return "which"
    if any(failure.source == "orders" for failure in failures):
        return "retry"
    if dialogue.finding:
        return "code" if access.awaits_code else "email"
    has_proof = dialogue.emails or dialogue.postcode or access.customer
    return "proof" if dialogue.numbers and not has_proof else "number"


def ask(dialogue: Dialogue, scene: Scene, plan: Plan, need: Need, *, again: bool) -> None:
    """Ask for what is missing. Where it can't be had, the request goes to staff as it is."""
    turn, proposal = scene.turn, dialogue.proposal
    declined = {each.reason for each in turn.results(Declined)}
    in_vain = turn.has(NoMatch) or "wrong_code" in declined
    in_vain |= again and not (plan.words or scene.reading.mentions.emails or scene.says("no_number", "my_orders"))
    dialogue.misses = dialogue.misses + 1 if in_vain else dialogue.misses * again
    is_hopeless = (
        dialogue.misses >= 2
        or dialogue.lacks_email
        or declined & {"paused", "too_many_codes"}
        or (need == "email" and (turn.has(Failure) or not scene.can_mail))
        or any(not found.orders for found in turn.results(OrderList))
        or (proposal is not None and not proposal.ours and (need == "retry" or bool(turn.parcels)))
    )
    if need == "retry" and (not proposal or proposal.stage == "agreed"):
        plan.say(words.ASK[need])
        plan.offer_taps("person")
    elif proposal and proposal.about == "address" and proposal.order and need == "code":
        _ask_for_the_code(dialogue, proposal, scene, plan)
    elif is_hopeless and need not in ("which", "address"):
        _offer_without_order(dialogue, scene, plan, need, paused="paused" in declined)
    elif proposal and proposal.about == "refund" and need == "number" and not dialogue.numbers:
        proposal.stage = "offered"  # A double charge, say, may have no order.
        plan.say(words.REFUND_WITHOUT_ORDER)
        plan.offer_taps("yes", "no")
    else:
        if proposal and proposal.stage == "offered":
            proposal.stage = "draft"
        if not (turn.has(NoMatch, CodeSent) or "wrong_code" in declined):
            plan.say(_question(dialogue, scene, need))
        offer_next_steps(dialogue, scene, plan)


def offer(proposal: Proposal, scene: Scene, plan: Plan) -> None:
    advice = None
    if proposal.about == "address":
        advice = words.READ_BACK(address=proposal.address)
    elif proposal.about == "refund" and proposal.stage == "draft":
        advice = " ".join(map(words.refund_news, scene.turn.orders))
    elif proposal.about == "missing" and proposal.stage == "draft" and not proposal.address:
        situations = {parcel.situation for order in scene.turn.orders for parcel in order.parcels}
        advice = words.WHERE_TO_LOOK() if situations == {"delivered"} else None
    elif scene.says("aside") and not scene.says("upset"):
        advice = words.ILL_INCLUDE_THAT()
    elif scene.says("thanks") and not proposal.ours:
        advice = words.NOT_SENT_YET()
    if scene.says("who", "photo"):
        plan.say(words.WHO if scene.says("who") else words.PHOTOS)
    order = f"{proposal.order} ({proposal.item})" if proposal.item else proposal.order
    plan.say(advice, words.OFFERS[proposal.about](order=order) if order else words.OFFER_WITHOUT_ORDER)
    proposal.stage = "offered"
    if proposal.about == "tracking_back":
        plan.offer_taps("watch_tracking", "person")
    else:
        plan.offer_taps("yes", "no")


def offer_next_steps(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    """Buttons that stand on their own, whatever the reply's wording."""
    turn, proposal = scene.turn, dialogue.proposal
    parcels = [parcel for order in turn.orders for parcel in order.parcels]
    if dialogue.asked == "which":
        numbers = [order.number for order in turn.orders] or list(dialogue.choices)
        dialogue.choices = {number: dialogue.choices.get(number, ()) for number in numbers}
        plan.taps |= {words.TAP_ORDER(number=number): Tap(intent="details", order=number) for number in numbers}
    elif dialogue.asked in _TAPS:
        plan.offer_taps(*_TAPS[dialogue.asked])
        if dialogue.asked == "code":
            plan.taps = {words.TAP_NEW_CODE(): Tap(intent="retry"), words.TAP_NO_CODE(): Tap(intent="no_email")}
    elif proposal and proposal.about != "tracking_back" and (proposal.fitted or proposal.without_order):
        if proposal.about != "address" or proposal.address:
            plan.offer_to_send(proposal.about)
        plan.offer_taps("person")
    elif turn.has(Watching):
        plan.offer_taps("stop_watching")
    elif turn.has_deed or turn.has(Requests) or scene.says("thanks"):
        pass
    elif turn.orders or turn.parcels:
        if can_watch(scene) and not any(failure.lasting for failure in turn.results(Failure)):
            plan.offer_taps("watch_tracking" if turn.has(Failure) else "watch_delivery")
        if any(parcel.situation in ("delivered", "lost", "stuck") for parcel in parcels):
            plan.offer_taps("missing")
        plan.offer_taps("person")
    elif scene.says("policy") or any(policy.passages for policy in turn.results(Policy)):
        plan.offer_taps("status")
        plan.offer_taps("question", about=scene.reading.message)
    else:
        plan.offer_taps("status", "return", "cancel", "person")


def _question(dialogue: Dialogue, scene: Scene, need: Need) -> words.Phrase:
    if scene.reading.mentions.mistyped_email:
        return words.CHECK_EMAIL
    if need == "number" and not (dialogue.emails or scene.access.customer):
        return words.ASK_NUMBER_AND_EMAIL
    return words.ASK[need]


def _ask_for_the_code(dialogue: Dialogue, proposal: Proposal, scene: Scene, plan: Plan) -> None:
    """With the code, staff can act on an address change at once. Without it, they confirm who is asking."""
    if scene.says("no_email"):
        proposal.without_order, dialogue.asked = True, None if proposal.address else "address"
        plan.say(words.WITHOUT_THE_CODE)
        if proposal.address:
            offer(proposal, scene, plan)
        else:
            plan.say(words.ASK["address"])
    elif proposal.address:
        proposal.stage = "offered"
        plan.say(words.READ_BACK(address=proposal.address), words.CODE_OR_WITHOUT)
        plan.offer_taps("yes", "no")
    else:
        if not scene.turn.has(CodeSent, Declined):
            plan.say(words.ASK["code"])
        offer_next_steps(dialogue, scene, plan)


def _offer_without_order(dialogue: Dialogue, scene: Scene, plan: Plan, need: Need, *, paused: bool) -> None:
    said = dict.fromkeys([*(question.text for question in dialogue.questions), scene.reading.message])
    proposal = dialogue.proposal or Proposal(about="question", words="\n".join(filter(None, said)), ours=True)
    is_a_parcel = bool(scene.turn.parcels)
    proposal.order = dialogue.numbers[0] if len(dialogue.numbers) == 1 and not is_a_parcel else None
    dialogue.proposal, proposal.without_order = proposal, True
    if need == "email" and not scene.can_mail:
        plan.say(words.NUMBER_IS_IN_THE_CONFIRMATION)
    elif scene.says("no_email"):
        plan.say(words.WITHOUT_THE_CODE if need == "code" else words.CANNOT_OPEN_THE_ORDER)
    if proposal.about == "address" and not proposal.address:
        dialogue.asked = "address"
        plan.say(words.ASK["address"])
        return
    proposal.stage = "offered"
    plan.say(words.READ_BACK(address=proposal.address) if proposal.address else None, words.OFFER_UNVERIFIED)
    plan.offer_taps("yes", "no")
    if paused and scene.can_mail:
        plan.taps |= {words.TAP_CODE_INSTEAD(): Tap(intent="no_number")}
