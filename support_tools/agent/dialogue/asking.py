"""Asking for what is missing. Where it can't be had, the request goes to staff without it."""

from support_tools.agent.dialogue.buttons import offer_next_steps
from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.offers import offer
from support_tools.agent.dialogue.scene import Scene
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal, Tap
from support_tools.domain.reading import Need
from support_tools.domain.results import CodeSent, Declined, Failure, NoMatch, OrderList

MOST_MISSES = 2


def missing(dialogue: Dialogue, scene: Scene) -> Need | None:
    """What the shopper has to give before we can go on. It follows from the state, whoever wrote the reply."""
    turn, access = scene.turn, scene.access
    proposal = dialogue.proposal if dialogue.proposal and dialogue.proposal.stage != "parked" else None
    passing_faults = {each.source for each in turn.results(Failure) if not each.lasting} - {"agent"}
    if proposal and proposal.stage == "agreed":
        return "retry"
    if proposal and proposal.about == "address" and not proposal.lacks_its_order:
        return "code" if access.awaits_code and not proposal.without_order else None if proposal.address else "address"
    if not (dialogue.questions or (proposal and proposal.lacks_its_order)):
        return "retry" if passing_faults and not proposal else None
    if len(turn.orders) > 1:
        dialogue.choices = {order.number: tuple(item.name for item in order.items[:20]) for order in turn.orders}
        return "which"
    if "orders" in passing_faults:
        return "retry"
    if dialogue.finding:
        return "code" if access.awaits_code else "email"
    if not dialogue.numbers:
        return "which" if dialogue.choices else "number"
    return "number" if dialogue.emails or dialogue.postcode or access.customer else "proof"


def ask(dialogue: Dialogue, scene: Scene, plan: Plan, need: Need, *, again: bool) -> None:
    proposal = dialogue.proposal
    was_wrong = scene.turn.has(NoMatch) or "wrong_code" in scene.declined
    is_ignored = again and not (plan.words or scene.given.emails or scene.says("no_number", "my_orders"))
    dialogue.misses = dialogue.misses + 1 if was_wrong or is_ignored else dialogue.misses if again else 0

    if need == "retry" and (not proposal or proposal.stage == "agreed"):
        plan.say(words.ASK[need])
        plan.offer_taps("person")
    elif need == "code" and proposal and proposal.about == "address" and proposal.order:
        _ask_for_the_code(dialogue, proposal, scene, plan)
    elif need not in ("which", "address") and _is_hopeless(dialogue, scene, need):
        _offer_without_order(dialogue, scene, plan, need)
    elif need == "number" and proposal and proposal.about == "refund" and not dialogue.numbers:
        offer(proposal, scene, plan, words.REFUND_WITHOUT_ORDER)  # A double charge, say, may have no order.
    else:
        if proposal and proposal.stage == "offered":
            proposal.stage = "draft"
        has_moved_on = again and scene.says("policy") and scene.has_quoted
        if not (has_moved_on or was_wrong or scene.turn.has(CodeSent)):  # The last two ask for it themselves.
            plan.say(_question(dialogue, scene, need))
        offer_next_steps(dialogue, scene, plan)


def _question(dialogue: Dialogue, scene: Scene, need: Need) -> words.Phrase:
    if scene.given.mistyped_email:
        return words.CHECK_EMAIL
    if need == "number" and not (dialogue.emails or scene.access.customer):
        return words.ASK_NUMBER_AND_EMAIL
    return words.ASK[need]


def _is_hopeless(dialogue: Dialogue, scene: Scene, need: Need) -> bool:
    turn = scene.turn
    return bool(
        dialogue.misses >= MOST_MISSES
        or dialogue.lacks_email
        or scene.declined & {"paused", "too_many_codes"}
        or (need == "email" and (turn.has(Failure) or not scene.can_mail))
        or any(not listed.orders for listed in turn.results(OrderList))
        or (dialogue.own_proposal and (need == "retry" or turn.parcels))
    )


def _ask_for_the_code(dialogue: Dialogue, proposal: Proposal, scene: Scene, plan: Plan) -> None:
    """With the code, staff can act on an address change at once. Without it, they confirm who is asking."""
    if scene.says("no_email"):
        proposal.without_order = True
        plan.say(words.WITHOUT_THE_CODE)
        _offer_once_whole(dialogue, proposal, scene, plan, words.OFFER_UNVERIFIED)
    elif proposal.address:
        _offer_once_whole(dialogue, proposal, scene, plan, words.CODE_OR_WITHOUT)
    else:
        plan.say(None if scene.turn.has(CodeSent, Declined) else words.ASK["code"])
        offer_next_steps(dialogue, scene, plan)


def _offer_without_order(dialogue: Dialogue, scene: Scene, plan: Plan, need: Need) -> None:
    dialogue.proposal = proposal = dialogue.proposal or Proposal(about="question", ours=True)
    for text in (*(question.text for question in dialogue.questions), scene.message):
        proposal.add_words(text)
    proposal.order = dialogue.numbers[0] if len(dialogue.numbers) == 1 and not scene.turn.parcels else None
    proposal.without_order = True
    if need == "email" and not scene.can_mail:
        plan.say(words.NUMBER_IS_IN_THE_CONFIRMATION)
    elif scene.says("no_email"):
        plan.say(words.WITHOUT_THE_CODE if need == "code" else words.CANNOT_OPEN_THE_ORDER)
    _offer_once_whole(dialogue, proposal, scene, plan, words.OFFER_UNVERIFIED)
    if "paused" in scene.declined and scene.can_mail:
        plan.taps |= {words.TAP_CODE_INSTEAD(): Tap(intent="no_number")}


def _offer_once_whole(dialogue: Dialogue, proposal: Proposal, scene: Scene, plan: Plan, text: words.Phrase) -> None:
    if proposal.about == "address" and not proposal.address:
        dialogue.asked = "address"
        plan.say(words.ASK["address"])
    else:
        offer(proposal, scene, plan, proposal.address and words.READ_BACK(address=proposal.address), text)
