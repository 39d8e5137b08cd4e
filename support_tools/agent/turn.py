"""One turn, from the stored message to the reply: gather, converse, check, compose."""

from collections.abc import Sequence

from support_tools.agent.builtin import Builtin
from support_tools.agent.drafting import checked_reply
from support_tools.agent.gather import gather
from support_tools.agent.hearing import Heard, hear
from support_tools.agent.model import Model
from support_tools.agent.offers import offer_in, suggestions
from support_tools.agent.reading import read
from support_tools.domain import words
from support_tools.domain.memory import Memory
from support_tools.domain.reading import Reading
from support_tools.domain.turns import Turn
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

    draft = await checked_reply(model, runner, earlier) if model else None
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


def _follow_claude(visit: Visit) -> None:
    """Keep up with where Claude took the conversation, for gather and in case the built-in responder is next."""
    memory = visit.memory
    memory.offer, memory.agreed, memory.misses = offer_in(visit.turn.reply, visit), False, 0
    if visit.turn.orders:
        memory.numbers = [order.number for order in visit.turn.orders]
