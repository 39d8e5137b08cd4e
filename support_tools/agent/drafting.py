"""Claude's part of a turn: a draft, its check, and one rewrite."""

from collections.abc import Sequence

from support_tools import logs
from support_tools.agent.calls import Calls, OverLimit
from support_tools.agent.check import check, judge
from support_tools.agent.history import history, remembered
from support_tools.agent.loop import converse
from support_tools.agent.model import Model, ModelDown, NoAnswer, Request
from support_tools.agent.prompt import REWRITE, system_prompt
from support_tools.domain import words
from support_tools.domain.drafts import Rejection
from support_tools.domain.evidence import Evidence
from support_tools.domain.turns import Alert, Turn
from support_tools.store.spend import Drafts
from support_tools.tools.runner import Runner


async def checked_reply(model: Model, runner: Runner, earlier: Sequence[Turn]) -> str | None:
    """Claude's words if they pass the check, or else None. A failure is warned of, and never raised."""
    visit, turn, reply = runner.visit, runner.visit.turn, None
    calls = Calls(model, visit)
    evidence = Evidence(
        visit.shop,
        [*remembered(earlier), turn],
        can_mail=visit.services.mailer is not None,
        verified=visit.access.customer is not None,
    )
    try:
        calls.need_both_models()
        reply = await _write(calls, runner, evidence)
    except OverLimit:
        visit.warn(Alert(source="agent", text=words.OVER_LIMIT()))
    except Exception as error:
        if not isinstance(error, ModelDown | NoAnswer):
            logs.bug("drafting", error)
        visit.warn(Alert(source="model", text=words.MODEL_DOWN()))
    await calls.settle(Drafts(checked=int(bool(reply or turn.rejection)), rejected=int(bool(turn.rejection))))
    if reply:
        turn.responder = "claude"
    return reply


async def _write(calls: Calls, runner: Runner, evidence: Evidence) -> str | None:
    turn = runner.visit.turn
    request = Request(system_prompt(evidence), history(evidence), list(runner.tools.values()))
    draft = await converse(calls, runner, request)
    turn.rejection = first = await _objection(calls, draft, evidence)
    if first is None:
        return draft

    request.messages.append({"role": "user", "content": REWRITE.format(problem=first.reason)})
    rewrite = await converse(calls, runner, request)
    second = await _objection(calls, rewrite, evidence)
    turn.rejection = first.model_copy(update={"rewrite": second})
    return None if second else rewrite


async def _objection(calls: Calls, draft: str, evidence: Evidence) -> Rejection | None:
    if problem := check(draft, evidence):
        return Rejection(draft=draft, reason=problem, by="code")
    if problem := judge.problem_in(await calls.ask("judge", judge.request(draft, evidence))):
        return Rejection(draft=draft, reason=problem, by="judge")
    return None
