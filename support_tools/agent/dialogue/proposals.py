"""How a request becomes a proposal, and what amends it, ends it or agrees to it."""

from typing import cast

from support_tools.agent.dialogue.events import CLEAR, Plan, Scene
from support_tools.agent.reading import shapes
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.reading import ORDER_QUESTIONS, Point
from support_tools.domain.results import TicketKind

INSISTENT = 0.95
"""How sure we must be that "just cancel it" repeats the request on offer, to take it for a yes."""
LONGEST_WORDS = 3000

_FIRST_TO_LAST: tuple[TicketKind, ...] = (
    "person", "damaged", "wrong_item", "address", "change", "cancel", "missing", "return", "refund", "question",
)  # fmt: skip
"""Of several requests in one message, the first of these names the ticket. Staff read the rest in its words."""
_REMEDIES: dict[str, tuple[TicketKind, ...]] = {
    "damaged": ("return", "refund", "missing"),
    "wrong_item": ("return", "refund", "missing", "change"),
    "missing": ("refund",),
    "cancel": ("refund",),
    "return": ("refund", "change"),
}
"""What adds to a request, where anything else would replace it."""
_BESIDE_A_YES = ("yes", "thanks", "greeting", "aside", "details", "upset", "photo", "other", "help")


def hear(dialogue: Dialogue, scene: Scene, plan: Plan) -> bool:
    """Take in what a message says of requests. True if it agrees to the proposal."""
    proposal, message = dialogue.proposal, scene.reading.message
    request = next((point for kind in _FIRST_TO_LAST for point in scene.points if point.intent == kind), None)
    if proposal and _agrees(dialogue, proposal, scene):
        if any(point.intent not in ("yes", "thanks", "retry") for point in scene.points) or len(message) > 40:
            add_words(proposal, message)
        proposal.stage = "agreed"
        return True
    if request and not (scene.says("hedge") and request.intent != "person"):
        _ask_for(dialogue, scene, plan, request)
    elif scene.says("withdraw") or (scene.says("no") and dialogue.asked != "staff"):
        _take_back(dialogue, scene, plan)
    elif proposal:
        _remark_on(dialogue, proposal, scene, plan)
    elif scene.reading.mentions.address and scene.says("street") and dialogue.asked is None and dialogue.numbers:
        dialogue.proposal = Proposal(about="address")
    if dialogue.proposal and dialogue.proposal.about == "address":
        _note_address(dialogue.proposal, scene.reading.mentions.address)
    return False


def is_about_an_order(proposal: Proposal) -> bool:
    return proposal.about not in ("person", "question")


def reopen(proposal: Proposal) -> None:
    """It is for another order than we thought, so any yes has to be given anew."""
    proposal.order, proposal.item, proposal.stage = None, None, "draft"
    proposal.fitted = proposal.without_order = False


def _agrees(dialogue: Dialogue, proposal: Proposal, scene: Scene) -> bool:
    """A tap, or a plain yes to what was just offered, in a message that changes and questions nothing."""
    reading = scene.reading
    if reading.tapped and scene.says("yes"):
        return True
    if proposal.stage != "offered" or "?" in reading.message or reading.mentions.code:
        return False
    if reading.mentions.address and proposal.about == "address" and reading.mentions.address != proposal.address:
        return False
    affirming = ("yes", "retry") if dialogue.asked == "retry" else ("yes",)
    fitting = (*affirming, *_BESIDE_A_YES, proposal.about, *_REMEDIES.get(proposal.about, ()))
    if proposal.about == "tracking_back":
        fitting = (*fitting, "watch_tracking", "watch_delivery")
    if any(point.intent not in fitting for point in reading.points):
        return False
    first, *others = reading.points
    insists = first.intent == proposal.about and first.chance >= INSISTENT and len(first.text.split()) <= 5
    return (insists and not others) or any(p.intent in affirming and p.chance >= CLEAR for p in reading.points)


def _ask_for(dialogue: Dialogue, scene: Scene, plan: Plan, request: Point) -> None:
    kind, message = cast(TicketKind, request.intent), scene.reading.message
    pending, given = dialogue.proposal, dialogue.request if scene.staff_have_a_request else None
    if kind == "person":
        earlier = pending.words if pending else ""
        dialogue.proposal = Proposal(about=kind, words=earlier, stage="agreed" if request.chance >= CLEAR else "draft")
        dialogue.questions, dialogue.finding = dialogue.questions if scene.says(*ORDER_QUESTIONS) else (), False
        add_words(dialogue.proposal, message)
    elif kind == "question" and not (pending and not pending.ours):
        # The reply proposes it, once the policies have been searched.
        dialogue.proposal = pending if pending and pending.about == "question" else None
    elif pending and (kind == "question" or _adds_to(pending.about, kind)):
        add_words(pending, message)
        pending.ours, pending.stage = False, "draft"
        if dialogue.item and pending.order in dialogue.numbers:
            pending.item = dialogue.item
    elif given and _adds_to(given.about, kind) and kind != "address" and _is_at_hand(given.order_number, dialogue):
        plan.call("add_to_request", reference=given.reference, note=message)
    else:
        dialogue.proposal, dialogue.misses = Proposal(about=kind, words=message), 0


def _adds_to(about: str, kind: TicketKind) -> bool:
    return kind == about or kind in _REMEDIES.get(about, ())


def _is_at_hand(order: str | None, dialogue: Dialogue) -> bool:
    return dialogue.numbers == ((order,) if order else ())


def _take_back(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    proposal, given = dialogue.proposal, scene.reading.mentions
    withdrawal = next((point for point in scene.points if point.intent == "withdraw"), None)
    if (scene.gives_details or (given.address and proposal and proposal.about == "address")) and not withdrawal:
        return  # "No, it's 4522" corrects it.
    if proposal and withdrawal and withdrawal.subject not in (None, proposal.about) and not proposal.ours:
        add_words(proposal, scene.reading.message)
        plan.say(words.NOTHING_CANCELLED)
    elif withdrawal and (not proposal or proposal.ours):
        dialogue.proposal = None
        plan.call("check_requests", always=True, reference=given.reference)  # Then we know what there is to withdraw.
    elif not scene.says(*ORDER_QUESTIONS, "policy", "my_request", "my_orders", "no_number", "no_email"):
        dialogue.proposal = None
        plan.say(words.NOTHING_SENT if proposal and not proposal.ours else words.ALL_RIGHT)
    elif not scene.says("no_number", "no_email"):
        dialogue.proposal = None


def _remark_on(dialogue: Dialogue, proposal: Proposal, scene: Scene, plan: Plan) -> None:
    """Whatever else is said leaves the proposal standing."""
    if proposal.about == "question" and scene.says("watch_delivery", "watch_tracking") and not dialogue.numbers:
        add_words(proposal, scene.reading.message)
    elif scene.says("hedge"):
        proposal.stage = "parked"
    elif scene.says("thanks") and proposal.ours:
        dialogue.proposal = None
    elif scene.says("yes_but") or (scene.says("explain") and proposal.stage == "offered" and not proposal.ours):
        proposal.stage = "draft"
        add_words(proposal, scene.reading.message)
        plan.say(words.WHAT_A_YES_DOES)
    elif scene.says("yes") and proposal.stage == "parked":
        proposal.stage = "draft"
    elif (
        scene.says("aside", "upset", "photo", "no_email")
        or not scene.points
        or (scene.says("street") and proposal.about != "address")
    ):
        add_words(proposal, scene.reading.message)


def _note_address(proposal: Proposal, given: str | None) -> None:
    """A new street replaces the address. Anything less, such as a flat or a town, is added to it."""
    if given is None or given == proposal.address:
        return
    known = proposal.address
    if known and (postcode := shapes.POSTCODE.fullmatch(given)) and (old := shapes.POSTCODE.findall(known, 1)):
        proposal.address = known.replace(old[-1], postcode[0])
    elif known and not (shapes.STREET.search(given) or shapes.HOUSE_NUMBER.match(given)):
        proposal.address = f"{known}, {given}"[-2 * len(given) - 300 :]
    else:
        proposal.address = given
    proposal.stage = "draft"


def add_words(proposal: Proposal, message: str) -> None:
    """Past the limit, staff still find the message in the conversation."""
    if message not in proposal.words and len(proposal.words) + len(message) < LONGEST_WORDS:
        proposal.words = f"{proposal.words}\n{message}".strip()
