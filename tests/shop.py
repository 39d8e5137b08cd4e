"""A real shop in this process, with fakes for its services, and shoppers to talk to it."""

import itertools
import re
from contextlib import ExitStack
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path

from anyio.from_thread import start_blocking_portal

from support_tools.chat.desk import Desk
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.settings import Settings
from support_tools.store import documents, orders, tickets
from tests.fakes.carrier import FakeCarrier, day
from tests.fakes.claude import FakeClaude
from tests.fakes.mail import MailServer
from tests.product import until

SUPPORT = "help@shop.example"
_serials = itertools.count(5001)


class Shop(ExitStack):
    def __init__(self, location, *, claude=False, mail=True, carrier=True, **settings):
        super().__init__()
        self.carrier, self.claude = self.enter_context(FakeCarrier()), self.enter_context(FakeClaude())
        self.mail = MailServer()
        self.callback(self.mail.stop)
        settings |= {"data_dir": location} if isinstance(location, Path) else {"database_url": location}
        settings |= {"carrier_url": self.carrier.url, "carrier_key": "key" if carrier else None}
        settings |= {"anthropic_api_key": "key" if claude else None, "anthropic_base_url": self.claude.url}
        if mail:
            self.mail.start()
            settings |= {"smtp_url": self.mail.url, "support_email": SUPPORT}
        self.settings = Settings(_env_file=None, **settings)
        self._portal = self.enter_context(start_blocking_portal())
        self._open = self.enter_context(ExitStack())
        self.restart()

    def restart(self):
        self._open.close()
        self.desk = self._open.enter_context(self._portal.wrap_async_context_manager(Desk.open(self.settings)))
        self.database = self.desk.setup.database

    def wait(self, function, *args, **kwargs):
        return self._portal.call(partial(function, *args, **kwargs))

    def read(self, query, *args):
        with self.database.reading() as db:
            return query(db, *args)

    def write(self, action, *args, **kwargs):
        with self.database.writing() as db:
            return action(db, *args, **kwargs)

    def set(self, **profile):
        self.write(documents.save, self.read(documents.profile).model_copy(update=profile))

    def order(self, parcels=1, **fields):
        """A new order, with one item in each parcel."""
        serial = next(_serials)
        codes = [f"1Z{serial:010}{n:06}" for n in range(parcels)]
        record = OrderRecord(
            number=str(serial),
            status="shipped" if parcels else "processing",
            placed_on=day(-4),
            email=f"buyer{serial}@example.com",
            postcode="74103",
            currency="USD",
            total=Decimal("42.50"),
            lines=[Line(f"Teapot T{serial}", 1, code) for code in codes or [None]],
            shipments=[Shipment(code, "UPS") for code in codes],
        )
        record = replace(record, **fields)
        self.write(orders.save, [record])
        return record

    def tickets(self):
        return [self.read(tickets.by_id, n + 1) for n in range(sum(self.read(tickets.counts).values()))]

    def code_for(self, email):
        return re.search(r"\d{6,}", until(lambda: self.mail.to(email))[-1].get_content())[0]

    def shopper(self, client=None):
        return Shopper(self, client)


class Shopper:
    def __init__(self, shop, client):
        self.shop, self.client, self.conversation = shop, client, None

    def begin(self, message):
        client = self.client or f"client {next(_serials)}"
        live = self.shop.wait(self.shop.desk.submit, message, client=client, conversation=self.conversation)
        self.conversation = live.conversation
        return live

    def say(self, message):
        turn = self.shop.wait(self.begin(message).finished)
        assert not self.shop.claude.refused
        return turn

    def talk(self, *messages):
        """The turn of the last message."""
        return [self.say(message) for message in messages][-1]

    def ask(self, order):
        return self.say(f"Where is order {order.number}? My email is {order.email}")


def warned(turn):
    return {warning.source for warning in turn.warnings}


def parcels(turn):
    return [(parcel.status, parcel.stale) for order in turn.orders for parcel in order.parcels]
