"""How a turn calls a model. Each call has its cost reserved, is tried at most twice, and is recorded on the turn."""

from contextlib import suppress

import stamina

from support_tools.agent.model import Answer, Cost, Model, ModelDown, Request
from support_tools.domain.drafts import ModelCall, Role
from support_tools.domain.resilience import StoreDown, worth_retrying
from support_tools.domain.text import printable
from support_tools.store import spend
from support_tools.tools.visit import Visit

MAX_WRITER_CALLS = 6
MAX_TOKENS = 150_000
WRITER_DEADLINE, JUDGE_DEADLINE = 18.0, 21.0
"""Seconds into the turn. The built-in responder needs the rest."""
JUDGE_SECONDS = 5.0


class OverLimit(Exception):
    """One of our own caps was reached. The text tells staff which."""


class Calls:
    """One turn's calls to the model that writes and to its judge."""

    def __init__(self, writer: Model, visit: Visit) -> None:
        self._models: dict[Role, Model] = {"judge": writer.judge, "writer": writer}
        self._visit, self._made, self._cap = visit, visit.turn.model_calls, writer.daily_cap
        self._reservation: spend.Reservation | None = None

    def need_both_models(self) -> None:
        """Raises `ModelDown` if either breaker is open: a draft that nobody can judge is not worth paying for."""
        for role, model in self._models.items():
            if not model.breaker.allows():
                self._record(role, f"Not called while its breaker is open. {model.last_fault}", failed=True)
                raise ModelDown(model.last_fault)

    async def ask(self, role: Role, request: Request) -> Answer:
        """Raises `ModelDown` or `OverLimit`."""
        model = self._models[role]
        deadline = WRITER_DEADLINE if role == "writer" else min(JUDGE_DEADLINE, self._visit.seconds + JUDGE_SECONDS)
        try:
            answer = await self._attempt(role, request, deadline)
        except OverLimit as limit:
            self._record(role, f"Not called. {limit}")
            raise
        except ModelDown as down:
            model.last_fault = str(down)
            model.breaker.failed(down.rest)
            raise
        model.breaker.reset()  # Also after a refusal: no shopper should be able to open it that way.
        return answer

    async def settle(self, drafts: spend.Drafts) -> None:
        """Give back what was not used. If that fails, or the process dies first, it stays counted as spent."""
        if self._reservation:
            with suppress(StoreDown):
                await self._visit.services.database.write(spend.settle, self._reservation, drafts)

    @stamina.retry(on=worth_retrying, attempts=2, wait_initial=0.2, wait_jitter=0.2)
    async def _attempt(self, role: Role, request: Request, deadline: float) -> Answer:
        model, visit, tokens = self._models[role], self._visit, request.input_tokens
        if role == "writer":
            self._need_room(tokens + request.max_tokens)
        await self._reserve(model.prices.of(written=tokens, output=request.max_tokens).micro_usd)
        started_ms = visit.turn.elapsed_ms()
        try:
            answer = await model.ask(request, deadline - visit.seconds)
        except ModelDown as down:
            self._record(role, str(down), down.cost, started_ms, failed=True)
            raise
        self._record(role, printable(answer.stop_reason), answer.cost, started_ms)
        return answer

    def _need_room(self, tokens: int) -> None:
        if sum(call.role == "writer" for call in self._made) >= MAX_WRITER_CALLS:
            raise OverLimit(f"A turn has at most {MAX_WRITER_CALLS} calls.")
        if tokens + sum(call.input_tokens + call.output_tokens for call in self._made) > MAX_TOKENS:
            raise OverLimit(f"A turn has at most {MAX_TOKENS:,} tokens.")
        if self._visit.seconds >= WRITER_DEADLINE:
            raise OverLimit("The turn had no time left.")

    async def _reserve(self, at_most: int) -> None:
        """A call costs far less than it might, so what is left of the writer's reservation usually covers the judge."""
        visit, held = self._visit, self._reservation
        if self._cap is None or (held and held.left >= at_most):
            return
        try:
            self._reservation = await visit.services.database.write(
                spend.reserve, visit.shop, visit.client, at_most, self._cap, in_place_of=held
            )
        except spend.CapReached as cap:
            raise OverLimit(str(cap)) from None
        except StoreDown as down:
            raise OverLimit(f"Its cost could not be booked. {down}") from None

    def _record(
        self, role: Role, outcome: str, cost: Cost | None = None, started_ms: int | None = None, *, failed: bool = False
    ) -> None:
        if cost and (held := self._reservation):
            self._reservation = held._replace(used=held.used + cost.micro_usd)
        ended_ms = self._visit.turn.elapsed_ms()
        started_ms = ended_ms if started_ms is None else started_ms
        self._made.append(
            ModelCall(
                model=self._models[role].name,
                role=role,
                outcome=outcome,
                failed=failed,
                started_ms=started_ms,
                duration_ms=ended_ms - started_ms,
                **(cost or Cost())._asdict(),
            )
        )
