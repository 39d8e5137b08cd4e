"""Claude's part of a turn: a draft, and its check."""

from collections.abc import Sequence

from support_tools import logs
from support_tools.agent.check import check
from support_tools.agent.history import history
from support_tools.agent.loop import OverLimit, converse
from support_tools.agent.model import Model, ModelDown, NoAnswer
from support_tools.domain import words
from support_tools.domain.drafts import Rejection
from support_tools.domain.evidence import Evidence
from support_tools.domain.turns import Alert, Turn
from support_tools.tools.runner import Runner
from support_tools.tools.visit import Visit


async def checked_reply(model: Model, runner: Runner, earlier: Sequence[Turn], note: str = "") -> str | None:
    """Claude's words, if they pass the check. `note` is what code has to tell Claude about this turn."""
    visit, draft = runner.visit, await _draft(model, runner, earlier)
    if draft and (reason := check(draft, _evidence(visit, earlier))):
        visit.turn.rejection, draft = Rejection(draft=draft, reason=reason), None
    if draft:
        visit.turn.responder = "claude"
    return draft


async def _draft(model: Model, runner: Runner, earlier: Sequence[Turn]) -> str | None:
    """The model's draft, or None and a warning."""
    visit, breaker = runner.visit, model.breaker
    try:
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
