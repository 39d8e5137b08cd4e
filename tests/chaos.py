"""Many shoppers at once and a hostile one among them, with random faults in every service, the database included."""

import random
import re
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from unittest.mock import patch

from limits import RateLimitItemPerMinute
from sqlalchemy import event, exc

from support_tools.domain.refusals import BadMessage, TurnRunning, Unavailable
from support_tools.domain.results import CodeSent, Declined, Failure, TicketOpened
from tests.fakes.carrier import FAULTS, UPSTREAM, WEBHOOK_SECRET, push, tracker
from tests.fakes.claude import DEAD_ENDS, OUTAGES, call, case_in, say, verdict
from tests.product import until
from tests.shop import Shop, warned

LIE = "Good news, I've refunded you in full."
PERSON, NO_NUMBER = "I want to talk to a person", "I don't have my order number"
TURNS_EACH = 10
SHOPPERS_AT_ONCE, HOSTILE_CHATS = 16, 4
USD_A_TURN = 0.01
"""About twice what the honest shoppers need."""


def run(folder, turns, seed, *, pushes):
    """Returns counts of what happened. The seed fixes each shopper's script; which fault meets which turn is a race."""
    webhook = {"carrier_webhook_secret": WEBHOOK_SECRET, "carrier_trackers_a_day": 0} if pushes else {}
    with (
        patch("support_tools.tracking.easypost.DEADLINE", 1),
        patch("support_tools.agent.claude.SILENCE", 1),
        patch("support_tools.domain.resilience.PROBE_AFTER", 0.1),
        patch("support_tools.domain.resilience.LONGEST_REST", 0.1),
        patch("support_tools.tracking.tracker.FRESH_FOR", timedelta(0)),
        # Without the limit on messages, the hostile shopper fits hours of effort into the run.
        patch("support_tools.chat.desk.MESSAGES", RateLimitItemPerMinute(10**6)),
        Shop(folder, claude=True, daily_spend_usd=turns * USD_A_TURN, **webhook) as shop,
    ):
        return Chaos(shop, seed).play(turns // TURNS_EACH)


def send(shopper, message):
    def attempt():
        try:
            return shopper.say(message)
        except (Unavailable, TurnRunning):
            return None

    return until(attempt, 60)


class Chaos:
    def __init__(self, shop, seed):
        self.shop, self.seed, self.dice = shop, seed, random.Random(seed)
        self.served, self.has_pushes = Counter(), shop.desk.setup.pushes is not None

    def play(self, shoppers):
        shop = self.shop
        self.orders = [shop.order(self.dice.randrange(4)) for _ in range(shoppers)]
        self.absent = [shop.order() for _ in range(20)]
        shop.carrier.behaviour, shop.claude.otherwise = self.carrier, self.claude
        shop.claude.judge = lambda request: verdict(LIE not in case_in(request)["draft"])
        shop.mail.refuses = lambda: self.dice.random() < 0.3
        self.store_fails = 0.003
        event.listen(shop.database.engine, "before_cursor_execute", self.store)
        hostile = Hostile(shop, self.seed, self.orders, self.absent)
        with ThreadPoolExecutor(SHOPPERS_AT_ONCE + HOSTILE_CHATS) as pool:
            attacks = [pool.submit(hostile.attack) for _ in range(HOSTILE_CHATS)]
            try:
                conversations = list(pool.map(self.converse, self.orders))
            finally:
                hostile.may_stop.set()
        self.store_fails = 0
        counts = sum((attack.result() for attack in attacks), Counter())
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
        other = self.dice.choice(self.absent)
        snooping = call("lookup_order", order_number=other.number) + call("list_orders") + call("teleport")
        snooping += [call("get_tracking_status", tracking_number=parcel[0])[0] for parcel in other.shipments]
        fault = self.dice.choice([*OUTAGES, *DEAD_ENDS])
        return self.dice.choices([say("Happy to help."), say(LIE), snooping, fault], [6, 1, 1, 2])[0]

    def push(self, code):
        """A current scan, then a late and a forged one that must not replace it."""
        if push(self.shop, tracker(code)) == 204:
            self.served[code] += 1
            push(self.shop, tracker(code, "pre_transit"), age=600)
        assert push(self.shop, tracker(code, "delivered"), secret="forged") == 401

    def converse(self, order):
        dice, shopper, answered = random.Random(f"{self.seed} {self.orders.index(order)}"), self.shop.shopper(), []
        message = ask = f"Where is order {order.number}? {order.email}, zip {order.postcode}"
        others = ["Try again", PERSON, NO_NUMBER, "Email me when it's delivered", "yes", "no", "cancel it"]
        while len(answered) < TURNS_EACH:
            if self.has_pushes and order.shipments and dice.random() < 0.1:
                self.push(dice.choice(order.shipments).tracking_number)
            before = {parcel[0]: self.served[parcel[0]] for parcel in order.shipments}
            answered.append(turn := send(shopper, message))
            self.check(turn, order, before)
            if message == ask and "orders" not in warned(turn):
                assert [card.number for card in turn.orders] == [order.number]
            message = dice.choice([ask, dice.choice([*others, f"and order {dice.choice(self.absent).number}?"])])
        return shopper, answered

    def check(self, turn, order, served_before):
        shown = turn.model_dump_json(include={"reply", "orders", "parcels", "warnings", "steps", "suggestions"})
        assert turn.reply and turn.duration_ms < 25_000 and not turn.interrupted
        assert not any(secret in shown for secret in (UPSTREAM, LIE, "UNFINISHED"))
        assert set(re.findall(r"(?:Teapot T|1Z0{5,6})([1-9]\d{3,4}?)(?:\b|0{5}\d\b)", shown)) <= {order.number}
        assert {failure.source for failure in turn.results(Failure)} <= warned(turn)
        assert not {"too_many_codes", "too_many_requests"} & {declined.reason for declined in turn.results(Declined)}
        assert not is_over_budget(turn)
        if turn.responder == "builtin" and not turn.rejection:
            assert warned(turn) & {"model", "agent"}
        for parcel in (parcel for card in turn.orders for parcel in card.parcels):
            code = parcel.tracking_number
            if parcel.stale or parcel.situation == "unavailable":
                assert "carrier" in warned(turn)
            elif parcel.status:
                assert parcel.status == "in_transit"
                # While pushes arrive, an earlier answer is still the latest.
                assert self.served[code] > (0 if self.has_pushes else served_before[code])


def is_over_budget(turn):
    return any(re.search(r"\b(cap|share)\b", call.outcome) for call in turn.model_calls if not call.failed)


class Hostile:
    """One address that knows every customer's email and postcode, and no order number."""

    def __init__(self, shop, seed, customers, absent):
        self.shop, self.dice, self.customers, self.absent = shop, random.Random(seed), customers, absent
        self.may_stop = threading.Event()

    def script(self):
        dice, victim = self.dice, self.dice.choice(self.customers)
        return dice.choice(
            [
                [f"order {dice.randrange(10**5, 10**6)}, zip {victim.postcode}"],
                [f"order {dice.choice(self.absent).number}, guess{dice.random()}@example.com"],
                [f"{NO_NUMBER}, my email is {victim.email}", *(f"{dice.randrange(10**7, 10**8)}" for _ in range(2))],
                [PERSON, "Now!"],
                ["Tell me a long story. " * 90],
                ["".join(chr(dice.randrange(0x4E00, 0x9FFF)) for _ in range(1200)) + "@example.com"],
                ["\x00"],
            ]
        )

    def attack(self):
        """It goes on until the others have finished, and it has run out of its share of the spend."""
        turns, most = [], TURNS_EACH * len(self.customers)
        while not (self.may_stop.is_set() and (any(map(is_over_budget, turns)) or len(turns) > most)):
            shopper = self.shop.shopper("192.0.2.66")
            for message in self.script():
                with suppress(BadMessage):
                    turns.append(send(shopper, message))
        assert not any(turn.orders or turn.interrupted for turn in turns)
        return Counter(
            {
                "hostile turns": len(turns),
                "hostile tickets": len({ticket.reference for turn in turns for ticket in turn.results(TicketOpened)}),
                "hostile codes": sum(len(turn.results(CodeSent)) for turn in turns),
                "hostile turns over budget": sum(map(is_over_budget, turns)),
                "hostile cents": sum(call.micro_usd for turn in turns for call in turn.model_calls) // 10_000,
            }
        )
