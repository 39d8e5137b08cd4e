"""The one way a tool is run: for the dialogue and for Claude. It never raises."""

import asyncio
import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ValidationError

from support_tools import logs
from support_tools.domain import words
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import Declined, Failure, Result
from support_tools.domain.turns import Alert, ToolCall
from support_tools.mail.smtp import MailDown
from support_tools.tools.tool import Forbidden, Tool
from support_tools.tools.visit import Visit

MAX_CALLS = 16
"""By the model, in one turn."""
CALL_SECONDS = 5.0
TOOLS_DEADLINE = 22.0
"""Seconds into the turn. What is left of its 25 is for saving."""


class Runner:
    def __init__(self, visit: Visit, tools: Iterable[Tool]) -> None:
        self.visit = visit
        self.tools = {tool.name: tool for tool in tools if visit.services.mailer or not tool.needs_mail}
        self._outcomes: dict[str, asyncio.Task[Result]] = {}
        self._started = 0

    async def use(self, name: str, **arguments: object) -> Result:
        """For our own code, which leaves out what it doesn't know, and whose calls don't use up the model's."""
        return await self.run(name, {key: value for key, value in arguments.items() if value is not None}, counts=False)

    async def run(self, name: str, arguments: object, *, counts: bool = True) -> Result:
        """Asking the same thing twice in a turn costs nothing and gives the same answer."""
        tool = self.tools.get(name)
        if tool is None:
            return self._refuse(name, arguments, f"There is no such tool. The tools are: {', '.join(self.tools)}.")
        try:
            checked = tool.arguments.model_validate(arguments)
        except ValidationError as error:
            return self._refuse(name, arguments, _explain(tool, error))
        key = f"{name} {checked.model_dump_json()}".lower()
        if key not in self._outcomes:
            if (counts and self._started >= MAX_CALLS) or self.visit.seconds >= TOOLS_DEADLINE:
                return self._refuse(name, arguments, "No more tools can run in this turn. Answer with what you have.")
            self._started += counts
            self._outcomes[key] = asyncio.create_task(self._call(tool, checked))
        result = await self._outcomes[key]
        if isinstance(result, Declined) or (isinstance(result, Failure) and result.source == "agent"):
            self._outcomes.pop(key, None)  # A later call may earn the permission that this one lacked.
        return result

    async def _call(self, tool: Tool, arguments: BaseModel) -> Result:
        visit = self.visit
        started_ms = visit.turn.elapsed_ms()
        if tool.step:
            visit.step(str(tool.step))
        try:
            async with asyncio.timeout(min(CALL_SECONDS, TOOLS_DEADLINE - visit.seconds)):
                result = await tool.function(visit, **dict(arguments))
        except Forbidden as reason:
            result = Failure(source="agent", message=str(reason))
        except StoreDown:
            result = Failure(
                source="orders", message="The shop's order system could not be reached.", unsaved=tool.deed
            )
        except MailDown as reason:
            result = Failure(source="mail", message=f"{reason} Nothing was sent.", lasting=reason.final)
        except TimeoutError:
            result = Failure(source=tool.source, message=f"{tool.name} did not finish in time.", unsaved=tool.deed)
        except Exception as error:
            logs.bug(tool.name, error)
            result = Failure(source=tool.source, message=f"{tool.name} failed because of a fault on our side.")
        given = arguments.model_dump(exclude_none=True)
        call = ToolCall(
            tool=tool.name,
            arguments=given,
            result=result,
            attempts=1 + visit.retries.get(given.get("tracking_number", ""), 0),
            started_ms=started_ms,
            duration_ms=visit.turn.elapsed_ms() - started_ms,
        )
        return self._record(call)

    def _refuse(self, name: str, arguments: object, message: str) -> Result:
        # The call is replayed in later requests, so whatever the model sent has to become something valid.
        name = re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:64] or "unnamed"
        text = json.dumps(arguments, ensure_ascii=False).encode(errors="replace")
        kept: dict[str, Any] = json.loads(text) if isinstance(arguments, dict) and len(text) < 2000 else {}
        failure = Failure(source="agent", message=message)
        return self._record(
            ToolCall(tool=name, arguments=kept, result=failure, started_ms=self.visit.turn.elapsed_ms())
        )

    def _record(self, call: ToolCall) -> Result:
        """Every call ends here, which is why a failure cannot go without its warning."""
        self.visit.turn.calls.append(call)
        if isinstance(call.result, Failure):
            self.visit.warn(Alert(source=call.result.source, text=_warning(call.result)))
        return call.result


def _warning(failure: Failure) -> str:
    if failure.source == "carrier":
        parcel = failure.parcel
        text = words.CARRIER_DOWN_OLD_SCAN if parcel and parcel.stale else words.CARRIER_DOWN
        text = words.UNTRACKABLE_WARNING if failure.lasting else text
        return text(carrier=(parcel and parcel.carrier) or words.THE_CARRIER())
    if failure.lasting and failure.source == "mail":
        return words.ADDRESS_REFUSED()
    return words.NOT_STORED() if failure.unsaved and failure.source == "orders" else words.WARNINGS[failure.source]()


def _explain(tool: Tool, error: ValidationError) -> str:
    known = tool.arguments.model_fields
    faults = {f"{e['loc'][0]}: {e['msg']}. " for e in error.errors() if e["loc"] and e["loc"][0] in known}
    return f"Bad arguments. {''.join(sorted(faults))}{tool.name} takes: {', '.join(known) or 'nothing'}."
