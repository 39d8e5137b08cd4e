"""Emailed codes: a stranger can't guess one, spoil one, or keep a customer from getting one."""

import re

from support_tools.domain.results import CodeSent, Declined
from support_tools.tools import codes
from tests.product import until


def ask_for_code(shopper, email):
    return shopper.say(f"I don't have my order number, my email is {email}")


def mailed_code(shop, email, count=1):
    until(lambda: len(shop.mail.to(email)) >= count)
    return re.search(rf"\b\d{{{codes.DIGITS}}}\b", shop.mail.to(email)[count - 1].get_content())[0]


def other_than(code, n):
    return f"{(int(code) + 1 + n) % 10**codes.DIGITS:0{codes.DIGITS}}"


def declined(turn):
    return [result.reason for result in turn.results(Declined)]


def test_a_code_belongs_to_its_conversation(either_shop):
    shop, order = either_shop, either_shop.order()
    customer, stranger = shop.shopper(), shop.shopper("stranger")
    ask_for_code(customer, order.email)
    own = mailed_code(shop, order.email)
    ask_for_code(stranger, order.email)
    theirs = mailed_code(shop, order.email, 2)
    for guess in (own, *(other_than(theirs, n) for n in range(codes.GUESSES - 1)), theirs):
        assert declined(stranger.say(guess)) == ["wrong_code"]
    assert [card.number for card in customer.say(own).orders] == [order.number]


def test_a_stranger_who_keeps_asking_uses_up_only_their_own_codes(shop):
    order = shop.order()
    asked = [ask_for_code(shop.shopper("stranger"), order.email) for _ in range(codes.SENDS_TO_ONE + 1)]
    assert [declined(turn) for turn in asked] == [[]] * codes.SENDS_TO_ONE + [["too_many_codes"]]
    mailed_code(shop, order.email, codes.SENDS_TO_ONE)
    ask_for_code(customer := shop.shopper(), order.email)
    assert customer.say(mailed_code(shop, order.email, codes.SENDS_TO_ONE + 1)).orders


def test_strangers_at_many_addresses_have_worse_odds_than_five_in_a_million(shop):
    sent = sum(len(ask_for_code(shop.shopper(), "victim@example.com").results(CodeSent)) for _ in range(35))
    assert sent == codes.SENDS_BY_ALL and sent * codes.GUESSES / 10**codes.DIGITS < 5e-6


def test_the_answer_is_the_same_for_someone_who_is_no_customer_and_no_mail_goes_to_them(shop):
    order = shop.order()
    unknown, known = (ask_for_code(shop.shopper(), email) for email in ("nobody@example.com", order.email))
    assert unknown.reply.replace("nobody@example.com", order.email) == known.reply
    mailed_code(shop, order.email)
    assert not shop.mail.to("nobody@example.com")
