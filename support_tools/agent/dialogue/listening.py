"""What a message changes in the dialogue, and the look-ups that it calls for."""

from support_tools.agent.dialogue import proposals
from support_tools.agent.dialogue.choosing import note_choice
from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.looking import find_orders, search_policies
from support_tools.agent.dialogue.scene import Scene
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.reading import ORDER_QUESTIONS, STATUS, Point


def listen(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    if scene.given.code:
        plan.call("enter_code", always=True, code=scene.given.code)
    gave_details = _note_details(dialogue, scene)
    picked = note_choice(dialogue, scene)
    agreed = proposals.hear(dialogue, scene, plan)
    asks = [] if agreed else _note_questions(dialogue, scene, plan, picked)

    if picked and (proposal := dialogue.own_proposal) and proposal.item and not agreed:  # "Sorry, I meant the mug."
        proposal.change_order()
        proposal.add_words(scene.message)
    if gave_details and not (asks or agreed) and (doubted := dialogue.proposal) and doubted.guess:
        dialogue.proposal = Proposal(about=doubted.guess, words=doubted.words)
    has_turned = gave_details or picked
    if has_turned and not (dialogue.questions or dialogue.own_proposal or scene.says("my_request")):
        dialogue.questions = dialogue.latest = (STATUS,)
    if (asks or has_turned) and not agreed:
        dialogue.proposal = dialogue.own_proposal
    if asks or has_turned or (dialogue.proposal and dialogue.proposal.lacks_its_order):
        find_orders(dialogue, scene, plan, has_news=gave_details)

    may_be_chasing = scene.says("greeting") or any("my_request" in point.rivals for point in asks)
    if scene.says("my_request") or scene.given.reference or (may_be_chasing and scene.staff_have_a_request):
        plan.call("check_requests", always=True, reference=scene.given.reference)


def _note_details(dialogue: Dialogue, scene: Scene) -> bool:
    """Numbers and proofs. True if they may open an order."""
    given, proposal = scene.given, dialogue.proposal
    dialogue.emails, dialogue.postcode = given.emails or dialogue.emails, given.postcode or dialogue.postcode
    dialogue.lacks_email = bool(scene.says("no_email")) or (dialogue.lacks_email and not given.emails)

    is_off_orders = len(scene.points) == 1 and scene.says("policy", "question", "other", "aside", "person")
    if given.numbers and (given.named or given.emails or dialogue.asked == "number" or not is_off_orders):
        dialogue.turn_to(given.numbers)
        asks_about_another = proposal and proposal.order and scene.says(*ORDER_QUESTIONS)
        if proposal and proposal.order is None and scene.says("yes"):  # "Yes, it's order 4521" only adds to it.
            proposal.fitted = False
        elif proposal and (proposal.order,) != given.numbers and not asks_about_another:
            proposal.change_order()
        return True
    is_shut = dialogue.finding or (dialogue.numbers and not any(map(scene.access.open_order, dialogue.numbers)))
    if (given.emails or given.postcode) and is_shut:
        if proposal:
            proposal.change_order()
        return True
    return False


def _note_questions(dialogue: Dialogue, scene: Scene, plan: Plan, picked: bool) -> list[Point]:
    """Returns those for which an order has to be looked at."""
    points, has_order = _meant(dialogue, scene, picked), bool(dialogue.numbers or scene.access.customer)
    asks = []
    for point in points:
        if point.intent in words.WITHOUT_AN_ORDER and not has_order:
            plan.say(words.WITHOUT_AN_ORDER[point.intent])
        elif point.intent in ORDER_QUESTIONS and _is_about_an_order(point, dialogue, scene):
            asks.append(point)
    searched = search_policies(dialogue, scene, plan, points, has_order=has_order)

    is_done = scene.says("no", "withdraw") or (scene.says("thanks") and dialogue.asked not in ("proof", "code"))
    if scene.says("no_number", "my_orders") and not scene.given.numbers:
        dialogue.finding, dialogue.numbers, dialogue.misses = True, (), 0
        asks = asks or list(dialogue.questions) or [STATUS]
    elif is_done and not scene.gives_details:
        dialogue.questions, dialogue.finding = (), dialogue.finding and bool(asks)
    dialogue.questions = tuple(asks) or dialogue.questions
    if asks or (searched and scene.says("policy", "return", "refund")):
        dialogue.latest = (*asks, *searched)
    return asks


def _meant(dialogue: Dialogue, scene: Scene, picked: bool) -> list[Point]:
    """What "try again" and "the stove" stand for: the latest question, once more."""
    if scene.says("retry") or (scene.says("yes") and dialogue.asked == "retry"):
        return list(dialogue.latest) or [STATUS]
    if picked and dialogue.asked != "which" and not dialogue.own_proposal:
        repeated = [point.intent for point in dialogue.latest if point.intent in ("when", "where", "tracking")]
        return [Point(scene.message, repeated[0] if repeated else "status")]
    return scene.points


def _is_about_an_order(point: Point, dialogue: Dialogue, scene: Scene) -> bool:
    """Beside a ticket's reference, "any news?" is not. Nor is "email me when it is", after a question for staff."""
    if scene.given.reference and not scene.given.numbers:
        return False
    follows_a_question = dialogue.proposal and dialogue.proposal.about == "question" and not dialogue.numbers
    return not (follows_a_question and point.intent in ("watch_delivery", "watch_tracking"))
