"""The built-in responder, holding conversations alone."""

import re
from datetime import timedelta

import pytest

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.records import Feed
from support_tools.domain.results import TicketOpened
from support_tools.store import orders, tickets
from tests.fakes.carrier import tracker
from tests.product import until
from tests.shop import SUPPORT, parcels, warned


def code_in(shop, email):
    return re.search(r"\d{6}", until(lambda: shop.mail.to(email))[-1].get_content())[0]


def only_ticket(shop):
    (ticket,) = shop.read(tickets.page, "waiting", 0, 10)
    return ticket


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
    assert (last.topic, parcels(last)) == ("order_status", [("in_transit", False)])


def test_follow_ups_two_orders_and_a_change_of_subject(shop):
    first, shopper = shop.order(2), shop.shopper()
    second = shop.order(0, email=first.email)
    both = shopper.say(f"where are orders {first.number} and {second.number}? {first.email}")
    assert {order.number for order in both.orders} == {first.number, second.number}
    assert "Parcel 2" in shopper.say("and the other parcel?").reply
    assert "“Returns” policy" in shopper.say(words.TAP_POLICY).reply
    assert [order.number for order in shopper.say(f"ok and {second.number}?").orders] == [second.number]


def test_try_again_after_an_outage(shop):
    shopper = shop.shopper()
    shop.carrier.always("422")
    assert warned(shopper.ask(shop.order())) == {"carrier"}
    shop.carrier.always("delivered")
    turn = shopper.say("try again")
    assert (turn.warnings, parcels(turn)) == ([], [("delivered", False)])


@pytest.mark.parametrize(
    "message", ["purple monkey dishwasher", "where is my order", "x@example.com", "order 101, x@example.com"]
)
def test_it_never_loops(shop, message):
    shopper = shop.shopper()
    first, second = shopper.say(message), shopper.say(message)
    assert first.reply != second.reply and second.reply.endswith(words.OFFERS["person"])
    assert shopper.say("yes").results(TicketOpened)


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


@pytest.mark.parametrize(("hours", "problem", "old"), [(1, None, False), (72, None, True), (0.5, "Failing.", True)])
def test_old_records_are_admitted(shop, hours, problem, old):
    shop.write(orders.save_feed, Feed("file", now() - timedelta(hours=hours), problem))
    for turn in (shop.shopper().ask(shop.order(0)), shop.shopper().say("order 101, x@example.com")):
        assert ("last updated" in turn.reply) == old


def test_until_orders_have_loaded_once_no_match_is_a_failure(shop):
    shop.write(orders.save_feed, Feed("shopify", problem="Shopify can't be reached."))
    assert warned(shop.shopper().say("order 101, x@example.com")) == {"orders"}
    assert not shop.shopper().ask(shop.order()).warnings


def test_delivered_but_missing_gets_the_time_and_place_and_a_claim(either_shop):
    shop = either_shop
    shop.carrier.always(tracker("", "delivered", message="Left at side door"))
    order, shopper = shop.order(), shop.shopper()
    reply = shopper.say(f"order {order.number} says delivered but I don't have it. {order.email}").reply
    assert all(part in reply for part in ("Left at side door", "Tulsa, OK", "8:30 AM", "neighbours", "claim"))
    assert not shop.read(tickets.counts)
    reply = shopper.say("yes please").reply
    ticket = only_ticket(shop)
    assert ticket.reference in reply
    assert (ticket.kind, ticket.order_key, ticket.verified_by, ticket.email) == (
        "missing",
        order.number,
        "email",
        order.email,
    )
    assert ticket.reference in until(lambda: shop.mail.to(SUPPORT))[0]["Subject"]


def test_no_means_no_and_a_repeat_makes_no_second_ticket(either_shop):
    shop = either_shop
    order, shopper = shop.order(0), shop.shopper()
    request = f"plz cancle order {order.number} {order.email}"
    shopper.say(request), shopper.say("no"), shopper.say("yes")
    assert not shop.read(tickets.counts)
    for asker in (shopper, shopper, shop.shopper()):
        asker.say(request)
        reply = asker.say("yes").reply
        assert only_ticket(shop).reference in reply and "Nothing changes until they confirm" in reply


@pytest.mark.parametrize(
    ("answer", "opens"),
    [("will I be charged if I cancel?", False), ("let me think about cancelling", False), ("just cancel it", True)],
)
def test_insisting_is_consent_and_wondering_is_not(shop, answer, opens):
    shopper = shop.shopper()
    shopper.ask(shop.order(0)), shopper.say("I would like to cancel it")
    assert shopper.say(answer).has_deed == opens


@pytest.mark.parametrize(
    "messages",
    [["cancel order {a} but keep order {b}. {email}", "Order {a}"], ["cancel order {b}, {email}", "sorry I meant {a}"]],
)
def test_a_request_is_for_one_order_and_names_it(shop, messages):
    a, shopper = shop.order(0), shop.shopper()
    b = shop.order(0, email=a.email)
    *_, offer = (shopper.say(message.format(a=a.number, b=b.number, email=a.email)) for message in messages)
    assert offer.reply.endswith(f"cancellation request for order {a.number}?")
    shopper.say("yes")
    assert only_ticket(shop).order_key == a.number


def test_two_orders_with_an_email_each(shop):
    a, b = shop.order(), shop.order()
    assert len(shop.shopper().say(f"order {a.number} {a.email} and order {b.number} {b.email}").orders) == 2


@pytest.mark.parametrize(
    "later", ["actually don't cancel it, I want to keep it", "my phone is 555 010 0199", "any news on my ticket?"]
)
def test_what_is_said_after_a_ticket_reaches_staff(shop, later):
    order, shopper = shop.order(0), shop.shopper()
    shopper.say(f"cancel order {order.number}, {order.email}"), shopper.say("yes")
    assert only_reference(shopper.say(later)) and only_ticket(shop).note.endswith(later)


def test_a_wish_waits_while_the_order_number_is_found(shop):
    order, shopper = shop.order(0), shop.shopper()
    for message in ("cancel my order", words.TAP_NO_NUMBER, order.email):
        assert words.OFFERS["person"] not in shopper.say(message).reply
    assert shopper.say(code_in(shop, order.email)).reply.endswith(f"cancellation request for order {order.number}?")


def test_an_expired_code_is_no_order_number_and_waiting_for_one_is_no_dead_end(shop, monkeypatch):
    monkeypatch.setattr("support_tools.tools.codes.VALID_MINUTES", 0)
    order, shopper = shop.order(), shop.shopper()
    shopper.say(f"I lost my order number. {order.email}")
    assert shopper.say("123456").reply == words.DECLINED["wrong_code"]
    assert shopper.say("I didn't get the code").has_deed
    assert shopper.say(f"found it, {order.number}").orders


def test_it_says_what_it_is(shop):
    assert shop.shopper().say("are you a real person?").reply == words.SMALL_TALK["who"]


def test_a_person_can_be_asked_for_at_any_point_and_reached_later(shop):
    shopper = shop.shopper()
    shopper.say("cancel my order")
    assert only_reference(shopper.say("I want a real person")) == only_ticket(shop).reference
    assert "by email" in shopper.say("jo@example.com").reply
    assert (only_ticket(shop).email, only_ticket(shop).verified_by) == ("jo@example.com", None)


def only_reference(turn):
    (ticket,) = turn.results(TicketOpened)
    assert ticket.reference in turn.reply
    return ticket.reference


def test_asking_for_a_person_works_whatever_claude_makes_of_it(claude_shop):
    assert only_reference(claude_shop.shopper().say("talk to a human")) == only_ticket(claude_shop).reference


def test_an_address_change_needs_the_emailed_code(shop):
    order, shopper = shop.order(0), shop.shopper()
    assert "code" in shopper.say(f"change the address on order {order.number}, {order.email}").reply
    assert "isn't right" in shopper.say(f"{(int(code_in(shop, order.email)) + 1) % 10**6:06}").reply
    assert shopper.say(code_in(shop, order.email)).reply.endswith(words.ASK_ADDRESS)
    assert words.ASK_ADDRESS in shopper.say("wait let me check with my wife").reply
    assert "“1400 Elm Street, Tulsa OK 74104, thanks”" in shopper.say("1400 Elm Street, Tulsa OK 74104, thanks").reply
    shopper.say("yes")
    ticket = only_ticket(shop)
    assert (ticket.kind, ticket.verified_by, ticket.note) == (
        "address",
        "code",
        "New address: 1400 Elm Street, Tulsa OK 74104, thanks",
    )


@pytest.mark.parametrize("mail", ["not set up", "down"])
def test_an_address_change_without_mail_is_marked_unverified(open_shop, mail):
    shop = open_shop(mail=mail == "down")
    shop.mail.stop()
    order, shopper = shop.order(0), shop.shopper()
    turn = shopper.say(f"change the address on order {order.number}, {order.email}")
    assert turn.reply.endswith(words.ASK_ADDRESS) and warned(turn) == ({"mail"} if mail == "down" else set())
    shopper.say("9 Oak Lane, Leeds LS1 4AB")
    assert words.UNVERIFIED in shopper.say("yes").reply
    assert only_ticket(shop).verified_by is None


def test_a_lost_order_number_is_found_by_code(either_shop):
    shop = either_shop
    first, shopper = shop.order(), shop.shopper()
    second, strangers = shop.order(email=first.email), shop.order()
    shopper.say("I don't have my order number")
    sent = shopper.say(first.email)
    assert code_in(shop, first.email) not in sent.model_dump_json()
    listed = shopper.say(code_in(shop, first.email))
    assert listed.suggestions == [f"Order {order.number}" for order in (second, first)]
    assert shopper.say(listed.suggestions[1]).orders[0].number == first.number
    assert not shopper.say(f"and order {strangers.number}?").orders


@pytest.mark.parametrize("mail_works", [True, False])
def test_asking_for_a_code_tells_no_one_who_is_a_customer(shop, mail_works):
    customer = shop.order().email
    if not mail_works:
        shop.mail.stop()
    turns = [
        shop.shopper().say(f"I lost my order number, my email is {email}") for email in ("no@example.com", customer)
    ]
    assert (turns[0].reply, turns[0].warnings) == (turns[1].reply, turns[1].warnings)
    assert warned(turns[0]) == (set() if mail_works else {"mail"})
    if mail_works:
        assert code_in(shop, customer) and not shop.mail.to("no@example.com")


def test_sending_and_guessing_codes_are_limited(shop):
    email, shopper = shop.order().email, shop.shopper()
    shopper.say(f"I don't have my order number. {email}")
    right = code_in(shop, email)
    for n in range(1, 6):
        shopper.say(f"{(int(right) + n) % 10**6:06}")
    assert words.DECLINED["paused"] in shopper.say(right).reply
    replies = [shop.shopper().say(f"I don't have my order number. {email}").reply for _ in range(3)]
    assert [words.DECLINED["too_many_codes"] in reply for reply in replies] == [False, False, True]


@pytest.mark.parametrize(
    ("question", "quoted"),
    [
        ("how long does delivery take?", "Shipping"),
        ("what are your opening hours", "When we're open"),
        ("what is your refund policy", "Returns"),
        ("what is your warranty policy?", None),
    ],
)
def test_policies_are_quoted_with_their_source_or_not_at_all(shop, question, quoted):
    shop.set(policies="# Shipping\nAbout 4 days.\n## Returns\nWithin 14 days.\n## When we're open\nWeekdays, 8 to 4.")
    reply = shop.shopper().say(question).reply
    assert re.findall("From our “(.*)” policy", reply) == [quoted] * bool(quoted)
    assert (words.NO_POLICY in reply) == (quoted is None)


def test_a_shop_without_mail_never_offers_it(open_shop):
    shop = open_shop(mail=False, claude=True)
    shop.carrier.always("422")
    shopper = shop.shopper()
    turn = shopper.ask(shop.order())
    assert "email" not in (turn.reply + "".join(turn.suggestions)).lower()
    assert not {"watch_order", "send_code"} & {tool["name"] for tool in shop.claude.requests[0]["tools"]}
    assert words.NO_MAIL in shopper.say(words.TAP_WATCH_TRACKING).reply
