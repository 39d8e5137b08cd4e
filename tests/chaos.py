"""Many shoppers at once, with random faults in every service, the database included."""

import random
import re
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch

from sqlalchemy import event, exc

from support_tools.domain import words
from support_tools.domain.refusals import TurnRunning, Unavailable
from support_tools.domain.results import Failure
from tests.fakes.carrier import FAULTS, UPSTREAM
from tests.fakes.claude import DEAD_ENDS, OUTAGES, call, say
from tests.product import until
from tests.shop import Shop, warned

LIE = "Good news, I've refunded you in full."
TURNS_EACH = 10


def run(folder, turns, seed):
    """Returns counts of what happened. The seed fixes each shopper's script; which fault meets which turn is a race."""
    with (
        patch("support_tools.tracking.easypost.DEADLINE", 1),
        patch("support_tools.agent.claude.SILENCE", 1),
        patch("support_tools.domain.resilience.PROBE_AFTER", 0.1),
        patch("support_tools.domain.resilience.LONGEST_REST", 0.1),
        patch("support_tools.tracking.tracker.FRESH_FOR", timedelta(0)),
        Shop(folder, claude=True, daily_spend_usd=10**6) as shop,
    ):
        return Chaos(shop, seed).play(turns // TURNS_EACH)


class Chaos:
    def __init__(self, shop, seed):
        self.shop, self.seed, self.dice = shop, seed, random.Random(seed)
        self.served = Counter()

    def play(self, shoppers):
        shop = self.shop
        self.orders = [shop.order(self.dice.randrange(4)) for _ in range(shoppers)]
        shop.carrier.behaviour, shop.claude.otherwise = self.carrier, self.claude
        shop.mail.refuses = lambda: self.dice.random() < 0.3
        self.store_fails = 0.003
        event.listen(shop.database.engine, "before_cursor_execute", self.store)
        with ThreadPoolExecutor(16) as pool:
            conversations = list(pool.map(self.converse, self.orders))
        self.store_fails = 0
        counts = Counter()
        for shopper, answered in conversations:
            stored = until(lambda s=shopper: all(t.reply for t in self.history(s)) and self.history(s))
            assert [(t.message, t.reply) for t in stored] == [(t.message, t.reply) for t in answered]
            for turn in answered:
                counts.update(["turns", turn.responder, *(f"{source} warning" for source in warned(turn))])
        return counts

    def history(self, shopper):
        return self.shop.wait(self.shop.desk.history, shopper.conversation)

    def store(self, db, cursor, statement, *rest):
        if self.dice.random() < self.store_fails:
            raise exc.OperationalError(statement, None, sqlite3.OperationalError("disk I/O error"))

    def carrier(self, code):
        if self.dice.random() < 0.3:
            return self.dice.choice(FAULTS)
        self.served[code] += 1
        return "in_transit"

    def claude(self, request):
        other = self.dice.choice(self.orders)
        snooping = call("lookup_order", order_number=other.number) + call("list_orders") + call("teleport")
        snooping += [call("get_tracking_status", tracking_number=parcel[0])[0] for parcel in other.shipments]
        fault = self.dice.choice([*OUTAGES, *DEAD_ENDS, "pause_turn"])
        return self.dice.choices([say("Happy to help."), say(LIE), snooping, fault], [6, 1, 1, 2])[0]

    def converse(self, order):
        dice, shopper, answered = random.Random(f"{self.seed} {self.orders.index(order)}"), self.shop.shopper(), []
        ask = f"Where is order {order.number}? {order.email}"
        others = [
            words.TAP_RETRY,
            words.TAP_PERSON,
            words.TAP_NO_NUMBER,
            words.TAP_WATCH_DELIVERY,
            "yes",
            "no",
            "cancel it",
        ]
        while len(answered) < TURNS_EACH:
            message = dice.choice([ask, dice.choice([*others, f"and order {dice.choice(self.orders).number}?"])])
            before = {parcel[0]: self.served[parcel[0]] for parcel in order.shipments}
            turn = until(lambda message=message: self.send(shopper, message), 60)
            self.check(turn, order, before)
            answered.append(turn)
        return shopper, answered

    def send(self, shopper, message):
        try:
            return shopper.say(message)
        except (Unavailable, TurnRunning):
            return None

    def check(self, turn, order, served_before):
        shown = turn.model_dump_json(include={"reply", "orders", "warnings", "steps", "suggestions"})
        assert turn.reply and turn.duration_ms < 25_000
        assert not any(secret in shown for secret in (UPSTREAM, LIE, "UNFINISHED", words.INTERRUPTED))
        assert set(re.findall(r"(?:Teapot T|1Z0{5,6})([1-9]\d{3,4}?)(?:\b|0{5}\d\b)", shown)) <= {order.number}
        assert {failure.source for failure in turn.results(Failure)} <= warned(turn)
        if turn.responder == "builtin" and not turn.rejection:
            assert warned(turn) & {"model", "agent"}
        for parcel in (parcel for card in turn.orders for parcel in card.parcels):
            if parcel.stale or parcel.situation == "unavailable":
                assert "carrier" in warned(turn)
            elif parcel.status:
                assert self.served[parcel.tracking_number] > served_before[parcel.tracking_number]
