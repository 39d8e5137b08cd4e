"""The shopper's door, for pages, the API and the command line alike: messages go in, and turns come out."""

import asyncio
import ipaddress
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import stamina
from limits import RateLimitItemPerMinute, storage, strategies
from sqlalchemy import Connection

from support_tools import logs
from support_tools.agent.history import TURNS_REMEMBERED
from support_tools.agent.model import Model
from support_tools.agent.turn import take_turn
from support_tools.chores import keep_house
from support_tools.domain import words
from support_tools.domain.refusals import BadMessage, Refused, TooMany, TurnRunning, Unavailable, UnknownConversation
from support_tools.domain.shop import Profile
from support_tools.domain.text import printable, safe_message
from support_tools.domain.turns import Alert, Turn
from support_tools.live import LiveTurn
from support_tools.settings import Settings
from support_tools.store import conversations, documents, spend, tickets, turns
from support_tools.store.conversations import Conversation
from support_tools.store.database import StoreDown, lock
from support_tools.tools.visit import Visit
from support_tools.wiring import Shop, open_shop

MAX_CHARACTERS = 2000
MAX_TURNS = 200
MESSAGES = RateLimitItemPerMinute(20)
CAPACITY = 300
"""Turns that one process runs at once."""
MAX_WAITING = 3
"""Messages that a page may line up behind a running turn."""


@dataclass(frozen=True)
class Chat:
    """What a page needs to draw one browser's conversation."""

    shop: Profile
    conversation: Conversation | None = None
    turns: list[Turn] = field(default_factory=list)
    live: LiveTurn | None = None
    """The last turn, if it is running in this process."""
    waiting: tuple[str, ...] = ()


class Desk:
    def __init__(self, shop: Shop) -> None:
        self.shop = shop
        self._database = shop.database
        self._limiter = strategies.MovingWindowRateLimiter(storage.MemoryStorage())
        self._live: dict[int, LiveTurn] = {}
        self._arriving = 0
        self._waiting: dict[str, list[str]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator["Desk"]:
        """A desk with its background work running. Leaving the block lets running turns finish."""
        async with open_shop(settings) as shop:
            desk = cls(shop)
            async with keep_house(shop, desk._live.keys()):
                try:
                    yield desk
                finally:
                    while desk._tasks:
                        await asyncio.wait(desk._tasks)

    async def submit(self, message: str, *, client: str, conversation: str | None = None) -> LiveTurn:
        """Store the message and start its turn, or raise `Refused`."""
        return await self._start(self._admit(message, client), client, secret=conversation)

    async def post(self, message: str, *, client: str, browser: str) -> None:
        """`submit` for a page. A message that comes in mid-turn waits here, where a reload can't lose it."""
        message = self._admit(message, client)
        if browser not in self._waiting:
            with suppress(TurnRunning):
                await self._start(message, client, browser=browser)
                return
        waiting = self._waiting.setdefault(browser, [])
        if len(waiting) >= MAX_WAITING:
            raise TurnRunning(words.TURN_RUNNING)
        waiting.append(message)
        if len(waiting) == 1:
            self._spawn(self._work_off(browser, client))

    async def history(self, conversation: str) -> list[Turn]:
        def read(db: Connection) -> list[Turn]:
            return turns.latest(db, (found := _by_secret(db, conversation)).id, found.turn_count + 1)

        return await self._database.read(read)

    async def chat(self, browser: str, count: int) -> Chat:
        """The browser's conversation with its latest `count` turns."""

        def read(db: Connection) -> tuple[Profile, Conversation | None, list[Turn]]:
            found = conversations.by_browser(db, browser)
            return documents.profile(db), found, turns.latest(db, found.id, count) if found else []

        waiting = tuple(self._waiting.get(browser, ()))  # Read first: a message leaves the line once it is stored.
        shop, found, latest = await self._database.read(read)
        live = next((self._live.get(turn.id) for turn in latest if not turn.reply), None)
        return Chat(shop, found, latest, live, waiting)

    async def rate(self, browser: str, turn_id: int, helpful: bool | None) -> None:
        if found := await self._database.read(conversations.by_browser, browser):
            await self._database.write(turns.rate, found.id, turn_id, helpful)

    async def end(self, browser: str) -> None:
        await self._database.write(conversations.start_over, browser)

    async def sign_in(self, browser: str, email: str | None) -> None:
        await self._database.write(conversations.sign_in, browser, email)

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
            services, model = await self.shop.parts()
            conversation, shop, earlier, turn, spent = await self._database.write(_accept, message, secret, browser)
        except StoreDown:
            raise Unavailable(words.STORE_DOWN) from None
        finally:
            self._arriving -= 1
        live = self._live[turn.id] = LiveTurn(conversation.secret, turn)
        visit = Visit(services, shop, conversation, network(client), turn, live.emit)
        can_spend = spent < self.shop.settings.daily_spend_usd * 1_000_000
        self._spawn(self._run(live, visit, earlier, model if shop.use_claude else None, can_spend))
        return live

    async def _run(
        self, live: LiveTurn, visit: Visit, earlier: list[Turn], model: Model | None, can_spend: bool
    ) -> None:
        turn = visit.turn
        try:
            await take_turn(visit, earlier, model, can_spend=can_spend)
        except Exception as error:
            logs.bug("turn", error)
            turn.reply = words.INTERRUPTED_REPLY
            visit.warn(Alert(source="agent", text=words.INTERRUPTED))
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

    async def _work_off(self, browser: str, client: str) -> None:
        waiting = self._waiting[browser]
        try:
            while waiting:
                with suppress(Refused):
                    retries = stamina.retry_context((TurnRunning, Unavailable), None, 60, wait_max=0.25)
                    async for attempt in retries:
                        with attempt:
                            await self._start(waiting[0], client, browser=browser)
                del waiting[0]
        finally:
            del self._waiting[browser]

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def network(client: str) -> str:
    """What limits count by. One IPv6 household holds a whole /64."""
    try:
        address = ipaddress.IPv6Address(client)
    except ValueError:
        return client
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _by_secret(db: Connection, secret: str) -> Conversation:
    if found := conversations.by_secret(db, printable(secret)):
        return found
    raise UnknownConversation(words.UNKNOWN_CONVERSATION)


def _accept(
    db: Connection, message: str, secret: str | None, browser: str | None
) -> tuple[Conversation, Profile, list[Turn], Turn, int]:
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
    if conversation.with_staff:
        tickets.shopper_wrote(db, conversation.id)
    shop = documents.profile(db)
    return conversation, shop, earlier, turn, spend.on(db, shop.today())


def _finish(db: Connection, visit: Visit) -> None:
    if cost := sum(call.micro_usd for call in visit.turn.model_calls):
        spend.add(db, visit.shop.today(), cost)
    if turns.finish(db, visit.turn):
        conversations.remember(db, visit.conversation)
