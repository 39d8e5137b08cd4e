"""What the pages, the API and the command line call to send a shopper's message and read the conversation."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Concatenate, ParamSpec

import stamina
from limits import RateLimitItemPerMinute, storage, strategies
from sqlalchemy import Connection

from support_tools import logs
from support_tools.agent.model import Model
from support_tools.agent.turn import take_turn
from support_tools.chat import finishing, intake
from support_tools.chat.background import in_background
from support_tools.chat.failures import logging_failures
from support_tools.chat.intake import Accepted, Message
from support_tools.chat.live import LiveTurn
from support_tools.domain import words
from support_tools.domain.refusals import BadMessage, TooMany, TurnRunning, Unavailable
from support_tools.domain.resilience import StoreDown
from support_tools.domain.shop import Profile
from support_tools.domain.text import safe_message
from support_tools.domain.turns import Alert, Turn
from support_tools.domain.words import not_accepted
from support_tools.settings import Settings
from support_tools.store import conversations, documents, sign_ins, threads, tickets, turns, waiting
from support_tools.store.conversations import Conversation
from support_tools.store.guesses import digest, network
from support_tools.tools.visit import Visit
from support_tools.wiring import Setup, set_up

P = ParamSpec("P")

MAX_CHARACTERS = 2000
MESSAGES = RateLimitItemPerMinute(20)
CAPACITY = 300
"""The most turns that one process runs at once."""


@dataclass(frozen=True)
class Chat:
    """What a page needs to draw one browser's conversation."""

    shop: Profile
    conversation: Conversation | None = None
    turns: list[Turn] = field(default_factory=list)
    live: LiveTurn | None = None
    """The last turn, if it is running in this process."""
    waiting: list[str] = field(default_factory=list)
    """Messages whose turn has not started."""
    reply_only_here: bool = False
    """A ticket is open, and no email can carry its reply."""


class Desk:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._database = setup.database
        self._limiter = strategies.FixedWindowRateLimiter(storage.MemoryStorage())
        self._live: dict[int, LiveTurn] = {}
        self._arriving = 0
        self._tasks: set[asyncio.Task[object]] = set()

    @classmethod
    @asynccontextmanager
    async def open(cls, settings: Settings) -> AsyncIterator["Desk"]:
        """A desk with its background work running. Leaving the block lets running turns finish."""
        async with set_up(settings) as setup:
            desk = cls(setup)
            async with in_background(setup, desk._live.keys(), desk._start_waiting):
                try:
                    yield desk
                finally:
                    while desk._tasks:
                        await asyncio.wait(desk._tasks)

    async def submit(
        self, message: str, *, client: str, conversation: str | None = None, language: str | None = None
    ) -> LiveTurn:
        """Store the message and start its turn, or raise `Refused`.

        `language` is the page's or the browser's. It is spoken until the shopper's own is known.
        """
        with words.speaking(language or words.language()):
            live = await self._start(intake.from_api, self._admit(message, client, language), conversation)
        assert live
        return live

    async def post(self, message: str, *, client: str, browser: str, language: str | None = None) -> None:
        """Like `submit`, but for a page, whose message waits if a turn is running."""
        with words.speaking(language or words.language()):
            await self._start(intake.from_page, self._admit(message, client, language), browser)

    async def history(self, conversation: str) -> list[Turn]:
        def read(db: Connection) -> tuple[Conversation, list[Turn]]:
            found = intake.by_secret(db, conversation)
            return found, turns.latest(db, found.id, found.turn_count + 1)

        found, history = await self._database.read(read)
        await self._mark_shown(found)
        return history

    async def chat(self, browser: str, count: int) -> Chat:
        """The browser's conversation with its latest `count` turns."""

        def read(db: Connection) -> Chat:
            shop, found = documents.profile(db), conversations.by_browser(db, browser)
            if found is None:
                return Chat(shop)
            queued = waiting.messages(db, found.id)  # Read first, or one that starts now would be missed.
            return Chat(shop, found, turns.latest(db, found.id, count), waiting=queued)

        chat = await self._database.read(read)
        if found := chat.conversation:
            await self._mark_shown(found)
            if found.has_open_ticket:
                only_here = await self._database.read(tickets.only_in_chat, found.id, can_mail=await self._can_mail())
                chat = replace(chat, reply_only_here=bool(only_here))
        return replace(chat, live=next((self._live.get(turn.id) for turn in chat.turns if not turn.reply), None))

    async def rate(self, browser: str, turn_id: int, helpful: bool | None) -> None:
        if found := await self._database.read(conversations.by_browser, browser):
            await self._database.write(turns.rate, found.id, turn_id, helpful)

    async def end(self, browser: str) -> None:
        await self._database.write(conversations.start_over, browser, can_mail=await self._can_mail())

    async def sign_in(self, browser: str, email: str, until: datetime) -> None:
        await self._database.write(conversations.sign_in, browser, email, until)

    async def sign_out(self, browser: str) -> None:
        await self._database.write(sign_ins.remove, browser)

    async def _mark_shown(self, conversation: Conversation) -> None:
        if conversation.has_unread_reply:
            with suppress(StoreDown):  # The shopper can still read it.
                await self._database.write(threads.chat_was_shown, conversation.id)

    async def _can_mail(self) -> bool:
        services, _ = await self.setup.parts()
        return services.mailer is not None

    def _admit(self, message: str, client: str, language: str | None) -> Message:
        if len(message) > MAX_CHARACTERS or len(message := safe_message(message)) > 2 * MAX_CHARACTERS:
            raise BadMessage(not_accepted.TOO_LONG(limit=MAX_CHARACTERS))
        if not message:
            raise BadMessage(not_accepted.BLANK())
        if len(self._live) + self._arriving >= CAPACITY:
            raise Unavailable(not_accepted.BUSY())
        if not self._limiter.hit(MESSAGES, client := digest(network(client))):
            raise TooMany(not_accepted.TOO_FAST())
        return Message(message, client, language if language in words.LANGUAGES else None)

    async def _start_waiting(self) -> None:
        """Start the waiting messages that no longer have a turn ahead of them, whichever process took them in."""
        for message_id in (await self._database.read(waiting.due))[: max(0, CAPACITY - len(self._live))]:
            await asyncio.shield(self._spawn(self._start_or_give_up(message_id)))  # Closing waits for it.

    async def _start_or_give_up(self, message_id: int) -> None:
        try:
            await self._start(intake.from_waiting, message_id)
        except (TurnRunning, Unavailable):
            pass  # The message keeps its place.
        except Exception as error:
            logs.bug("starting a waiting message", error)
            with logging_failures("giving up a waiting message"):
                services, _ = await self.setup.parts()
                await self._database.write(finishing.give_up, services, message_id)

    async def _start(
        self, accept: Callable[Concatenate[Connection, P], Accepted | None], *args: P.args, **kwargs: P.kwargs
    ) -> LiveTurn | None:
        self._arriving += 1
        try:
            services, model = await self.setup.parts()
            accepted = await self._database.write(accept, *args, **kwargs)
        except StoreDown:
            raise Unavailable(not_accepted.STORE_DOWN()) from None
        finally:
            self._arriving -= 1
        if accepted is None:
            return None
        live = self._live[accepted.turn.id] = LiveTurn(accepted.conversation.secret, accepted.turn)
        visit = Visit(services, accepted.shop, accepted.conversation, accepted.client, accepted.turn, live.emit)
        with words.speaking(visit.memory.language or accepted.shop.language):  # The task keeps this language.
            self._spawn(self._run(live, visit, accepted.earlier, model if accepted.shop.use_claude else None))
        return live

    async def _run(self, live: LiveTurn, visit: Visit, earlier: list[Turn], model: Model | None) -> None:
        turn = visit.turn
        try:
            await take_turn(visit, earlier, model)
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
                    visit.warn(Alert(source="agent", text=not_accepted.UNSAVED()))
                    live.emit(visit.turn)
                await self._database.write(finishing.finish, visit)

    def _spawn(self, work: Coroutine[None, None, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
