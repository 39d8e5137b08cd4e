"""One turn, from the stored message to the reply: gather, converse, check, compose."""

from collections.abc import Sequence

from support_tools import logs
from support_tools.agent.builtin import Builtin
from support_tools.agent.check import check
from support_tools.agent.gather import gather
from support_tools.agent.hearing import Heard, hear
from support_tools.agent.history import history
from support_tools.agent.loop import OverLimit, converse
from support_tools.agent.model import Model, ModelDown, NoAnswer
from support_tools.agent.offers import offer_in, suggestions
from support_tools.agent.reading import read
from support_tools.domain import words
from support_tools.domain.drafts import Rejection
from support_tools.domain.evidence import Evidence
from support_tools.domain.memory import Memory
from support_tools.domain.reading import Reading
from support_tools.domain.turns import Alert, Turn
from support_tools.tools import TOOLS
from support_tools.tools.runner import Runner
from support_tools.tools.visit import Visit


async def take_turn(visit: Visit, earlier: Sequence[Turn], model: Model | None, *, can_spend: bool = True) -> None:
    """Fill in `visit.turn`. It always ends up with a reply."""
    turn = visit.turn
    if visit.conversation.with_staff:
        turn.reply, turn.topic = words.WITH_STAFF, "human"
        return
    heard, runner = _hear(turn.message, earlier[-1] if earlier else None, visit.memory), Runner(visit, TOOLS)
    turn.topic = heard.topic
    await gather(runner, heard)

    runner.read_only = heard.asks_for_nothing
    draft = await _draft(model, runner, earlier, can_spend) if model else None
    runner.read_only = False
    if draft and (reason := check(draft, _evidence(visit, earlier))):
        turn.rejection, draft = Rejection(draft=draft, reason=reason), None
    if draft:
        turn.responder, turn.reply, turn.suggestions = "claude", draft, suggestions(visit)
        _follow_claude(visit)
    else:
        await Builtin(runner, heard).respond()


def _hear(message: str, before: Turn | None, memory: Memory) -> Heard:
    if before and before.interrupted:  # What that turn had understood went down with it.
        hear(before.message, memory)
        memory.offer = "retry"
    heard = hear(message, memory)
    if before and before.warnings and heard.has("retry"):
        says_no_more = heard.reading == Reading(cues=heard.reading.cues)
        if not heard.on_task or (says_no_more and "policy" in read(before.message).cues):
            return hear(before.message, memory)  # It is the question that is to be repeated, not a look-up.
    return heard


async def _draft(model: Model, runner: Runner, earlier: Sequence[Turn], can_spend: bool) -> str | None:
    """The model's draft, or None and a warning."""
    visit, breaker = runner.visit, model.breaker
    try:
        if not can_spend:
            raise OverLimit
        if breaker.allows():
            draft = await converse(model, runner, history([*earlier, visit.turn]))
            breaker.reset()
            return draft
    except OverLimit:
        visit.warn(Alert(source="agent", text=words.OVER_LIMIT))
        return None
    except ModelDown as down:
        breaker.failed(down.rest)
    except NoAnswer:
        breaker.reset()  # The service works, and no shopper should be able to open its breaker with refusals.
    except Exception as error:
        logs.bug("converse", error)
    visit.warn(Alert(source="model", text=words.WARNINGS["model"]))
    return None


def _evidence(visit: Visit, earlier: Sequence[Turn]) -> Evidence:
    return Evidence(
        shop=visit.shop,
        said=[turn.message for turn in (*earlier, visit.turn) if turn.message],
        calls=visit.turn.calls,
        earlier=[call for turn in earlier for call in turn.calls],
        staff_said=[turn.reply for turn in earlier if turn.responder == "staff"],
        can_mail=visit.services.mailer is not None,
    )


def _follow_claude(visit: Visit) -> None:
    """Keep up with where Claude took the conversation, for gather and in case the built-in responder is next."""
    memory = visit.memory
    memory.offer, memory.agreed, memory.misses = offer_in(visit.turn.reply, visit), False, 0
    if visit.turn.orders:
        memory.numbers = [order.number for order in visit.turn.orders]
