"""What a shopper can do with a request, and what each chat may see of it."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.results import TICKET_KINDS, Declined
from support_tools.staff import inbox
from support_tools.store import orders, tables, tickets
from support_tools.tools.tickets import NEW_TICKETS, WRONG_REFERENCES
from tests.product import until
from tests.shop import SUPPORT
from tests.ticketing import Chat, case, having_read, reply, thread


def test_each_kind_carries_the_shoppers_words_and_the_item(shop):
    for kind in TICKET_KINDS:
        order = shop.order()
        ticket = case(shop, Chat(shop, order, code=True).request(kind, order, f"About {kind}", item="Teapot")).ticket
        assert (ticket.kind, ticket.note, ticket.item) == (kind, f"About {kind}", "Teapot")
        assert ticket.standing == (order.number, "code", order.email)


def test_a_repeat_adds_to_the_ticket_and_another_order_gets_its_own(shop):
    order, other = shop.order(), shop.order()
    chat = Chat(shop, order)
    reference = chat.request("damaged", order, "The lid", item="Teapot")
    assert chat.request("damaged", order, "The cup too", item="Cup") == reference != chat.request("damaged", other)
    assert thread(shop, reference)[:2] == [("request", "The lid"), ("request", "The cup too")]
    assert case(shop, reference).ticket.item == "Teapot, Cup"


def test_a_weaker_chat_joins_the_ticket_but_neither_lowers_it_nor_reads_the_replies(either_shop):
    shop, order = either_shop, either_shop.order()
    strong, weak = Chat(shop, order, code=True), Chat(shop, order)
    reference = strong.request("return", order, "Too small")
    assert weak.request("return", order, "Send it back") == reference
    strong.say("I live at 9 Elm Road now")
    reply(shop, reference, "We'll collect it at 9 Elm Road.")
    assert case(shop, reference).ticket.verified_by == "code"
    assert [text for _, text in thread(shop, reference)][:3] == [
        "Too small",
        "Send it back",
        "I live at 9 Elm Road now",
    ]
    assert strong.from_staff == ["We'll collect it at 9 Elm Road."]
    (notice,) = weak.from_staff
    assert reference in notice and "Elm" not in notice + weak.use("check_requests").model_dump_json()


def test_a_stranger_never_joins_the_customers_ticket(shop):
    order = shop.order()
    reference, stranger = Chat(shop, order).request("cancel", order), Chat(shop, shop.order(), code=True)
    reply(shop, reference, "Cancelled.")
    assert stranger.request("cancel", order) != reference
    (state,) = stranger.use("check_requests", reference=reference.lower()).requests
    assert (state.state, state.order_number, state.reply) == ("answered", None, "")
    assert stranger.use("withdraw_request", reference=reference) == Declined(reason="needs_proof")
    assert stranger.use("add_to_request", reference=reference, note="Hi") == Declined(reason="needs_proof")


def test_a_reference_alone_lets_nobody_into_an_unverified_ticket(shop):
    gift, stranger = Chat(shop), Chat(shop, shop.order(), code=True)
    for reference in (gift.request("damaged", shop.order()), gift.request("person")):
        gift.say("gift@example.com")
        before = case(shop, reference).ticket
        assert stranger.use("add_to_request", reference=reference, note="Hi") == Declined(reason="needs_proof")
        assert stranger.use("withdraw_request", reference=reference) == Declined(reason="needs_proof")
        assert case(shop, reference).ticket == before
        reply(shop, reference, "We'll collect it at 9 Elm Road.")
        (state,) = stranger.use("check_requests", reference=reference).requests
        assert (state.order_number, state.reply, stranger.from_staff) == (None, "", [])
        assert gift.use("withdraw_request", reference=reference).request.state == "withdrawn"


def test_a_receipt_is_not_enough_to_alter_an_address_change_that_a_code_verified(shop):
    order = shop.order(0)
    reference, weak = Chat(shop, order, code=True).request("address", order, "9 Elm Road"), Chat(shop, order)
    assert weak.use("add_to_request", reference=reference, note="No, 1 Thief St") == Declined(reason="needs_code")
    assert weak.use("withdraw_request", reference=reference) == Declined(reason="needs_code")
    assert thread(shop, reference) == [("request", "9 Elm Road")]
    assert Chat(shop, order, code=True).use("add_to_request", reference=reference, note="Flat 2").already_open


def test_a_customer_who_asks_about_another_persons_order_is_told_that_it_is_unverified(shop):
    customer = Chat(shop, shop.order(), code=True)
    assert customer.use("open_ticket", kind="cancel", order_number=shop.order().number).unverified


def test_an_item_is_added_although_its_name_is_part_of_another(shop):
    chat = Chat(shop, order := shop.order())
    (reference,) = {chat.request("damaged", order, item=item) for item in ("Tent pegs", "Tent", "Tent pegs")}
    assert case(shop, reference).ticket.item == "Tent pegs, Tent"


def test_an_order_that_changed_hands_does_not_open_its_earlier_tickets(shop):
    order = shop.order()
    reference = Chat(shop, order).request("return", order)
    reply(shop, reference, "For the first owner.")
    order.email = "second@example.com"
    shop.write(orders.save, [order])
    second = Chat(shop, order, code=True)
    assert not second.use("check_requests").requests and second.request("return", order) != reference


def test_a_customer_in_a_new_chat_learns_the_state_and_the_reply(shop):
    order = shop.order()
    first = Chat(shop, order)
    reference = first.request("refund", order)
    reply(shop, reference, "Refunded today.", close=True)
    (state,) = Chat(shop, order).use("check_requests").requests
    assert (state.reference, state.state, state.reply) == (reference, "closed", "Refunded today.")
    assert first.use("check_requests").requests[0].reply == "" and case(shop, reference).ticket.state == "closed"


def test_a_withdrawal_is_marked_reopens_the_ticket_and_can_be_undone(shop):
    order = shop.order(0)
    chat = Chat(shop, order)
    reference = chat.request("cancel", order)
    shop.write(inbox.close, having_read(shop, reference))
    assert chat.use("withdraw_request", "Don't cancel it", reference=reference).request.state == "withdrawn"
    ticket = case(shop, reference).ticket
    assert (ticket.withdrawn, ticket.state) == (True, "waiting")
    assert [kind for kind, text in thread(shop, reference) if text == "Don't cancel it"] == ["withdrawal"]
    assert chat.request("cancel", order) == reference and not case(shop, reference).ticket.withdrawn


def test_an_address_change_calls_for_a_code_and_is_unverified_without_one(open_shop, tmp_path):
    for mail in (True, False):
        shop = open_shop(tmp_path / str(mail), mail=mail)
        result = Chat(shop, order := shop.order(0)).use("open_ticket", kind="address", order_number=order.number)
        assert result == Declined(reason="needs_code") if mail else result.unverified


def test_someone_who_cannot_verify_reaches_staff_and_is_mailed_nothing_of_the_order(shop):
    chat = Chat(shop)
    reference = chat.request("damaged", shop.order(), "It was a gift")
    reply(shop, reference, "Where can we write?")
    chat.say("It's Gift@Example.com")
    reply(shop, reference, "It was bought in Tulsa.")
    reply(shop, reference, "A new one is coming.", in_full=True)
    until(lambda: len(shop.mail.to("gift@example.com")) == 2)
    bodies = " ".join(mail.get_content() for mail in shop.mail.to("gift@example.com"))
    assert words.REPLY_WAITING() in bodies and "A new one" in bodies and "Tulsa" not in bodies
    assert len(chat.from_staff) == 3


def test_a_later_proof_verifies_the_ticket_and_no_typed_address_replaces_the_orders(shop):
    order, chat = shop.order(), Chat(shop)
    reference = chat.request("person")
    chat.say("typo@example.com")
    chat.use("lookup_order", order_number=order.number, email=order.email)
    chat.say("My sister is jo@example.com")
    assert case(shop, reference).ticket.standing == (order.number, "email", order.email)


def test_the_shop_is_told_when_a_ticket_begins_to_wait_and_a_verified_shopper_gets_a_receipt(shop):
    order = shop.order()
    chat = Chat(shop, order)
    reference = chat.request("missing", order)
    chat.say("Hello?")
    assert reference in until(lambda: shop.mail.to(order.email))[0]["Subject"]
    reply(shop, reference, "Which door?")
    chat.say("The blue one"), chat.say("At the back")
    until(lambda: not shop.read(lambda db: db.execute(tables.mails.select()).all()))
    assert [reference in mail["Subject"] for mail in shop.mail.to(SUPPORT)] == [True, True]


@pytest.mark.parametrize(("outcome", "state"), [("open", "waiting"), ("answered", "closed")])
def test_the_first_message_after_closing_reopens_unless_the_assistant_had_the_answer(shop, outcome, state):
    chat = Chat(shop)
    reference = chat.request("person")
    shop.write(inbox.close, having_read(shop, reference))
    chat.say("One more thing", outcome), chat.say("And another")
    assert case(shop, reference).ticket.state == state


def test_an_unread_reply_keeps_the_chat_open_and_staff_see_when_it_was_shown(either_shop):
    shop, chat = either_shop, Chat(either_shop)
    reference = chat.request("person")
    reply(shop, reference, "Done.", close=True)
    shop.write(lambda db: db.execute(update(tables.conversations).values(active_at=now() - timedelta(hours=25))))
    assert case(shop, reference).unread
    for _ in range(2):
        assert shop.wait(shop.desk.chat, chat.browser, 5).turns[-1].reply == "Done."
    after = case(shop, reference)
    assert not after.unread and [entry.kind for entry in after.entries if entry.read_at] == ["reply"]


def test_after_end_chat_a_reply_follows_the_browser_only_if_no_email_can_carry_it(shop):
    order = shop.order()
    for chat, expected in ((Chat(shop), ["Hello."]), (Chat(shop, order), [])):
        reference = chat.request("person")
        shop.wait(shop.desk.end, chat.browser)
        reply(shop, reference, "Hello.")
        assert [turn.reply for turn in shop.wait(shop.desk.chat, chat.browser, 5).turns] == expected


def test_one_visitor_gets_a_small_share_and_a_customer_beside_them_still_gets_through(shop):
    flood = [Chat(shop, client="office").use("open_ticket", kind="person") for _ in range(NEW_TICKETS + 1)]
    assert flood[-1] == Declined(reason="too_many_requests") and shop.read(tickets.counts) == {"waiting": NEW_TICKETS}
    assert Chat(shop, order := shop.order(), client="office").request("return", order)


def test_someone_with_a_customers_receipt_cannot_use_up_their_share(shop):
    order = shop.order()
    for kind in ("missing", "return", "damaged", "wrong_item", "refund")[:NEW_TICKETS]:
        Chat(shop, order, client="elsewhere").request(kind, order)
    refused = Chat(shop, order, client="elsewhere").use("open_ticket", kind="cancel", order_number=order.number)
    assert refused == Declined(reason="too_many_requests") and Chat(shop, order).request("cancel", order)


def test_a_neighbours_wrong_references_keep_nobody_from_their_own_ticket(shop):
    shopper, guesser = Chat(shop, client="office"), Chat(shop, client="office")
    reference = shopper.request("person")
    for n in range(WRONG_REFERENCES):
        guesser.use("check_requests", reference=f"PD-{n:06}")
    assert guesser.use("withdraw_request", reference=reference) == Declined(reason="paused")
    assert shopper.use("withdraw_request", reference=reference).request.state == "withdrawn"


def test_references_cannot_be_guessed_at_length(shop):
    reference, guesser = Chat(shop).request("person"), Chat(shop)
    for n in range(WRONG_REFERENCES):
        assert not guesser.use("check_requests", reference=f"PD-{n:06}").requests
    assert guesser.use("check_requests", reference=reference) == Declined(reason="paused")
