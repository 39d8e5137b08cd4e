"""One turn, from the stored message to the reply: read, gather, converse, check, compose."""

import asyncio
from collections.abc import Sequence

from support_tools.agent.dialogue import Call, Done, Event, Found, Heard, Plan, Scene, StaffSpoke, step
from support_tools.agent.drafting import checked_reply
from support_tools.agent.gather import gather, track
from support_tools.agent.labels import outcome_of, topic_of
from support_tools.agent.model import Model
from support_tools.agent.taps import read_or_tap
from support_tools.domain import words
from support_tools.domain.reading import Reading
from support_tools.domain.results import DEEDS
from support_tools.domain.turns import Turn
from support_tools.tools import TOOLS
from support_tools.tools.orders import close_changed_orders
from support_tools.tools.runner import Runner
from support_tools.tools.tickets import needs_code
from support_tools.tools.visit import Visit


async def take_turn(visit: Visit, earlier: Sequence[Turn], model: Model | None) -> None:
    """Fill in `visit.turn`. It always ends up with a reply."""
    turn, runner, before = visit.turn, Runner(visit, TOOLS), earlier[-1] if earlier else None
    await close_changed_orders(visit)
    if visit.conversation.with_staff or (before and before.responder == "staff"):
        _step(visit, StaffSpoke())
    reading = await read_or_tap(visit, before)
    _speak(visit, reading, is_first=not earlier)
    if visit.conversation.with_staff:
        turn.reply, turn.topic, turn.outcome = words.WITH_STAFF(), "human", "handed_over"
        return

    turn.topic, turn.wants_cards = topic_of(reading, visit.memory.dialogue), _wants_cards(reading)
    plan, paragraphs = _step(visit, Heard(_scene(visit, reading))), list[str]()
    left_to_claude = await _follow(runner, reading, plan, paragraphs, with_claude=model is not None)
    draft = await checked_reply(model, runner, earlier) if model else None
    if model and not draft:  # The built-in responder finishes what Claude left undone.
        await asyncio.gather(*(track(runner, call.result) for call in list(turn.calls)))
        done = {call.tool for call in turn.calls if isinstance(call.result, DEEDS)}
        undone = [call for call in left_to_claude if call.tool not in done]
        await _follow(runner, reading, Plan(undone), paragraphs, with_claude=False)

    scene = _scene(visit, reading)
    plan, dialogue = _step(visit, Done(scene, by_claude=bool(draft))), visit.memory.dialogue
    turn.reply = draft or "\n\n".join([*paragraphs, *plan.words]) or words.WHAT_NEXT()
    turn.suggestions, turn.taps, turn.outcome = list(plan.taps), plan.taps, outcome_of(scene, dialogue)
    turn.proposal = dialogue.proposal if dialogue.proposal and dialogue.proposal.stage == "offered" else None


async def _follow(runner: Runner, reading: Reading, plan: Plan, said: list[str], *, with_claude: bool) -> list[Call]:
    """Make the plan's calls, and those that follow from their results. Returns the ones that are left to Claude."""
    planned, new = list[Call](), plan.calls
    said += plan.words
    while True:
        planned += new
        await gather(runner, [call for call in new if call.always or not with_claude])
        plan = _step(runner.visit, Found(_scene(runner.visit, reading)))
        said += plan.words
        if not (new := [call for call in plan.calls if call not in planned]):
            return [call for call in planned if with_claude and not call.always]


def _step(visit: Visit, event: Event) -> Plan:
    visit.memory.dialogue, plan = step(visit.memory.dialogue, event)
    return plan


def _scene(visit: Visit, reading: Reading) -> Scene:
    opened = visit.access.opened.values()
    return Scene(
        reading,
        visit.turn,
        visit.access,
        reply_time=words.owners_words(visit.shop.reply_time, visit.shop.language),
        can_mail=visit.services.mailer is not None,
        can_track=visit.services.tracker is not None,
        staff_have_a_request=visit.conversation.has_open_ticket,
        need_a_code={each.number: each.email for each in opened if needs_code(visit, "address", each.number)},
    )


def _speak(visit: Visit, reading: Reading, *, is_first: bool) -> None:
    """Our own text follows the shopper's language. For one that we don't speak, it is the shop's default."""
    if reading.language and (is_first or len(reading.message.split()) > 1):
        visit.memory.language = reading.language if reading.language in words.LANGUAGES else None
    words.speak(visit.memory.language or visit.shop.language)
    visit.turn.language = words.language()


def _wants_cards(reading: Reading) -> bool:
    return bool(reading.mentions.numbers) or any(point.intent in ("tracking", "retry") for point in reading.points)
