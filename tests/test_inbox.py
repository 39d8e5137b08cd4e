"""What staff do with tickets."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from support_tools.domain.records import Shipment
from support_tools.domain.tickets import FROM_SHOPPER
from support_tools.staff import inbox, lookup
from support_tools.staff.inbox import cases, saved_replies, triage
from support_tools.staff.inbox.triage import Filter
from support_tools.store import handover, tables, tickets
from support_tools.store.database import open_database
from tests.product import until
from tests.released import restored
from tests.ticketing import Chat, case, having_read, reply, thread


def test_a_reply_arrives_as_typed_under_a_first_name_and_quiets_the_assistant(shop):
    order, shopper = shop.order(), shop.shopper()
    shopper.ask(order)
    reference = shop.write(inbox.step_in, "Kim Park", 1)
    text = "FedEx 610472990059324, security code is 4821, size 10½, {curly}"
    reply(shop, reference, text)
    turn = shop.wait(shop.desk.history, shopper.conversation)[-1]
    assert (turn.reply, turn.author) == (text, "Kim") and text in until(lambda: shop.mail.to(order.email))[
        0
    ].get_content()
    assert until(lambda: case(shop, reference).entries[-1].mailed_at)
    assert not shopper.ask(order).calls and case(shop, reference).ticket.state == "waiting"
    assert shop.write(inbox.step_in, "Lee", 1) == reference
    shop.write(inbox.close, having_read(shop, reference))
    assert shopper.ask(order).calls


def test_of_replies_sent_at_the_same_moment_one_goes(either_shop):
    shop, chat = either_shop, Chat(either_shop)
    reference = chat.request("person")
    acts = [having_read(shop, reference, who) for who in ("Kim", "Kim", "Lee", "Lee")]

    def send(act):
        with suppress(inbox.Stopped):
            shop.write(inbox.reply, act, f"From {act.who}", can_mail=False)

    with ThreadPoolExecutor() as threads:
        list(threads.map(send, acts))
    assert chat.from_staff == [f"From {case(shop, reference).ticket.assignee}"]


def test_a_message_whose_turn_still_runs_stops_a_close(shop):
    chat = Chat(shop)
    reference = chat.request("cancel")
    chat.begin("WAIT do not cancel")
    with pytest.raises(inbox.ThreadChanged):
        shop.write(inbox.close, having_read(shop, reference))
    assert case(shop, reference).arriving == ["WAIT do not cancel"]


def test_a_reply_that_would_reach_nobody_is_refused(shop):
    ticket, _ = shop.write(handover.open_from_mail, "ida@example.com", "Invoice", "Please send it", "en")
    with pytest.raises(inbox.Stopped, match="reach nobody"):
        shop.write(inbox.reply, having_read(shop, ticket.reference), "Here it is.", can_mail=False)
    assert case(shop, ticket.reference).ticket.state == "waiting"


def test_notes_and_assigning_stay_among_staff(shop):
    chat = Chat(shop)
    reference = chat.request("person")
    shop.write(inbox.assign, having_read(shop, reference), "Lee")
    shop.write(inbox.note, having_read(shop, reference), "Third time this month")
    assert thread(shop, reference)[1:] == [("change", "Assigned to Lee"), ("note", "Third time this month")]
    assert (chat.from_staff, case(shop, reference).ticket.state) == ([], "waiting")


def test_a_ticket_stands_when_its_mail_fails_and_staff_see_that(shop):
    shop.mail.stop()
    reference = Chat(shop).request("person")
    assert until(lambda: case(shop, reference).failing_mails)[0].problem


def test_staff_can_write_first_and_the_customers_own_request_joins_that_ticket(shop):
    order = shop.order()
    reference = shop.write(inbox.open_about_order, "Kim", order.number, "missing", "Stuck in Tulsa", "en")
    assert shop.write(inbox.open_about_order, "Lee", order.number, "missing", "Stuck", "en") == reference
    reply(shop, reference, "We are sending another.")
    assert "sending another" in until(lambda: shop.mail.to(order.email))[0].get_content()
    assert Chat(shop, order).request("missing", order) == reference


def test_staff_who_write_first_are_not_led_into_a_strangers_ticket(shop):
    order, stranger = shop.order(), Chat(shop)
    theirs = stranger.request("missing", order)
    stranger.say(f"Write to {order.email}")
    assert shop.write(inbox.open_about_order, "Kim", order.number, "missing", "Stuck", "en") != theirs


def test_no_message_is_lost_or_doubled_in_any_order_of_events(either_shop):
    for seed in range(12):
        Rush(either_shop, random.Random(seed)).play(30)


class Rush:
    """Two chats, a mailbox and two staff on one ticket. A turn may stay open while other things happen."""

    def __init__(self, shop, dice):
        self.shop, self.dice, order = shop, dice, shop.order()
        self.chats = [Chat(shop, order), Chat(shop, order)]
        (self.reference,) = {chat.request("cancel", order, "cancel") for chat in self.chats}
        self.pages = {who: having_read(shop, self.reference, who) for who in ("Kim", "Lee")}
        self.running, self.written, self.replies = {}, [], []
        self.unread = {who: set() for who in self.pages}

    def play(self, steps):
        for n in range(steps):
            self.dice.choice([self.chat, self.chat, self.mail, self.look, self.look, self.act, self.act])(f"text {n}")
            if set.intersection(*self.unread.values()) and not self.running:
                assert case(self.shop, self.reference).ticket.state == "waiting"
        for chat, visit in self.running.items():
            chat.finish(visit)
        entries = thread(self.shop, self.reference)
        assert sorted(text for kind, text in entries[2:] if kind in FROM_SHOPPER) == sorted(self.written)
        assert [text for kind, text in entries if kind == "reply"] == self.replies
        assert [chat.from_staff for chat in self.chats] == [self.replies] * 2

    def wrote(self, text):
        self.written.append(text)
        for texts in self.unread.values():
            texts.add(text)

    def chat(self, text):
        if (chat := self.dice.choice(self.chats)) in self.running:
            chat.finish(self.running.pop(chat))
        else:
            self.running[chat] = chat.begin(text)
            self.wrote(text)

    def mail(self, text):
        self.shop.write(handover.add_mail, case(self.shop, self.reference).ticket.id, "a@example.com", text)
        self.wrote(text)

    def look(self, _):
        who = self.dice.choice(list(self.pages))
        self.pages[who] = having_read(self.shop, self.reference, who)
        self.unread[who] -= {text for _, text in thread(self.shop, self.reference)}

    def act(self, text):
        """Each is a double click, on the page as it was last looked at."""
        who, closing = self.dice.choice(list(self.pages)), self.dice.choice(["close", "send and close", None])
        for _ in range(2):
            with suppress(inbox.Stopped):
                if closing == "close":
                    self.shop.write(inbox.close, self.pages[who])
                else:
                    self.shop.write(inbox.reply, self.pages[who], text, can_mail=False, close=bool(closing))
                    self.replies.append(text)
                assert not self.unread[who]
        assert self.replies.count(text) <= 1


def listed(shop, state="waiting", **wanted):
    return [row.ticket.reference for row in shop.read(triage.page, state, Filter(**wanted), 0, 20)]


def test_what_cannot_wait_comes_first_and_then_the_longest_wait(either_shop):
    shop = either_shop
    labelled = shop.order(0, shipments=[Shipment("1ZLEFT")])
    asked = [("return", shop.order()), ("cancel", labelled), ("question", shop.order(0)), ("change", shop.order(0))]
    old, too_late, question, urgent = (Chat(shop, order).request(kind, order) for kind, order in asked)
    assert listed(shop) == [urgent, old, too_late, question]


def test_search_takes_words_in_any_order_and_case_and_addresses_whole(either_shop):
    shop, order = either_shop, either_shop.order()
    chat = Chat(shop, order)
    zipper, other = chat.request("damaged", order, "The ZIPPER broke"), Chat(shop).request("person", note="100% jacket")
    chat.say("on the jacket of Émile, rosam@example.com")
    shop.write(inbox.assign, having_read(shop, zipper), "Lee")
    words = ("jacket zipper", "jacket, zipper", "emile", "émile")
    for text in (*words, "Rosam@example.com", "<rosam@example.com>", order.email, f"#{order.number}", zipper[3:]):
        assert listed(shop, text=text) == [zipper], text
    assert listed(shop, text="sam@example.com") == []
    assert listed(shop, text="%") == listed(shop, assignee="") == listed(shop, kind="person") == [other]
    assert shop.read(triage.counts, Filter(assignee="Lee")) == {"waiting": 1}
    shop.write(inbox.close, having_read(shop, zipper))
    assert (listed(shop, text=zipper.lower()), listed(shop, text="zipper")) == ([zipper], [])


def test_a_saved_reply_never_takes_the_place_of_another(shop):
    for _ in range(2):
        shop.write(saved_replies.save, "Zoo", "Zebras")
    with pytest.raises(inbox.Stopped, match="has that title"):
        shop.write(saved_replies.save, "Zoo", "Lions")
    with pytest.raises(inbox.Stopped, match="too long"):
        shop.write(saved_replies.save, "Zoo", "x" * 4001, replacing="Zoo")
    assert shop.read(saved_replies.by_title)["Zoo"] == "Zebras"


def test_a_saved_reply_is_filled_in_and_a_gap_in_it_is_never_sent(shop):
    order = shop.order(0)
    reference = Chat(shop, order).request("missing", order)
    with pytest.raises(inbox.Stopped, match=r"no placeholder \{odrer}"):
        shop.write(saved_replies.save, "Late", "About {odrer}")
    text = saved_replies.filled("{items} of {order}: {tracking_number}", case(shop, reference))
    assert text == f"{order.lines[0].name} of {order.number}: {{tracking_number}}"
    with pytest.raises(inbox.Stopped, match=r"Replace \{tracking_number}"):
        reply(shop, reference, text)


def test_staff_find_an_order_by_number_email_or_tracking_number(shop):
    order, _ = shop.order(), shop.order()
    for text in (f" #{order.number}", order.email.upper(), order.shipments[0].tracking_number.lower()):
        assert [found.number for found in shop.read(lookup.find, text)] == [order.number], text


def test_tickets_of_the_first_format_become_whole_threads(tmp_path, location):
    moved = "Talk to a person\n(Asked again in a new chat. The earlier one is conversation 1.)"
    at = "2027-01-02 19:00:00.000000"
    upgraded = restored(
        "0001",
        tmp_path,
        location,
        ("INSERT INTO conversations VALUES (2, 'second', NULL, ?, ?, 0, NULL, 1)", at, at),
        ("INSERT INTO memories VALUES (2, ?)", '{"email": "late@example.com"}'),
        ("INSERT INTO turns VALUES (10, 2, ?, NULL, 'human', 0, NULL, 'Still there?', 'Yes.')", at),
        ("UPDATE tickets SET conversation_id = 2, state = 'waiting', note = ?", moved),
        ("INSERT INTO tickets VALUES (2, 2, 'PD-FORGED', 'return', 'closed', NULL, NULL, NULL, ?, ?)", moved, at),
    )
    with open_database(upgraded) as database, database.reading() as db:
        found, forged = cases.case(db, "PD-8YPP5V"), cases.case(db, "PD-FORGED")
        assert [(entry.kind, entry.text) for entry in found.entries] == [
            ("request", "Talk to a person"),
            ("reply", "Hello from Kim."),
            ("chat", "Still there?"),
        ]
        assert found.ticket.standing == ("5001", "code", "buyer5001@example.com")
        assert (found.ticket.first_reply_at, found.ticket.state_since) == (found.entries[1].at, found.entries[2].at)
        assert (tickets.chats(db, 1), tickets.chats(db, 2)) == ({1: "email", 2: "code"}, {2: None})
        assert forged.ticket.email == "late@example.com"
        assert [mail.ticket_id for mail in db.execute(tables.mails.select())] == [1, 1]
