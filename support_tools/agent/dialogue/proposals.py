"""How a request becomes a proposal, and what amends it or ends it."""

from typing import cast

from support_tools.agent.dialogue.consent import BEYOND_DOUBT, adds_to, agrees, calls_for_a_person
from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.scene import Scene
from support_tools.agent.reading.addresses import amended
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.reading import ASKING, ORDER_QUESTIONS, Point
from support_tools.domain.results import TicketKind

_FIRST_TO_LAST: tuple[TicketKind, ...] = (
    "person", "damaged", "wrong_item", "address", "change", "cancel", "missing", "return", "refund", "question",
)  # fmt: skip
"""Of several requests in one message, the first of these names the ticket. Staff read the rest in its words."""
_REPORTS = ("missing", "damaged", "wrong_item", "address", "question")


def hear(dialogue: Dialogue, scene: Scene, plan: Plan) -> bool:
    """Take in what a message says of requests. True if it agrees to the proposal."""
    proposal, request = dialogue.proposal, scene.says(*_FIRST_TO_LAST)
    was_unsaved = proposal is not None and proposal.stage == "agreed"
    if proposal and was_unsaved:
        proposal.stage = "offered"
    if proposal and agrees(dialogue, proposal, scene, was_unsaved=was_unsaved):
        if any(point.intent not in ("yes", "thanks", "retry") for point in scene.reading.points):
            proposal.add_words(scene.message)
        proposal.stage = "agreed"
        return True

    withdrawal, theirs = scene.says("withdraw"), dialogue.own_proposal
    names_a_request = withdrawal and (withdrawal.subject or scene.given.reference)
    if withdrawal and (names_a_request or not proposal) and not (theirs and theirs.about == withdrawal.subject):
        plan.call("check_requests", always=True, reference=scene.given.reference)  # Staff may have it already.

    answers_staff = dialogue.asked == "staff" and scene.staff_have_a_request
    restates = proposal and request and request.intent == proposal.about and proposal.about in _REPORTS
    if proposal and request and scene.says("no") and not (restates or scene.gives_details or scene.given.address):
        # "No, I'm not returning it" only names what it refuses, and "no, refund it" asks for something else.
        request = scene.says(*(kind for kind in _FIRST_TO_LAST if kind != proposal.about))
        dialogue.proposal = None if request else proposal
    if request and request.intent == "person" and (calls_for_a_person(request) or not dialogue.own_proposal):
        _ask_for_a_person(dialogue, scene, request)
    elif request and not scene.says("hedge") and not (answers_staff and request.intent == "question"):
        _ask_for(dialogue, scene, plan, request)
    elif scene.says("withdraw") or (scene.says("no") and not answers_staff):
        _take_back(dialogue, scene, plan)
    elif proposal:
        _remark_on(dialogue, proposal, scene, plan)
    elif scene.given.address and scene.says("street") and dialogue.numbers and dialogue.asked is None:
        dialogue.proposal = Proposal(about="address")

    proposal, address = dialogue.proposal, scene.given.address
    if proposal and proposal.about == "address" and address not in (None, proposal.address):
        proposal.address, proposal.stage = amended(proposal.address, str(address)), "draft"
    return False


def _ask_for_a_person(dialogue: Dialogue, scene: Scene, request: Point) -> None:
    earlier = dialogue.proposal.note if dialogue.proposal else ""
    dialogue.proposal = Proposal(
        about="person", words=earlier, stage="agreed" if calls_for_a_person(request) else "draft"
    )
    dialogue.proposal.add_words(scene.message)
    dialogue.questions, dialogue.finding = dialogue.questions if scene.says(*ORDER_QUESTIONS) else (), False


def _ask_for(dialogue: Dialogue, scene: Scene, plan: Plan, request: Point) -> None:
    kind, pending, filed = cast(TicketKind, request.intent), dialogue.proposal, dialogue.request
    is_another_order = pending and pending.order and dialogue.numbers and pending.order not in dialogue.numbers
    is_an_aside = kind == "question" or (request.chance < BEYOND_DOUBT and pending and pending.about != "question")
    if pending and not is_another_order and (adds_to(pending.about, kind) or (is_an_aside and not pending.ours)):
        pending.add_words(scene.message)
        pending.ours, pending.stage, pending.times_offered = False, "draft", 0
        if dialogue.item and pending.order in dialogue.numbers:
            pending.item = dialogue.item
    elif (
        filed
        and scene.staff_have_a_request
        and kind not in ("address", "question")  # An address has to be read back, and the policies may have an answer.
        and adds_to(filed.about, kind)
        and dialogue.numbers == ((filed.order_number,) if filed.order_number else ())
    ):
        plan.call("add_to_request", reference=filed.reference, note=scene.message)
    else:
        # What they reported, or said yes to, still holds for staff. An instruction that this one replaces doesn't.
        still_holds = (
            pending and not pending.ours and not is_another_order and (pending.about in _REPORTS or scene.says("yes"))
        )
        dialogue.proposal, dialogue.misses = (
            Proposal(about=kind, words=pending.note if pending and still_holds else ""),
            0,
        )
        dialogue.proposal.add_words(scene.message)


def _take_back(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    theirs, withdrawal = dialogue.own_proposal, scene.says("withdraw")
    corrects = scene.gives_details or scene.says("street", "no_number", "no_email")
    if corrects and not withdrawal:  # As "no, it's 4522" does.
        return
    if theirs and withdrawal and withdrawal.subject not in (None, theirs.about):
        theirs.add_words(scene.message)
        return
    was_pending, dialogue.proposal = dialogue.proposal, None
    if withdrawal and not theirs and (withdrawal.subject or not was_pending):  # The look-up will tell.
        return
    if not any(point.intent in ASKING for point in scene.points if point is not withdrawal):
        plan.say(words.NOTHING_SENT if theirs else words.ALL_RIGHT)


def _remark_on(dialogue: Dialogue, proposal: Proposal, scene: Scene, plan: Plan) -> None:
    """Whatever else is said leaves the proposal standing, and what may matter to staff is added to its words."""
    if scene.says("hedge"):
        proposal.stage = "parked"
    elif scene.says("thanks") and proposal.ours:
        dialogue.proposal = None
    elif scene.says("yes") and proposal.stage == "parked":
        proposal.stage = "draft"
    elif scene.says("yes_but") or (scene.says("explain") and proposal.stage == "offered" and not proposal.ours):
        proposal.stage = "draft"
        proposal.add_words(scene.message)
        plan.say(words.WHAT_A_YES_DOES)
    elif scene.says("street"):
        if proposal.about != "address":
            proposal.add_words(scene.message)
    elif scene.says("aside", "upset", "photo", "no_email", "watch_delivery") or not scene.points:
        proposal.add_words(scene.message)
