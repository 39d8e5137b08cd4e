"""The health of the model that writes, of its judge, and of the day's spend."""

from datetime import timedelta

from sqlalchemy import Connection, select

from support_tools.agent.check import judge
from support_tools.agent.model import SILENCE, Model, ModelDown, Request
from support_tools.domain.clock import now
from support_tools.domain.drafts import ModelCall, Role
from support_tools.domain.evidence import Evidence
from support_tools.domain.findings import Finding
from support_tools.domain.shop import Profile
from support_tools.domain.turns import Turn
from support_tools.store import documents, spend
from support_tools.store import tables as t
from support_tools.wiring import Setup

RECENT = timedelta(minutes=15)
TURNS_READ = 20


async def check_model(setup: Setup) -> Finding:
    """Asks for one token."""
    if setup.claude is None:
        return Finding("Model", "off", "The built-in responder answers.", "Set ANTHROPIC_API_KEY.")
    request = Request("Answer.", [{"role": "user", "content": "Hello"}], max_tokens=1)
    if fault := await _fault(setup, setup.claude, "writer", request):
        return Finding("Model", "problem", fault, "Check ANTHROPIC_API_KEY, PARCELDESK_MODEL and the account's limits.")
    return Finding("Model", "ok", f"{setup.claude.name} answers.")


async def check_judge(setup: Setup) -> Finding:
    """Asks for a real verdict, which shows whether structured output gets through a gateway."""
    if setup.claude is None:
        return Finding("Judge", "off", "Without Claude there are no drafts to check.")
    request = judge.request("Hello! How can I help?", Evidence(Profile(), [Turn(message="Hello")]))
    if fault := await _fault(setup, setup.claude.judge, "judge", request):
        advice = "Until it works, no reply of Claude's is shown. Check PARCELDESK_CHECK_MODEL and ANTHROPIC_API_KEY."
        return Finding("Judge", "problem", fault, advice)
    return Finding("Judge", "ok", f"{setup.claude.judge.name} gives verdicts.")


async def check_spend(setup: Setup) -> Finding:
    return await setup.database.read(todays_spend, setup)


def todays_spend(db: Connection, setup: Setup) -> Finding:
    if setup.claude is None:
        return Finding("Spend", "off", "Without Claude nothing is spent.")
    spent, cap = spend.today(db, documents.profile(db)) / 1e6, float(setup.settings.daily_spend_usd)
    if spent >= cap:
        detail = f"Today's cap of {cap:,.2f} USD is reached, so the built-in responder answers."
        return Finding("Spend", "problem", detail, "Raise PARCELDESK_DAILY_SPEND_USD, or wait until midnight.")
    return Finding("Spend", "ok", f"{spent:,.2f} of today's {cap:,.2f} USD is spent.")


async def _fault(setup: Setup, model: Model, role: Role, request: Request) -> str | None:
    try:
        await model.ask(request, SILENCE)
    except ModelDown as down:
        return str(down)
    call = await setup.database.read(_latest_call, role)
    if call and call.failed and call.model == model.name:
        return f"A test call works, but the latest one for a shopper did not. {call.outcome}"
    return None


def _latest_call(db: Connection, role: Role) -> ModelCall | None:
    latest = select(t.records.c.turn).order_by(t.records.c.turn_id.desc()).limit(TURNS_READ)
    turns = (turn for turn in map(Turn.model_validate_json, db.scalars(latest).all()) if turn.at > now() - RECENT)
    return next((call for turn in turns for call in reversed(turn.model_calls) if call.role == role), None)
