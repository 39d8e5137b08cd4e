"""The end of a turn: what was found is told, and then one thing is asked or offered."""

from support_tools.agent.answers import answer
from support_tools.agent.compose import apologies, news
from support_tools.agent.dialogue.asking import ask, missing
from support_tools.agent.dialogue.buttons import offer_next_steps
from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.offers import offer, offer_to_pass_on, suggestion
from support_tools.agent.dialogue.scene import Scene
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.results import NoMatch, Policy, Requests, RequestState, TicketOpened, Watching, Withdrawn


def reply(dialogue: Dialogue, scene: Scene, plan: Plan, *, by_claude: bool) -> None:
    _note_deeds(dialogue, scene)
    _tell(dialogue, scene, plan)
    was_asked, proposal = dialogue.asked, dialogue.proposal
    dialogue.asked = need = missing(dialogue, scene)
    answers_staff = was_asked == "staff" and scene.staff_have_a_request
    if by_claude:
        dialogue.proposal = dialogue.own_proposal
        if dialogue.proposal and dialogue.proposal.stage != "parked":
            dialogue.proposal.stage = "draft"
        offer_next_steps(dialogue, scene, plan)
    elif not answers_staff and offer_to_pass_on(dialogue, scene, plan):
        return
    elif need:
        ask(dialogue, scene, plan, need, again=need == was_asked)
    elif proposal and proposal.stage != "parked":
        dialogue.misses = 0
        offer(proposal, scene, plan)
    else:
        dialogue.misses = 0
        plan.say(_small_talk(dialogue, scene, plan, answers_staff))
        offer_next_steps(dialogue, scene, plan)


def _note_deeds(dialogue: Dialogue, scene: Scene) -> None:
    """Whoever did them: Claude acts through the same tools."""
    turn, proposal = scene.turn, dialogue.proposal
    if turn.orders:
        dialogue.numbers = tuple(order.number for order in turn.orders)
    for ticket in turn.results(TicketOpened):
        about, order = ticket.about, ticket.order_number
        dialogue.request = RequestState(reference=ticket.reference, about=about, order_number=order, state="waiting")
    if turn.has(Withdrawn):
        dialogue.request = None
    if turn.has(TicketOpened, Requests) or turn.orders or turn.has(NoMatch):
        dialogue.spoke_of_request = turn.has(TicketOpened, Requests)
    filed = {call.result.about for call in turn.calls if call.tool == "open_ticket" and call.result.kind == "ticket"}
    is_filed = proposal and (proposal.about in filed or filed - {"question"})
    is_watched = proposal and proposal.about == "tracking_back" and turn.has(Watching)
    if is_filed or is_watched or scene.declined & {"too_many_requests", "no_address"}:
        dialogue.proposal, dialogue.finding = None, False
    elif proposal and proposal.about == "question" and proposal.times_offered >= 2 and proposal.stage == "offered":
        proposal.stage = "parked"  # A question that has been passed over twice isn't worth nagging about.


def _tell(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    """What failed comes first, then the answers about orders, then all else."""
    turn, proposal, asked = scene.turn, dialogue.proposal, dialogue.questions
    plan.words += apologies(turn)
    if scene.says("upset"):
        plan.say(words.SORRY_UPSET)
    elif (
        proposal
        and proposal.stage == "draft"
        and proposal.words.endswith(scene.message)
        and not proposal.times_offered
        and scene.is_clearly(proposal.about)
    ):
        plan.say(words.SORRY_TO_HEAR.get(proposal.about))

    if asked and (turn.orders or turn.parcels):
        answers = list(filter(None, answer(dialogue, scene.position, turn, scene.can_watch)))
        is_a_repeat = answers == dialogue.told and not (turn.warnings or scene.says("retry") or scene.gives_details)
        plan.words += answers
        if not (proposal or turn.has_deed):
            dialogue.proposal = suggestion(dialogue, scene, is_a_repeat)
        dialogue.questions, dialogue.told = (), answers

    meant = {intent for point in scene.points for intent in (point.intent, *point.rivals) if intent != "withdraw"}
    plan.words += map(str.strip, news(turn, meant | {point.intent for point in scene.points}, scene.reply_time))
    for ticket in turn.results(TicketOpened):
        dialogue.questions = ()
        if not (ticket.reply_by_email or ticket.already_open or dialogue.emails) and scene.can_mail:
            plan.say(words.LEAVE_EMAIL)


def _small_talk(dialogue: Dialogue, scene: Scene, plan: Plan, answers_staff: bool) -> words.Phrase | None:
    """What is said when a message asks for nothing."""
    turn, filed = scene.turn, dialogue.request if scene.staff_have_a_request else None
    if scene.says("hedge") and not answers_staff:
        return words.NO_RUSH
    if scene.says("missing") and dialogue.proposal:
        return words.NOT_OVERDUE
    if (withdrawal := scene.says("withdraw")) and turn.has(Requests) and not plan.words:
        return words.NOTHING_TO_WITHDRAW if withdrawal.subject else words.ALL_RIGHT
    if scene.says("who"):
        return words.WHO
    if scene.says("photo"):
        return words.PHOTOS_BELOW if filed and filed.about in ("damaged", "wrong_item") else words.PHOTOS
    if plan.words or any(not isinstance(call.result, Policy) for call in turn.calls):
        return None
    if scene.given.mistyped_email:
        return words.CHECK_EMAIL
    adds_something = scene.gives_details or scene.says("aside", "details", "street", "yes_but")
    if answers_staff or (scene.staff_have_a_request and adds_something):
        return words.TEAM_WILL_SEE_IT
    return next((text for intent, text in words.SMALL_TALK.items() if scene.says(intent)), None)
