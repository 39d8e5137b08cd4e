"""Requests: nothing goes to staff without a yes, and what does go is whole."""

import pytest

from support_tools.demo import outages
from support_tools.domain import words
from support_tools.domain.records import Line
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import TicketOpened, Withdrawn
from support_tools.store import turns
from tests.fakes.carrier import tracker
from tests.fakes.claude import call, say
from tests.shop import warned


def opened(shop, parcels=1, carrier="delivered", **fields):
    shop.carrier.always(tracker("", carrier))
    order, shopper = shop.order(parcels, **fields), shop.shopper()
    shopper.ask(order)
    return order, shopper


def kinds(shop):
    return [ticket.kind for ticket in shop.tickets()]


@pytest.mark.parametrize(
    ("message", "parcels", "kind"),
    [
        ("I can't find it", 1, "missing"),
        ("plz cancle my teapot", 0, "cancel"),
        ("I'd like to send the teapot back", 1, "return"),
        ("the teapot arrived cracked", 1, "damaged"),
        ("you sent me the wrong teapot", 1, "wrong_item"),
        ("I was charged twice for the teapot", 1, "refund"),
        ("can I make that two teapots instead of one", 0, "change"),
        ("please send me an invoice", 1, "question"),
        ("this is the worst shop I have ever used", 1, "person"),
        # A proposal fits its order.
        ("I want to return the teapot", 0, "cancel"),
        ("cancel the teapot", 1, "return"),
    ],
)
def test_each_kind_is_proposed_and_then_filed_in_the_shoppers_words(shop, message, parcels, kind):
    order, shopper = opened(shop, parcels, lines=[Line("Teapot", 1)])
    proposal = shopper.say(message).proposal
    assert (proposal.about, proposal.order, shop.tickets()) == (kind, order.number, [])
    turn = shopper.say("yes please")
    (ticket,) = shop.tickets()
    assert (ticket.kind, ticket.order_key, ticket.verified_by, ticket.note) == (kind, order.number, "email", message)
    assert ticket.item == ("Teapot" if "teapot" in message else None)
    assert ticket.reference in turn.reply and (turn.proposal, turn.outcome) == (None, "handed_over")


def test_a_refund_of_a_cancelled_order_is_no_return(shop):
    _, shopper = opened(shop, 0, status="cancelled")
    assert shopper.say("when do I get my refund?").proposal.about == "refund"


def test_a_parcel_on_its_way_is_not_claimed_unless_the_shopper_insists(shop):
    order, shopper = shop.order(), shop.shopper()
    assert shopper.say(f"I think order {order.number} is lost, {order.email}").proposal is None
    assert shopper.say("please open a claim anyway").proposal.about == "missing"


@pytest.mark.parametrize(
    "aside",
    ["I already checked with the neighbours", "what are your opening hours?", "qwrtz", "thanks", "are you a bot?"],
)
def test_a_proposal_survives_an_aside(shop, aside):
    _, shopper = opened(shop)
    shopper.talk("it says delivered but it isn't here", aside, "yes")
    assert kinds(shop) == ["missing"]
    assert ("neighbours" in shop.tickets()[0].note) == ("neighbours" in aside)


@pytest.mark.parametrize(
    "answer",
    [
        "maybe cancel", "why cancel", "yes but is there a fee?", "will I be charged if I cancel?", "yes?", "no",
        "let me think about cancelling", "don't cancel it", "ok so when would it arrive", "only if it's free",
        "do you have it in green", "please tell me the total",
        "go back", "\ue000", "Yes, I saw that.\nBut don't do it yet.\n" + "Kim\n" * 8,
    ],
)  # fmt: skip
def test_only_a_plain_yes_is_consent(shop, answer):
    _, shopper = opened(shop, 0)
    shopper.talk("I would like to cancel it", answer)
    assert not shop.tickets()


@pytest.mark.parametrize(
    "answer", ["Yes, please", "yep go ahead", "yes cancel it", "just cancel it", "oui merci", "ja, bitte", "sí, claro"]
)
def test_ways_to_say_yes(shop, answer):
    _, shopper = opened(shop, 0)
    shopper.talk("I would like to cancel it", answer, "yes")
    assert kinds(shop) == ["cancel"] and not shopper.say("yes").has_deed


def test_a_no_or_another_request_ends_a_proposal(shop):
    _, shopper = opened(shop, 0)
    shopper.talk("cancel it", "no", "yes")
    assert not shop.tickets()
    shopper.talk("cancel it", "actually can you change it to the larger size", "yes")
    assert kinds(shop) == ["change"]


def test_a_yes_to_staff_is_no_yes_to_us(shop):
    _, shopper = opened(shop, 0)
    shopper.say("cancel it")
    shop.write(turns.add_staff_reply, 1, "Would you like a voucher for the wait?")
    assert not shopper.say("yes please").has_deed


@pytest.mark.parametrize(
    "messages",
    [
        ["cancel my orders {a} {b}, {email}", "Order {a}"],
        ["cancel order {b}, {email}", "sorry I meant {a}"],
        ["Where is order {b}? Please cancel order {a}. {email}"],
    ],
)
def test_a_request_is_for_one_order_and_names_it(shop, messages):
    a, shopper = shop.order(0), shop.shopper()
    b = shop.order(0, email=a.email)
    offer = shopper.talk(*(message.format(a=a.number, b=b.number, email=a.email) for message in messages))
    assert offer.reply.endswith(words.OFFERS["cancel"](order=a.number))
    shopper.say("yes")
    assert [ticket.order_key for ticket in shop.tickets()] == [a.number]


def test_a_request_has_a_state_and_can_be_withdrawn(either_shop):
    shop = either_shop
    _, shopper = opened(shop, 0)
    reference = shopper.talk("cancel it", "yes").results(TicketOpened)[0].reference
    for asker, question in ((shopper, "did you cancel it?"), (shop.shopper(), f"any news on {reference.lower()}?")):
        turn = asker.say(question)
        assert reference in turn.reply and "?" not in turn.reply and not turn.has_deed
    assert words.NOT_YOURS_TO_CHANGE() in shop.shopper().say(f"please withdraw my request {reference}").reply
    assert "hasn't shipped" in shopper.say("where is my teapot").reply
    assert shopper.say("actually don't cancel it").has(Withdrawn)
    assert [ticket.withdrawn for ticket in shop.tickets()] == [True]


def test_dont_cancel_withdraws_no_other_request(shop):
    _, shopper = opened(shop)
    shopper.talk("it never arrived", "yes", "please don't cancel my order")
    assert [ticket.withdrawn for ticket in shop.tickets()] == [False]


def test_never_mind_withdraws_nothing_from_another_chat(shop):
    order, shopper = opened(shop, 0)
    shopper.talk("cancel it", "yes")
    returning = shop.shopper()
    returning.ask(order)
    turn = returning.say("never mind")
    assert not shop.tickets()[0].withdrawn
    assert returning.say(turn.suggestions[0]).has(Withdrawn)


@pytest.mark.parametrize(("answer", "then"), [("No! I am not returning it", None), ("no. I want a refund", "refund")])
def test_a_no_ends_a_proposal_whatever_follows_it(shop, answer, then):
    _, shopper = opened(shop)
    proposal = shopper.talk("I want to return it", answer).proposal
    assert (proposal and proposal.about) == then


@pytest.mark.parametrize(
    "messages",
    [
        ["I need to change the address", "please don't cancel it"],
        ["Don't cancel it. I need to change the address instead"],
    ],
)
def test_a_named_withdrawal_counts_whatever_else_is_under_way(shop, messages):
    _, shopper = opened(shop, 0)
    shopper.talk("cancel it", "yes", *messages)
    assert [ticket.withdrawn for ticket in shop.tickets()] == [True]


def test_a_withdrawal_that_failed_is_not_told_as_done(shop, monkeypatch):
    def down(*arguments):
        raise StoreDown("Gone.")

    _, shopper = opened(shop, 0)
    assert shopper.talk("cancel it", "yes", "actually can you change it to the larger size").proposal
    monkeypatch.setattr("support_tools.store.handover.withdraw", down)
    turn = shopper.say("please don't cancel it")
    assert warned(turn) == {"orders"} and words.NOTHING_CANCELLED() not in turn.reply


def test_what_is_said_of_another_order_is_not_about_the_first(shop):
    a, shopper = opened(shop, 0, lines=[Line("Teapot", 1)])
    b = shop.order(0, email=a.email, lines=[Line("Lantern", 1)])
    shopper.talk(f"cancel order {a.number}", f"where is order {b.number}?")
    assert shopper.say("cancel the lantern").proposal.order == b.number and not shop.tickets()
    shopper.talk("yes", f"where is order {a.number}?", "never mind")
    assert [(ticket.order_key, ticket.withdrawn) for ticket in shop.tickets()] == [(b.number, False)]


@pytest.mark.parametrize(
    ("parcels", "messages", "item", "kept"),
    [
        (1, ["the teapot arrived cracked", "you also sent me the wrong mug"], "Mug", "cracked"),
        (1, ["I want to return the teapot", "sorry I meant the mug"], "Mug", "return"),
        (0, ["when will the mug ship?", "cancel my whole order"], None, "cancel"),
    ],
)
def test_the_ticket_has_the_right_item_and_all_that_was_reported(shop, parcels, messages, item, kept):
    _, shopper = opened(shop, parcels, lines=[Line("Teapot", 1), Line("Mug", 1)])
    shopper.talk(*messages, "yes")
    assert [(ticket.item, kept in ticket.note) for ticket in shop.tickets()] == [(item, True)]


def test_what_claude_leaves_undone_is_finished(claude_shop, impatient):
    order, shopper = claude_shop.order(0), claude_shop.shopper()
    shopper.say(shopper.say(f"cancel order {order.number}, {order.email}").suggestions[0])
    claude_shop.claude.script = [call("open_ticket", kind="question")]
    claude_shop.claude.always("401")
    turn = shopper.say("Don't cancel it. What is your return policy?")
    assert turn.has(Withdrawn) and "Returns" in turn.reply


def test_try_again_is_no_yes(open_shop):
    shop = open_shop(mail=False, carrier=False, demo=True)
    shopper = shop.shopper()
    shop.write(outages.switch, {"orders": "errors"})
    assert warned(shopper.talk("cancel order 4525, cleo@example.com", "Try again")) == {"orders"}
    shop.write(outages.switch, outages.ALL_HEALTHY)
    turn = shopper.say("Try again")
    assert turn.orders and turn.proposal.about == "cancel" and not shop.tickets()


def test_a_yes_may_name_the_order(shop):
    order, shopper = shop.order(), shop.shopper()
    shopper.talk("can I get an invoice", f"yes, it's order {order.number} {order.email}")
    assert [(ticket.kind, ticket.order_key) for ticket in shop.tickets()] == [("question", order.number)]


def test_a_person_can_be_asked_for_at_any_point_and_reached_later(shop):
    shopper = shop.shopper()
    assert words.LEAVE_EMAIL() in shopper.talk("cancel my order", "I want a real person").reply
    shopper.say("jo@example.com")
    assert [(each.kind, each.email, each.verified_by) for each in shop.tickets()] == [
        ("person", "jo@example.com", None)
    ]


def test_someone_who_cannot_verify_still_reaches_staff(shop):
    shopper = shop.shopper()
    shopper.talk("the vase arrived broken", "it was a gift so I don't have the email", "yes")
    assert [(ticket.kind, ticket.verified_by) for ticket in shop.tickets()] == [("damaged", None)]


@pytest.mark.parametrize("parcels", [15, 40])
def test_many_parcels_leave_room_for_a_request(shop, parcels):
    _, shopper = opened(shop, parcels)
    turn = shopper.talk("I want to return it", "yes")
    assert kinds(shop) == ["return"] and not turn.warnings


@pytest.mark.parametrize(
    ("messages", "address"),
    [
        (["1400 Elm Street, Tulsa OK 74104, thanks"], "1400 Elm Street, Tulsa OK 74104"),
        (["1400 Elm Street", "Tulsa OK 74104"], "1400 Elm Street, Tulsa OK 74104"),
        (["9 Oak Lane, Leeds LS1 4AB", "yes please, apartment 5"], "9 Oak Lane, Leeds LS1 4AB, apartment 5"),
        (["9 Oak Lane, Leeds", "no, it's 901 Pine Rd, Austin TX 78701"], "901 Pine Rd, Austin TX 78701"),
        (["Rose Cottage, Little Snoring, Norfolk"], "Rose Cottage, Little Snoring, Norfolk"),
        (["Via Roma 5, Milano"], "Via Roma 5, Milano"),
        (["12 Oak Street. Tulsa OK 74103"], "12 Oak Street. Tulsa OK 74103"),
        (["to 12 Oak St, Tulsa instead of 9 Elm St"], "12 Oak St, Tulsa"),
        (["12 Oak St, Tulsa OK 74103", "sorry, 14 Oak St"], "14 Oak St, Tulsa OK 74103"),
        (["Lindenstraße 12, 10115 Berlin"], "Lindenstraße 12, 10115 Berlin"),
    ],
)
def test_an_address_is_read_back_whole(open_shop, messages, address):
    shop = open_shop(mail=False)
    order, shopper = shop.order(0), shop.shopper()
    asked = shopper.say(f"I need to change the address on order {order.number}, {order.email}")
    assert asked.reply == words.ASK["address"]()
    assert f"“{address}”" in shopper.talk(*messages).reply
    assert not shop.tickets()
    shopper.say("yes")
    (ticket,) = shop.tickets()
    assert ticket.note.startswith(f"New address: {address}\n") and ticket.verified_by is None


def test_an_address_change_is_verified_by_the_emailed_code(shop):
    order, shopper = shop.order(0), shop.shopper()
    assert "code" in shopper.say(f"change the address on order {order.number}, {order.email}").reply
    code = shop.code_for(order.email)
    assert words.DECLINED["wrong_code"]() in shopper.say(code[:5]).reply
    assert shopper.say(code).reply.endswith(words.ASK["address"]())
    shopper.talk("1400 Elm Street, Tulsa OK 74104", "yes")
    assert [(ticket.kind, ticket.verified_by) for ticket in shop.tickets()] == [("address", "code")]


def test_an_address_change_goes_on_when_mail_is_down(shop):
    shop.mail.stop()
    order, shopper = shop.order(0), shop.shopper()
    turn = shopper.say(f"change the address on order {order.number}, {order.email}")
    assert turn.reply.endswith(words.ASK["address"]()) and warned(turn) == {"mail"}
    assert words.UNVERIFIED() in shopper.talk("9 Oak Lane, Leeds LS1 4AB", "yes").reply


def test_no_reading_of_the_message_vetoes_claude(claude_shop):
    order, shopper = claude_shop.order(), claude_shop.shopper()
    claude_shop.claude.script = [
        call("open_ticket", kind="missing", order_number=order.number),
        say("It's with our team."),
    ]
    turn = shopper.say(f"Order {order.number} is three weeks late. Please open a claim. {order.email}")
    assert (kinds(claude_shop), turn.warnings, turn.responder) == (["missing"], [], "claude")


@pytest.mark.parametrize(
    ("message", "filed"),
    [("talk to a human", ["person"]), ("Is anyone there on Saturdays?", []), ("cancel my order", [])],
)
def test_with_claude_code_opens_a_ticket_only_for_a_person(claude_shop, message, filed):
    claude_shop.shopper().talk(message, "yes")
    assert kinds(claude_shop) == filed


def test_a_yes_to_claude_that_it_cannot_answer_gets_buttons(claude_shop, impatient):
    order, shopper = claude_shop.order(0), claude_shop.shopper()
    claude_shop.claude.script = [say("Would you like to hear our returns policy first?")]
    assert shopper.say(f"cancel order {order.number}, {order.email}").proposal is None
    claude_shop.claude.always("401")
    turn = shopper.say("yes")
    assert not claude_shop.tickets() and turn.proposal.about == "cancel"
    shopper.say(turn.suggestions[0])
    assert kinds(claude_shop) == ["cancel"]


def test_a_tap_under_claudes_reply_sends_the_request(claude_shop):
    order, shopper = claude_shop.order(0), claude_shop.shopper()
    shopper.say(shopper.say(f"cancel order {order.number}, {order.email}").suggestions[0])
    assert kinds(claude_shop) == ["cancel"]
