"""The built-in responder, answering questions alone."""

from datetime import timedelta

import pytest

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.records import Feed, Line, Shipment
from support_tools.domain.results import Policy, TicketOpened
from support_tools.paths import DATA
from support_tools.store import orders
from tests.fakes.carrier import day, tracker
from tests.shop import parcels, warned

POLICIES = (DATA / "demo_policies.md").read_text() + "\n## Engraving\nWe engrave up to 20 letters for $9.\n"


@pytest.fixture
def camping(shop):
    """An order of three parcels, opened."""
    things = {"1ZA0001": "Family tent", "1ZA0002": "Gas stove", "1ZA0003": "Storm lantern"}
    lines, shipments = (
        [Line(name, 1, code) for code, name in things.items()],
        [Shipment(code, "UPS") for code in things],
    )
    shopper = shop.shopper()
    shopper.ask(shop.order(lines=lines, shipments=shipments))
    return shopper


@pytest.mark.parametrize(
    "messages",
    [
        ["wheres my order", "{number} {email}"],
        ["parcel not come yet", "#{number}", "{email}"],
        ["{email}", "order no. {number}"],
        ["where is order {number}, typo@example.com", "sorry, it's {email}"],
        ["where is order 101, {email}", "{number}"],
        ["hi", "where is {number}", "do you sell gift cards", "{email}"],
    ],
)
def test_it_asks_for_what_is_missing_and_remembers_the_rest(shop, messages):
    order, shopper = shop.order(), shop.shopper()
    *before, last = (shopper.say(m.format(number=order.number, email=order.email)) for m in messages)
    assert not any(turn.orders or turn.warnings for turn in before)
    assert parcels(last) == [("in_transit", False)] and words.day(day(2)) in last.reply


@pytest.mark.parametrize("typo", ["ben@example,com", "ben@example", "ben @ example.com"])
def test_a_mistyped_email_is_pointed_out(shop, typo):
    assert shop.shopper().talk("where is order 5001", typo).reply == words.CHECK_EMAIL()


@pytest.mark.parametrize(
    ("question", "item"),
    [("where is the lantern?", "lantern"), ("when will the stove arrive?", "stove"), ("and the second one?", "stove")],
)
def test_a_question_about_one_item_gets_that_parcel_alone(camping, question, item):
    turn = camping.say(question)
    assert [thing for thing in ("tent", "stove", "lantern") if thing in turn.reply] == [item]
    assert turn.orders and not turn.cards_after(turn.orders)


def test_follow_ups_stay_with_the_item(camping):
    assert "1ZA0002" in (reply := camping.talk("where's my stove", "what's the tracking number?").reply)
    assert "1ZA0001" not in reply
    assert all(thing in camping.say("what's in which box?").reply for thing in ("tent", "stove", "lantern"))


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("which day?", words.day(day(2))),
        ("where is it right now?", "Tulsa"),
        ("which carrier has it", "UPS"),
        ("what time will they come?", "can't see a time of day"),
        ("is there a person signature required?", "can't see whether it needs a signature"),
        ("how much did I pay for this order in total?", "$42.50"),
    ],
)
def test_a_narrow_question_gets_a_short_answer(shop, question, told):
    shopper = shop.shopper()
    shopper.ask(shop.order())
    turn = shopper.say(question)
    assert told in turn.reply and len(turn.reply) < 200 and not turn.has_deed


def test_two_questions_get_two_answers(shop):
    shop.set(policies=POLICIES)
    order = shop.order()
    reply = shop.shopper().say(f"When will order {order.number} come? Also do you ship to Peru? {order.email}").reply
    assert words.day(day(2)) in reply and "United States only" in reply


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("how long does delivery take?", ["3 to 6"]),
        ("Is anyone there on Saturdays?", ["Monday to Friday"]),
        ("how much is it to have a name engraved?", ["20 letters"]),
        ("returns and shipping policies?", ["30 days", "3 to 6"]),
        ("¿cuánto cuesta el envío?", ["$6"]),
    ],
)
def test_policies_are_quoted_with_their_source(shop, question, quoted):
    shop.set(policies=POLICIES)
    turn = shop.shopper().say(question)
    passages = [passage for policy in turn.results(Policy) for passage in policy.passages]
    assert len(passages) == len(quoted) and not turn.has_deed and turn.outcome == "answered"
    assert all(text in turn.reply for text in (*quoted, *(passage.title for passage in passages)))


@pytest.mark.parametrize(
    "message", ["do you have this in green?", "what is your warranty?", "purple monkey dishwasher"]
)
def test_what_it_cannot_answer_it_offers_to_pass_on(shop, message):
    shop.set(policies=POLICIES)
    shopper = shop.shopper()
    assert shopper.say(message).outcome == "unanswered" and not shop.tickets()
    shopper.say("yes")
    assert [(ticket.kind, ticket.note) for ticket in shop.tickets()] == [("question", message)]


@pytest.mark.parametrize("message", ["where is my order", "order 101, x@example.com", "cancel my order"])
def test_asking_in_vain_ends_in_the_offer_of_staff(shop, message):
    shopper = shop.shopper()
    assert shopper.talk(message, message, message).proposal
    assert shopper.say("yes").has(TicketOpened)


def test_two_orders_with_an_email_each(shop):
    a, b = shop.order(), shop.order()
    assert len(shop.shopper().say(f"order {a.number} {a.email} and order {b.number} {b.email}").orders) == 2


@pytest.mark.parametrize("again", ["try again", "Try again", "can you check again?"])
def test_try_again_after_an_outage(shop, impatient, again):
    shopper = shop.shopper()
    shop.carrier.always("500")
    assert warned(shopper.ask(shop.order())) == {"carrier"}
    shop.carrier.always("delivered")
    turn = shopper.say(again)
    assert (turn.warnings, parcels(turn)) == ([], [("delivered", False)])


def test_a_number_that_the_carrier_refuses_is_no_reason_to_try_again(shop):
    shop.carrier.always("422")
    turn = shop.shopper().ask(shop.order())
    assert warned(turn) == {"carrier"} and turn.proposal.about == "question"
    assert not any("again" in text or "back" in text for text in (turn.reply, turn.warnings[0].text, *turn.suggestions))


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ({"parcels": 0}, "hasn't shipped yet"),
        ({"parcels": 0, "status": "shipped"}, "no tracking number"),
        ({"status": "partly_shipped"}, "still to ship"),
        ({"parcels": 0, "status": "cancelled"}, "was cancelled"),
    ],
)
def test_orders_without_the_whole_story_in_parcels(shop, order, told):
    assert told in shop.shopper().ask(shop.order(**order)).reply


def test_a_delivery_is_told_with_its_place(shop):
    shop.carrier.always(tracker("", "delivered", message="Left at side door"))
    assert all(part in shop.shopper().ask(shop.order()).reply for part in ("Left at side door", "Tulsa, OK"))


@pytest.mark.parametrize(("hours", "problem", "old"), [(1, None, False), (72, None, True), (0.5, "Failing.", True)])
def test_old_records_are_admitted(shop, hours, problem, old):
    shop.write(orders.save_feed, Feed("file", now() - timedelta(hours=hours), problem))
    for turn in (shop.shopper().ask(shop.order(0)), shop.shopper().say("order 101, x@example.com")):
        assert ("last updated" in turn.reply) == old


def test_until_orders_have_loaded_once_no_match_is_a_failure(shop):
    shop.write(orders.save_feed, Feed("file", problem="The import was interrupted."))
    assert warned(shop.shopper().say("order 101, x@example.com")) == {"orders"}
    assert not shop.shopper().ask(shop.order()).warnings


def test_it_says_what_it_is(shop):
    assert shop.shopper().say("are you a bot?").reply == words.WHO()


def test_a_shop_without_mail_never_offers_it(open_shop, impatient):
    shop = open_shop(mail=False)
    shop.carrier.always("500")
    shopper = shop.shopper()
    turn = shopper.ask(shop.order())
    assert "email" not in (turn.reply + "".join(turn.suggestions)).lower()
    assert words.CANNOT_WATCH() in shopper.say("email me when tracking is back").reply
