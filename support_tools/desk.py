"""The shopper's door, for pages, the API and the command line alike: messages go in, and turns come out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import stamina
from limits import RateLimitItemPerMinute, storage, strategies
from sqlalchemy import Connection

from support_tools import logs
from support_tools.agent.history import TURNS_REMEMBERED
from support_tools.agent.model import Model
from support_tools.agent.turn import take_turn
from support_tools.chores import keep_house
from support_tools.domain import words
from support_tools.domain.refusals import BadMessage, TooMany, TurnRunning, Unavailable, UnknownConversation
from support_tools.domain.shop import Profile
from support_tools.domain.text import printable, safe_message
from support_tools.domain.turns import Alert, Turn
from support_tools.line import Line, Unsent
from support_tools.live import LiveTurn
from support_tools.settings import Settings
from support_tools.store import conversations, documents, spend, tickets, turns
from support_tools.store.conversations import Conversation
from support_tools.store.database import StoreDown, lock
from support_tools.store.strikes import network
from support_tools.tools.visit import Visit
from support_tools.wiring import Setup, set_up

MAX_CHARACTERS = 2000
MAX_TURNS = 200
MESSAGES = RateLimitItemPerMinute(20)
CAPACITY = 300
"""Turns that one process runs at once."""


@dataclass(frozen=True)
class Chat:
    """What a page needs to draw one browser's conversation."""

    shop: Profile
    conversation: Conversation | None = None
    turns: list[Turn] = field(default_factory=list)
    live: LiveTurn | None = None
    """The last turn, if it is running in this process."""
    unsent: list[Unsent] = field(default_factory=list)


class Accepted(NamedTuple):
    conversation: Conversation
    turn: Turn
    earlier: list[Turn]
    shop: Profile
    spent_today: int


class Desk:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._database = setup.database
        self._limiter = strategies.FixedWindowRateLimiter(storage.MemoryStorage())
        self._live: dict[int, LiveTurn] = {}
        self._arriving = 0
        self._lines: dict[str, Line] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator["Desk"]:
        """A desk with its background work running. Leaving the block lets running turns finish."""
        async with set_up(settings) as setup:
            desk = cls(setup)
            async with keep_house(setup, desk._live.keys()):
                try:
                    yield desk
                finally:
                    while desk._tasks:
                        await asyncio.wait(desk._tasks)

    async def submit(self, message: str, *, client: str, conversation: str | None = None) -> LiveTurn:
        """Store the message and start its turn, or raise `Refused`."""
        return await self._start(self._admit(message, client), client, secret=conversation)

    async def post(self, message: str, *, client: str, browser: str) -> None:
        """`submit` for a page, whose message waits in line if a turn is running."""
        message = self._admit(message, client)
        if browser not in self._lines or not self._lines[browser].waiting:
            with suppress(TurnRunning):
                await self._start(message, client, browser=browser)
                return
        # By the conversation's secret, so that it can't land in the chat of whoever has this browser next.
        found = await self._database.read(conversations.by_browser, browser)
        line = self._lines.setdefault(browser, Line())
        line.join(message)
        if len(line.waiting) == 1:
            self._spawn(
                self._work_off(browser, line, partial(self._start, client=client, secret=found.secret if found else ""))
            )

    async def history(self, conversation: str) -> list[Turn]:
        def read(db: Connection) -> list[Turn]:
            return turns.latest(db, (found := _by_secret(db, conversation)).id, found.turn_count + 1)

        return await self._database.read(read)

    async def chat(self, browser: str, count: int) -> Chat:
        """The browser's conversation with its latest `count` turns."""

        def read(db: Connection) -> tuple[Profile, Conversation | None, list[Turn]]:
            found = conversations.by_browser(db, browser)
            return documents.profile(db), found, turns.latest(db, found.id, count) if found else []

        line = self._lines.get(browser)
        unsent = line.tell() if line else []  # First, since a message leaves the line once it is stored.
        shop, found, latest = await self._database.read(read)
        live = next((self._live.get(turn.id) for turn in latest if not turn.reply), None)
        return Chat(shop, found, latest, live, unsent)

    async def rate(self, browser: str, turn_id: int, helpful: bool | None) -> None:
        if found := await self._database.read(conversations.by_browser, browser):
            await self._database.write(turns.rate, found.id, turn_id, helpful)

    async def end(self, browser: str) -> None:
        await self._database.write(conversations.start_over, browser)
        self._lines.pop(browser, None)

    async def sign_in(self, browser: str, email: str | None) -> None:
        if await self._database.write(conversations.sign_in, browser, email):
            self._lines.pop(browser, None)

    def _admit(self, message: str, client: str) -> str:
        if len(message) > MAX_CHARACTERS or len(message := safe_message(message)) > 2 * MAX_CHARACTERS:
            raise BadMessage(words.TOO_LONG.format(limit=MAX_CHARACTERS))
        if not message:
            raise BadMessage(words.BLANK)
        if len(self._live) + self._arriving >= CAPACITY:
            raise Unavailable(words.BUSY)
        if not self._limiter.hit(MESSAGES, network(client)):
            raise TooMany(words.TOO_FAST)
        return message

    async def _start(
        self, message: str, client: str, secret: str | None = None, browser: str | None = None
    ) -> LiveTurn:
        self._arriving += 1
        try:
            services, model = await self.setup.parts()
            accepted = await self._database.write(_accept, message, secret, browser)
        except StoreDown:
            raise Unavailable(words.STORE_DOWN) from None
        finally:
            self._arriving -= 1
        live = self._live[accepted.turn.id] = LiveTurn(accepted.conversation.secret, accepted.turn)
        visit = Visit(services, accepted.shop, accepted.conversation, network(client), accepted.turn, live.emit)
        self._spawn(self._run(live, visit, accepted, model if accepted.shop.use_claude else None))
        return live

    async def _run(self, live: LiveTurn, visit: Visit, accepted: Accepted, model: Model | None) -> None:
        turn, can_spend = visit.turn, self.setup.settings.allows_spending(accepted.spent_today)
        try:
            await take_turn(visit, accepted.earlier, model, can_spend=can_spend)
        except Exception as error:
            logs.bug("turn", error)
            turn.interrupt()
        turn.duration_ms = turn.elapsed_ms()
        try:
            await self._save(live, visit)
        except Exception as error:  # Its lease will run out, and it will be closed as interrupted.
            logs.bug("saving a turn", error)
        finally:
            del self._live[turn.id]
            if not live.done:
                live.emit(turn)
        warnings = [warning.source for warning in turn.warnings]
        logs.log.info("turn", id=turn.id, responder=turn.responder, warnings=warnings, ms=turn.duration_ms)

    async def _save(self, live: LiveTurn, visit: Visit) -> None:
        """If the database is down, the shopper gets the reply now and the database gets it when it is back."""
        async for attempt in stamina.retry_context(StoreDown, attempts=None, timeout=60, wait_max=1):
            with attempt:
                if attempt.num > 1 and not live.done:
                    visit.warn(Alert(source="agent", text=words.UNSAVED))
                    live.emit(visit.turn)
                await self._database.write(_finish, visit)

    async def _work_off(self, browser: str, line: Line, start: Callable[[str], Awaitable[LiveTurn]]) -> None:
        await line.work_off(start)
        if not line.refused and self._lines.get(browser) is line:
            del self._lines[browser]

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _by_secret(db: Connection, secret: str) -> Conversation:
    if found := conversations.by_secret(db, printable(secret)):
        return found
    raise UnknownConversation(words.UNKNOWN_CONVERSATION)


def _accept(db: Connection, message: str, secret: str | None, browser: str | None) -> Accepted:
    if browser:
        lock(db, browser)  # Two tabs must not start two conversations.
    if secret is not None:
        conversation = _by_secret(db, secret)
    else:
        conversation = (conversations.by_browser(db, browser) if browser else None) or conversations.start(db, browser)
    if conversation.turn_count >= MAX_TURNS:
        raise TooMany(words.CONVERSATION_FULL)
    turn, earlier = turns.begin(db, conversation.id, message), []
    if conversation.turn_count:  # Read now that the turn is ours: another process may only just have finished one.
        conversation.memory = conversations.recall(db, conversation.id)
        earlier = [other for other in turns.latest(db, conversation.id, TURNS_REMEMBERED + 1) if other.reply]
    if conversation.has_open_ticket:
        tickets.shopper_wrote(db, conversation.id)
    shop = documents.profile(db)
    return Accepted(conversation, turn, earlier, shop, spend.on(db, shop.today()))


def _finish(db: Connection, visit: Visit) -> None:
    if cost := sum(call.micro_usd for call in visit.turn.model_calls):
        spend.add(db, visit.shop.today(), cost)
    if turns.finish(db, visit.turn):
        conversations.remember(db, visit.conversation)
