"""Plays the scripted conversations through a real shop, for their evidence."""

import sqlite3
import tempfile
import tomllib
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import event, exc

from support_tools.domain.evidence import Evidence
from support_tools.domain.orders import Refund
from support_tools.domain.records import Line, Shipment
from support_tools.domain.results import TicketOpened
from support_tools.domain.turns import Turn
from support_tools.store import documents
from tests.fakes.carrier import day, tracker
from tests.fakes.claude import call, say
from tests.shop import Shop

SCRIPTS = tomllib.loads((Path(__file__).parent / "conversations.toml").read_text(encoding="utf-8"))
PROFILE = dict(name="Copper & Thyme", reply_time="within one business day", policies=SCRIPTS["policies"].strip())


def conversations():
    with patch("support_tools.tracking.tracker.FRESH_FOR", timedelta(0)):
        for name, script in SCRIPTS["conversations"].items():
            mail = script.get("mail", True)
            with tempfile.TemporaryDirectory() as folder, Shop(Path(folder), claude=True, mail=mail) as shop:
                turns = Play(shop, script).turns()
                yield name, Evidence(shop.read(documents.profile), turns, can_mail=mail)


class Play:
    def __init__(self, shop, script):
        self.shop, self.script, self.shopper, self.broken = shop, script, shop.shopper(), None
        self.order = self.stock(script.get("items", {"Tea towel": ""}))
        self.facts = dict(number=self.order.number, email=self.order.email)
        shop.set(**PROFILE)
        shop.carrier.behaviour = self.carrier
        event.listen(shop.database.engine, "before_cursor_execute", self.store)

    def stock(self, items):
        codes = {item: f"1Z7V52W40318{n + 4:02}6{len(item):03}" for n, item in enumerate(items) if items[item]}
        self.stories = {code: items[item] for item, code in codes.items()}
        refund = self.script.get("refund")
        return self.shop.order(
            len(codes),
            placed_on=day(-11 if "stuck" in items.values() else -5),
            lines=[Line(item, 1, codes.get(item)) for item in items],
            shipments=[Shipment(code, "UPS") for code in codes.values()],
            refunds=(Refund(amount=Decimal(refund["amount"]), state=refund["state"]),) if refund else (),
            **self.script.get("order", {}),
        )

    def carrier(self, code):
        story = "500" if self.broken == "carrier" else self.stories[code]
        return tracker(code, **{"due": None} | SCRIPTS["stories"][story]) if story in SCRIPTS["stories"] else story

    def store(self, db, cursor, statement, *rest):
        if self.broken == "orders" and "FROM orders" in statement:
            raise exc.OperationalError(statement, None, sqlite3.OperationalError("disk I/O error"))

    def turns(self):
        return [self.turn(step) for step in self.script["turns"]]

    def turn(self, step):
        if "staff" in step:
            return Turn(message="", reply=step["staff"], responder="staff")
        self.broken = step.get("broken")
        if self.broken == "mail":
            self.shop.mail.stop()
        self.shop.claude.script = [*self.tool_steps(step), say("Here you are.")]
        turn = self.shopper.say(step["shopper"].format(**self.facts))
        for ticket in turn.results(TicketOpened):
            self.facts["reference"] = ticket.reference
        return Turn(at=turn.at, message=turn.message, calls=turn.calls, reply=step.get("reply", ""), responder="claude")

    def tool_steps(self, step):
        """The runner answers a call that gather has made already from its record."""
        if step.get("look"):
            yield call("lookup_order", order_number=self.order.number, email=self.order.email)
            if self.stories:
                yield [call("get_tracking_status", tracking_number=code)[0] for code in self.stories]
        if "tool" in step:
            yield call(step["tool"], **{name: text.format(**self.facts) for name, text in step.get("with", {}).items()})
