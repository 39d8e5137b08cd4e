"""Finding an order however it is named, while guessing stays hard."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.domain import words
from support_tools.domain.numbers import best_fits, digits_of
from support_tools.domain.records import Line, OrderRecord
from support_tools.domain.results import Declined, NoMatch
from tests.fakes.carrier import day
from tests.shop import warned


def numbers(turn):
    return [order.number for order in turn.orders]


def is_paused(turn):
    return Declined(reason="paused") in turn.results(Declined)


@pytest.mark.parametrize(
    ("number", "message"),
    [
        ("EN7201US", "where is order 7201"),
        ("7202", "where is #SHOP-7202"),
        ("000073", "order 73"),
        ("SO-2026-0074", "any news on so 2026 0074?"),
        ("SO-2026-0075", "order 20260075"),
        ("WEB/7206.1", "it's web/7206.1"),
        ("114-2718241-1938744", "114-2718241-1938744"),
        ("QKBZNAVJW", "my order is QKBZNAVJW"),
        ("72109934", "it is 7210 9934"),
        ("7", "order #7"),
        ("7207", "I paid $450 on 12/28/2026 for 2 of them, order7207, call me on 303-555-0181"),
        ("7208", "我的订单7208在哪里"),
    ],
)
def test_any_number_that_imports_can_be_opened(shop, number, message):
    order = shop.order(0, number=number)
    turn = shop.shopper().say(f"{message} {order.email}")
    assert numbers(turn) == [number] and "couldn't find" not in turn.reply
    assert not shop.shopper().say(f"{message} {shop.order().email}").orders


@pytest.mark.parametrize("email", ["d'arcy@example.com", "tom&jo@example.com", "ola@bücher.example"])
def test_unusual_emails(shop, email):
    order = shop.order(email=email)
    assert shop.shopper().say(f"订单{order.number}邮箱是{email.replace(chr(39), '’')}谢谢").orders


def test_a_confirmation_or_tracking_number_serves_too(either_shop):
    order = either_shop.order(confirmation="XPAV284CT")
    for number in ("xpav284ct", order.shipments[0].tracking_number):
        assert numbers(either_shop.shopper().say(f"where is {number}? {order.email}")) == [order.number]
    assert not either_shop.shopper().say(f"order 284 {order.email}").orders


def test_if_two_orders_fit_it_asks(shop):
    email, shopper = shop.order(number="EU-7301").email, shop.shopper()
    shop.order(number="US-7301", email=email)
    asked = shopper.say(f"order 7301, {email}")
    assert not asked.orders and sorted(asked.suggestions) == ["Order EU-7301", "Order US-7301"]
    assert numbers(shopper.say("Order US-7301")) == ["US-7301"]


def test_a_tracking_number_alone_shows_the_parcel_and_nothing_of_the_order(shop):
    order, shopper = shop.order(), shop.shopper()
    for message in (f"where is {order.shipments[0].tracking_number}", "what's in it?", "which day?"):
        turn = shopper.say(message)
        assert [parcel.status for parcel in turn.parcels] == ["in_transit"] and not turn.orders
        assert "Teapot" not in turn.model_dump_json() and order.email not in turn.model_dump_json()
    assert not shopper.say("where is 1Z999AA10123456784").parcels


@pytest.mark.parametrize(
    "messages",
    [
        ["order 7401, zip 02134"],
        ["7401 02134"],
        ["where is order 7401", "02134"],
        ["where is order 7401", "5 Elm Street, Boston MA 02134"],
    ],
)
def test_a_postcode_is_no_order_number(shop, messages):
    shop.order(number="7401", email=None, postcode="02134")
    turn = shop.shopper().talk(*messages)
    assert numbers(turn) == ["7401"] and not turn.has(NoMatch)


def test_one_message_tries_only_a_few_numbers(shop):
    order = shop.order(number="7550")
    turn = shop.shopper().say(f"{order.email} orders " + ", ".join(map(str, range(7500, 7600))))
    assert len(turn.results(NoMatch)) == 3 and not turn.orders


def test_spelling_a_number_anew_buys_no_more_guesses(shop):
    order = shop.order(number="7601")
    for n, spelling in enumerate(("7601", "#07601", "A-7601", "76-01", "7601X")):
        assert shop.shopper().say(f"order {spelling}, guess{n}@example.com").has(NoMatch)
    assert is_paused(shop.shopper().ask(order))


def test_numbers_that_differ_only_in_letters_are_each_a_guess(shop):
    order = shop.order(number="XPAV284CT")
    for letter in "ABCDE":
        shop.shopper().say(f"order XPA{letter}284CT, {order.email}")
    assert is_paused(shop.shopper().ask(order))


def test_a_paused_customer_gets_in_by_code(shop):
    order, shopper = shop.order(), shop.shopper()
    for n in range(5):
        shop.shopper().say(f"order 770{n}, {order.email}")
    turn = shopper.ask(order)
    assert is_paused(turn)
    shopper.say(turn.suggestions[-1])
    assert numbers(shopper.say(shop.code_for(order.email))) == [order.number]


def test_a_paused_postcode_pauses_only_postcode_proofs(shop):
    order, walk_in = shop.order(), shop.order(email=None)
    for n in range(5):
        shop.shopper().say(f"order 780{n}, zip {order.postcode}")
    assert is_paused(shop.shopper().say(f"order {walk_in.number}, zip {order.postcode}"))
    assert shop.shopper().say(f"order {order.number}, {order.email}, zip {order.postcode}").orders
    for n in range(5):  # Emails that are guessed beside it still count.
        shop.shopper().say(f"order {order.number}, guess{n}@example.com, zip {order.postcode}")
    assert is_paused(shop.shopper().ask(order))


def test_an_office_is_forgiven_its_typos_and_a_guesser_is_not(shop, monkeypatch):
    monkeypatch.setattr("support_tools.tools.orders.WRONG_PROOFS_PER_CLIENT", 3)
    for _ in range(4):
        order = shop.order(0)
        assert shop.shopper("office").talk(f"order {order.number}, x{order.email}", order.email).orders
    for n in range(3):
        shop.shopper("guesser").say(f"order 790{n}, guess{n}@example.com")
    assert is_paused(shop.shopper("guesser").ask(shop.order()))


def test_access_follows_the_order(shop):
    order, shopper = shop.order(), shop.shopper()
    shopper.ask(order)
    shop.order(number=order.number, email="new@example.com")
    for message in ("any news?", "email me when it's delivered"):
        turn = shopper.say(message)
        assert not turn.orders and not turn.has_deed


@pytest.mark.parametrize(("choice", "item"), [("the first one", "Trail shoes"), ("the kettle", "Copper kettle")])
def test_a_lost_number_is_found_by_code_while_the_request_waits(either_shop, choice, item):
    shop, shopper = either_shop, either_shop.shopper()
    email = shop.order(0, lines=[Line("Copper kettle", 1)]).email
    shop.order(0, email=email, lines=[Line("Trail shoes", 1)])
    sent = shopper.talk("cancel my order", "I don't have my order number", email)
    code = shop.code_for(email)
    assert code not in sent.model_dump_json()
    assert words.DECLINED["wrong_code"]() in shopper.say(code[:5]).reply
    assert len(shopper.say(code).suggestions) == 2
    turn = shopper.say(choice)
    assert (turn.orders[0].items[0].name, turn.proposal.about) == (item, "cancel")
    assert not shopper.say(f"and order {shop.order().number}?").orders


def test_the_number_may_turn_up_while_a_code_is_awaited(shop):
    order = shop.order()
    assert shop.shopper().talk(f"I lost my order number, {order.email}", order.number).orders


@pytest.mark.parametrize("mail_works", [True, False])
def test_asking_for_a_code_tells_no_one_who_is_a_customer(shop, mail_works):
    customer = shop.order().email
    if not mail_works:
        shop.mail.stop()
    stranger, known = (
        shop.shopper().say(f"I lost my order number, my email is {email}") for email in ("no@example.com", customer)
    )
    assert (stranger.reply, stranger.warnings) == (known.reply, known.warnings)
    assert warned(known) == (set() if mail_works else {"mail"})
    if mail_works:
        assert shop.code_for(customer) and not shop.mail.to("no@example.com")


affixes = st.from_regex(r"[A-Z]{0,3}", fullmatch=True)
serials = st.integers(1000, 10**9).filter(lambda serial: not 2010 <= serial <= 2049)


@given(affixes, st.sampled_from(["", "-", "_", "/"]), st.integers(0, 3), serials, affixes, serials)
def test_a_number_counts_without_its_trimmings_and_no_other_does(prefix, separator, zeros, serial, suffix, other):
    order = OrderRecord(separator.join(filter(None, (prefix, "0" * zeros + str(serial), suffix))), "shipped", day(0))
    for typed in (order.number.lower(), str(serial), f"#{prefix}{serial}", f"{prefix} 0{serial} {suffix}"):
        assert best_fits(typed, [order]) == [order] and digits_of(typed) == str(serial)
    assert best_fits(f"{prefix}{other}", [order]) == [order] * (other == serial)
