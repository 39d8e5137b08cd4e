"""Erased means erased, and what is left is named."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from support_tools.domain.clock import now
from support_tools.domain.refusals import UnknownConversation
from support_tools.domain.shop import Profile
from support_tools.staff.forgetting import forget
from support_tools.store import conversations, documents, handover, tables, turns, waiting
from tests.product import until

PERSON = "I want to talk to a person"


def everything(database):
    with database.reading() as db:
        return str([db.execute(select(table)).all() for table in tables.metadata.sorted_tables]).lower()


def on_disk(database):
    return b"".join(file.read_bytes() for file in database.path.parent.glob("shop.db*"))


def said(database, message):
    with database.writing() as db:
        turn = turns.begin(db, conversations.start(db).id, message)
        turn.reply = "Noted."
        turns.finish(db, turn)


def test_one_customer_goes_from_every_table(either_shop):
    shop = either_shop
    shop.mail.stop()
    gone, kept, shopper = shop.order(), shop.order(), shop.shopper()
    shop.shopper().ask(kept)
    shopper.ask(gone), shopper.say("Email me when it's delivered"), shopper.say(PERSON)
    shop.wait(shop.desk.sign_in, "browser", gone.email, now() + timedelta(hours=1))
    shop.write(handover.open_from_mail, gone.email, "Hello", "I live on Wombat Road", "en")
    shop.write(handover.open_from_mail, "friend@example.com", "Hello", f"I write for '{gone.email}'", "en")
    result = forget(shop.database, gone.email)
    assert (result.orders, result.conversations, result.tickets, result.left) == (1, 2, 3, [])
    assert ["vacuum" in note for note in result.notes] == ([] if shop.database.path else [True])
    left = everything(shop.database)
    traces = (gone.email, gone.lines[0].name, gone.shipments[0].tracking_number, "PD-", "Wombat")
    assert [trace for trace in traces if trace.lower() in left] == []
    assert kept.email in left and kept.lines[0].name.lower() in left


def test_an_address_is_found_however_it_was_typed(database):
    typings = {
        "zed@example.com": [
            "'zed@example.com'",
            "ok...ZED@Example.com",
            "zed@example.com.Thanks",
            "邮箱zed@example.com谢谢",
        ],
        "zed@example.de": ["mailto:zed@example.de", "zed@example.de.danke"],
        "tom&jo@example.com": ["<tom&jo@example.com>"],
        "d'arcy@example.com": ["d’arcy@example.com"],
        "åsa@münchen.de": ["Åsa@xn--mnchen-3ya.de", "åsa@MÜNCHEN.de"],
    }
    for email, ways in typings.items():
        for typed in ways:
            said(database, f"it is {typed} and I live on Wombat Road")
        assert forget(database, email).conversations == len(ways)
        assert "wombat" not in everything(database)


def test_an_order_stored_under_another_spelling_is_erased(shop):
    shop.order()
    shop.write(lambda db: db.execute(update(tables.orders).values(email="d’arcy@xn--mnchen-3ya.de")))
    assert forget(shop.database, "d'arcy@münchen.de").orders == 1 and "arcy" not in everything(shop.database)


def test_a_message_that_still_waits_is_erased(database):
    with database.writing() as db:
        waiting.add(db, waiting.Waiting(conversations.start(db).id, "zed@example.com, Wombat Road", "client"))
    assert forget(database, "zed@example.com").conversations == 1 and "wombat" not in everything(database)


def test_other_peoples_addresses_stay_and_those_that_could_be_theirs_are_named(database):
    for other in ("rosam@example.com", "sam@example.community", "ro.sam@example.com", "sam@example.com.au"):
        said(database, f"I am {other}")
    result = forget(database, "sam@example.com")
    assert (result.conversations, result.left) == (0, [])
    assert [note.split()[3] for note in result.notes[:2]] == ["ro.sam@example.com,", "sam@example.com.au,"]


def test_the_address_in_the_shops_own_text_is_reported(database):
    with database.writing() as db:
        documents.save(db, Profile(policies="Ask sam@example.com."))
    assert forget(database, "sam@example.com").left == ["The address still stands in the table “documents”."]


def test_someone_who_only_mistyped_the_number_is_spared(shop):
    gone, stranger = shop.order(), shop.shopper()
    stranger.say(f"order {gone.number}, stranger@example.com"), stranger.say(PERSON)
    result = forget(shop.database, gone.email)
    assert (result.orders, result.conversations, result.tickets) == (1, 0, 0)


def test_a_turn_that_is_running_leaves_nothing_behind(either_shop):
    shop, order = either_shop, either_shop.order()
    shop.carrier.latency = 0.5
    live = shop.shopper().begin(f"Where is order {order.number}? {order.email}")
    until(lambda: shop.carrier.asked)
    forget(shop.database, order.email)
    shop.wait(live.finished)
    shop.restart()
    left = everything(shop.database)
    assert order.email not in left and order.shipments[0].tracking_number.lower() not in left


def test_a_reader_that_keeps_the_text_on_disk_is_reported(open_shop, monkeypatch):
    monkeypatch.setattr("support_tools.store.database.PATIENCE", 0.5)
    database = open_shop().database
    said(database, "zed@example.com, Wombat Road")
    with closing(sqlite3.connect(database.path, isolation_level=None)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM turns").fetchall()
        assert "Another program" in forget(database, "zed@example.com").left[0]
    assert not forget(database, "zed@example.com").left and b"Wombat" not in on_disk(database)


def test_conversations_close_and_then_expire_unless_a_ticket_is_open(either_shop):
    shop, idle, with_ticket = either_shop, either_shop.shopper(), either_shop.shopper()
    idle.say("forgettable"), with_ticket.say(PERSON)

    def age(days):
        shop.write(lambda db: db.execute(update(tables.conversations).values(active_at=now() - timedelta(days=days))))

    age(2)
    with pytest.raises(UnknownConversation):
        idle.say("hello")
    assert "forgettable" in everything(shop.database)
    age(91)
    shop.restart()
    until(lambda: "forgettable" not in everything(shop.database))
    assert with_ticket.say("hello").reply
