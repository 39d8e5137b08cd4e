"""The demo's parts, and broken stand-ins for those that are switched off. The agent can't tell the difference."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import NoReturn

from support_tools.agent.model import SILENCE, Answer, Model, ModelDown, Request
from support_tools.demo import outages, shop
from support_tools.demo.simulator import Simulator
from support_tools.domain.clock import now
from support_tools.domain.reading import Reader
from support_tools.domain.resilience import Breaker, StoreDown
from support_tools.mail.smtp import Letter, MailDown
from support_tools.orders.book import OrderBook
from support_tools.store import outbox, scans
from support_tools.store.database import Database
from support_tools.tools.visit import Services
from support_tools.tracking.easypost import EasyPost
from support_tools.tracking.pushes import Pushes
from support_tools.tracking.tracker import Tracker

PUSH_EVERY = timedelta(minutes=30)


class Demo:
    def __init__(
        self, database: Database, simulator: Simulator, carrier: EasyPost, claude: Model | None, reader: Reader
    ) -> None:
        self.simulator = simulator
        self._database, self._carrier, self._claude, self._reader = database, carrier, claude, reader
        self._parts = self._build(simulator.switches)

    @classmethod
    @asynccontextmanager
    async def running(cls, database: Database, claude: Model | None, reader: Reader) -> AsyncIterator["Demo"]:
        simulator = Simulator(await database.write(shop.stock))
        async with simulator.serving(Pushes(database, simulator.secret).receive) as url:
            carrier = EasyPost(url, "demo", direct=True)
            try:
                yield cls(database, simulator, carrier, claude, reader)
            finally:
                await carrier.close()

    async def parts(self) -> tuple[Services, Model | None]:
        switches = await self._database.read(outages.current)
        if switches != self.simulator.switches:
            self.simulator.switches, self._parts = switches, self._build(switches)
        return self._parts

    async def keep_current(self) -> None:
        """Move the stories to today, and have the carrier push each once, then again and again while it is healthy."""
        today = self.simulator.today = await self._database.write(shop.stock)
        await self.parts()
        last_push = await self._database.read(scans.last_push)
        due = self.simulator.switches.modes["carrier"] == "healthy" and now() - (last_push or now()) > PUSH_EVERY
        parcels = scans.shipped if due else scans.unfollowed
        await self.simulator.push(await self._database.read(parcels, today - timedelta(days=60), 1000))

    def _build(self, switches: outages.Switches) -> tuple[Services, Model | None]:
        """With new breakers and no fresh scans, so that a switch shows on the very next message."""
        database, modes = self._database, switches.modes
        self._carrier.breaker = Breaker()
        if self._claude:
            self._claude.breaker, self._claude.judge.breaker = Breaker(), Breaker()
        services = Services(
            database,
            orders=OrderBook(database) if modes["orders"] == "healthy" else BrokenOrders(database),
            tracker=Tracker(
                database, self._carrier, trust_pushes=modes["carrier"] == "healthy", ignore_before=switches.changed_at
            ),
            mailer=Outbox(database, works=modes["mail"] == "healthy"),
            reader=self._reader,
        )
        return services, self._claude if modes["model"] == "healthy" else BrokenModel(modes["model"])


class BrokenOrders(OrderBook):
    async def find(self, number: str) -> NoReturn:
        raise StoreDown("Simulated outage.")

    async def of_customer(self, email: str) -> NoReturn:
        raise StoreDown("Simulated outage.")


class BrokenModel(Model):
    def __init__(self, mode: str) -> None:
        super().__init__("simulated")
        self._silence = SILENCE if mode == "timeout" else 0

    async def ask(self, request: Request, seconds: float) -> Answer:
        await asyncio.sleep(min(self._silence, seconds))
        raise ModelDown("Simulated outage.")


class Outbox:
    """Keeps mail for staff to read, and sends none."""

    support_address = "support@example.com"

    def __init__(self, database: Database, *, works: bool) -> None:
        self._database, self._works = database, works

    async def probe(self, recipient: str | None = None) -> None:
        if not self._works:
            raise MailDown("The mail server could not be reached.")

    async def send(self, letter: Letter) -> None:
        await self.probe()
        await self._database.write(outbox.add, letter.recipient, letter.subject, letter.body)
