"""Who sees what, and what is kept."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import update

from support_tools.domain.clock import now
from support_tools.domain.results import Declined
from support_tools.store import guesses, orders, tables, turns
from support_tools.store.guesses import network
from tests.product import until
from tests.test_codes import mailed_code


def is_paused(turn):
    return Declined(reason="paused") in turn.results(Declined)


def test_a_wrong_proof_and_an_unknown_number_get_the_same_answer(shop):
    order = shop.order()
    wrong = shop.shopper().say(f"order {order.number}, other@example.com")
    unknown = shop.shopper().say("order 999999, other@example.com")
    assert wrong.reply.replace(order.number, "999999") == unknown.reply and not wrong.orders + wrong.warnings


@pytest.mark.parametrize(
    ("stored", "typed", "opens"),
    [
        ({}, "74103", False),
        ({"email": None}, "74103", True),
        ({"email": None, "postcode": "74103-1234"}, "74103", True),
        ({"email": None, "postcode": "M1 1AE"}, "m11ae", True),
        ({"email": None, "postcode": "00000"}, "00000", False),
    ],
)
def test_a_postcode_serves_only_where_there_is_no_email(shop, stored, typed, opens):
    assert bool(shop.shopper().say(f"order {shop.order(**stored).number}, postcode {typed}").orders) == opens


def test_an_order_opens_for_one_conversation(shop):
    shop.shopper().ask(order := shop.order())
    assert not shop.shopper().say(f"where is order {order.number}").orders


@pytest.mark.parametrize("same", ["email", "number", "client"])
def test_wrong_proofs_lead_to_a_pause_that_outlasts_a_restart(either_shop, same):
    shop, order = either_shop, either_shop.order()
    client = "2001:db8::1" if same == "client" else None
    for n in range(20 if same == "client" else 5):
        number = order.number if same == "number" else 900 + n
        email = order.email if same == "email" else f"guess{n}@a.example"
        assert not is_paused(shop.shopper(client).say(f"order {number}, {email}"))
    shop.restart()
    turn = shop.shopper(client).ask(order)
    assert is_paused(turn) and not turn.orders + turn.warnings
    shop.write(lambda db: db.execute(update(tables.wrong_guesses).values(at=now() - timedelta(minutes=16))))
    assert shop.shopper(client).ask(order).orders


def test_guesses_at_a_postcode_pause_only_proofs_by_that_postcode(shop):
    with_email, without = shop.order(), shop.order(email=None)
    for n in range(5):
        shop.shopper().say(f"order {900 + n}, zip 74103")
    assert is_paused(shop.shopper().say(f"order {without.number}, zip 74103"))
    assert shop.shopper().say(f"order {with_email.number}, {with_email.email}, zip 74103").orders


def test_an_office_is_forgiven_its_typos_and_a_guesser_is_not(shop, monkeypatch):
    monkeypatch.setattr("support_tools.tools.orders.WRONG_PROOFS_PER_CLIENT", 3)
    for order in [shop.order() for _ in range(4)]:
        colleague = shop.shopper("office")
        colleague.say(f"order {order.number}, x{order.email}")
        assert colleague.ask(order).orders
    own = shop.order()
    for n in range(3):
        assert shop.shopper("guesser").ask(own).orders
        shop.shopper("guesser").say(f"order {900 + n}, victim{n}@example.com")
    assert is_paused(shop.shopper("guesser").say("order 999, victim@example.com"))


def test_a_customer_whom_a_stranger_has_paused_gets_in_by_code(shop):
    order, customer = shop.order(), shop.shopper()
    for n in range(5):
        shop.shopper("stranger").say(f"order {900 + n}, {order.email}")
    paused = customer.ask(order)
    assert is_paused(paused)
    customer.say(next(tap for tap in paused.suggestions if "code" in tap))
    assert customer.say(mailed_code(shop, order.email)).orders


def test_an_order_closes_to_a_chat_when_its_email_changes(shop):
    order, before = shop.order(), shop.shopper()
    before.ask(order)
    shop.write(orders.save, [moved := replace(order, email="new@example.com")])
    (owner := shop.shopper()).ask(moved), owner.say("Email me when it's delivered")
    assert not before.say("any news?").orders + before.say("stop the emails").orders
    assert shop.read(lambda db: db.execute(tables.watches.select()).all())


def test_repeating_one_guess_counts_once(shop):
    order, shopper = shop.order(), shop.shopper()
    for _ in range(7):
        shopper.say(f"order {order.number}, typo@example.com")
    assert shopper.ask(order).orders


def test_a_burst_of_guesses_gets_no_more_tries(database):
    def guess(n):
        with database.writing() as db:
            return guesses.admit(db, {"victim": 5}, wrong=str(n))

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(guess, range(40))) == 5


def test_one_ipv6_network_is_one_client():
    assert network("2001:db8::1") == network("2001:db8::ffff") != network("2001:db8:1::1")
    assert network("::ffff:192.0.2.1") == network("192.0.2.1") == "192.0.2.1"


def test_a_waiting_message_never_reaches_the_browsers_next_customer(shop):
    order, shop.carrier.latency = shop.order(), 0.3
    shop.wait(shop.desk.sign_in, "browser", order.email, now() + timedelta(hours=1))
    for message in (f"{order.number} {order.email}", "something private"):
        shop.wait(shop.desk.post, message, client="client", browser="browser")
    shop.wait(shop.desk.sign_in, "browser", "next@example.com", now() + timedelta(hours=1))
    assert not shop.wait(shop.desk.chat, "browser", 9).waiting
    until(lambda: shop.read(turns.latest, 1, 9)[-1].message == "something private")
    assert not shop.wait(shop.desk.chat, "browser", 9).turns
