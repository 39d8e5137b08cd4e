"""The database: one turn at a time, and what happens when it breaks."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import timedelta
from decimal import Decimal

import pytest
from sqlalchemy import event, exc, text

from support_tools.domain.clock import now
from support_tools.domain.refusals import TooMany, TurnRunning, Unavailable
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import TicketOpened
from support_tools.domain.words import not_accepted
from support_tools.paths import ROOT
from support_tools.staff import inbox
from support_tools.store import conversations, leases, orders, threads, tickets, turns
from support_tools.store.database import open_database
from tests.product import until
from tests.shop import warned


def test_money_is_exact(either_shop):
    order = either_shop.order(total=Decimal("12345678901234567.891"))
    assert either_shop.read(orders.find, f"#{order.number}") == order


def test_one_turn_at_a_time_across_processes(open_shop, location):
    here, there = open_shop(location), open_shop(location)
    here.carrier.latency = there.carrier.latency = 1
    order, first = here.order(), here.shopper()
    first.say("hello")

    def send(shop):
        shopper = shop.shopper()
        shopper.conversation = first.conversation
        with suppress(TurnRunning):
            return shopper.ask(order)

    with ThreadPoolExecutor(4) as pool:
        assert len(list(filter(None, pool.map(send, [here, there] * 2)))) == 1
    assert len(there.wait(there.desk.history, first.conversation)) == 2


def test_a_pages_messages_wait_their_turn_across_processes(open_shop, location):
    here, there = open_shop(location), open_shop(location)
    order, here.carrier.latency = here.order(), 1
    messages = [f"{order.number} {order.email}", "thanks", "hello", "bye"]
    for shop, message in zip([here, there] * 2, messages, strict=True):
        shop.wait(shop.desk.post, message, client="client", browser="browser")
    with pytest.raises(TurnRunning):
        here.wait(here.desk.post, "one too many", client="client", browser="browser")
    assert there.wait(there.desk.chat, "browser", 9).waiting == messages[1:]
    until(lambda: [turn.message for turn in here.wait(here.desk.chat, "browser", 9).turns if turn.reply] == messages)


def test_waiting_messages_count_toward_a_conversations_limit(shop, monkeypatch):
    monkeypatch.setattr("support_tools.chat.intake.MAX_TURNS", 2)
    shop.write(turns.begin, shop.write(conversations.start, "browser").id, "first")
    shop.wait(shop.desk.post, "second", client="client", browser="browser")
    with pytest.raises(TooMany, match="start a new one"):
        shop.wait(shop.desk.post, "third", client="client", browser="browser")


def test_a_waiting_message_outlives_its_process(either_shop, monkeypatch):
    shop = either_shop
    monkeypatch.setattr("support_tools.store.turns.LEASE", timedelta(seconds=1))
    conversation = shop.write(conversations.start, "browser")
    shop.write(turns.begin, conversation.id, "a turn that nobody runs")
    shop.wait(shop.desk.post, "I want a person", client="client", browser="browser")
    shop.restart()
    until(lambda: sum(bool(turn.reply) for turn in shop.read(turns.latest, conversation.id, 9)) == 2)
    lost, answered = shop.read(turns.latest, conversation.id, 9)
    assert lost.interrupted and answered.results(TicketOpened)


def hold_up(shop, browser, *messages):
    """Messages that wait behind a turn, which is returned."""
    running = shop.write(turns.begin, shop.write(conversations.start, browser).id, "first")
    for message in messages:
        shop.wait(shop.desk.post, message, client=browser, browser=browser)
    running.reply = "Done."
    return running


def replies(shop, conversation_id):
    return [turn for turn in shop.read(turns.latest, conversation_id, 9)[1:] if turn.reply]


def test_a_waiting_message_with_an_enormous_address_is_answered(either_shop):
    incompressible = "".join(map(chr, random.Random(1).sample(range(0x4E00, 0x9FFF), 1200)))
    either_shop.write(turns.finish, hold_up(either_shop, "browser", f"{incompressible}@example.com"))
    assert not until(lambda: replies(either_shop, 1))[0].interrupted


def test_a_waiting_message_that_cannot_start_gets_an_apology_and_holds_up_nobody(either_shop):
    shop = either_shop
    broken, sound = hold_up(shop, "one", "hello", "anyone?"), hold_up(shop, "other", "hello")
    shop.write(lambda db: db.execute(text("UPDATE memories SET memory = 'damaged' WHERE conversation_id = 1")))
    shop.write(turns.finish, broken), shop.write(turns.finish, sound)
    assert not until(lambda: replies(shop, 2))[0].interrupted
    until(lambda: [turn.interrupted for turn in replies(shop, 1)] == [True, True])


def test_ending_a_chat_keeps_the_way_for_a_reply_that_no_email_can_carry(either_shop):
    shop = either_shop
    shop.wait(shop.desk.post, "I want to talk to a person", client="client", browser="browser")
    ended = until(lambda: (chat := shop.wait(shop.desk.chat, "browser", 9)).turns[0].reply and not chat.live and chat)
    assert ended.reply_only_here
    shop.wait(shop.desk.end, "browser")
    ticket = shop.read(tickets.by_id, 1)
    shop.write(
        inbox.reply,
        inbox.Act("Kim", ticket.reference, shop.read(threads.latest_id, ticket.id)),
        "Here I am.",
        can_mail=True,
    )
    assert [(turn.message, turn.reply) for turn in shop.wait(shop.desk.chat, "browser", 9).turns] == [
        ("", "Here I am.")
    ]
    assert shop.read(threads.latest_reply, ticket.id).read_at


def test_a_signed_in_chat_of_the_first_format_shows_only_to_its_customer(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as old, old:
        old.executescript((ROOT / "tests/stored/0001.sql").read_text(encoding="utf-8"))
        old.execute("UPDATE memories SET memory = json_set(memory, '$.signed_in', 'ann@example.com')")
        old.execute("UPDATE conversations SET browser = 'browser'")
    with open_database(tmp_path / "shop.db") as database, database.writing() as db:
        assert conversations.by_browser(db, "browser") is None
        conversations.sign_in(db, "browser", "ann@example.com", now() + timedelta(hours=1))
        assert conversations.by_browser(db, "browser").turn_count


def test_a_value_too_long_for_postgresql_is_not_called_an_outage(new_postgres):
    with open_database(new_postgres()) as database, pytest.raises(exc.DBAPIError), database.writing() as db:
        leases.claim_period(db, random.Random(1).randbytes(4000).hex(), timedelta(0))


def test_limits_on_messages_conversations_and_the_server(shop, monkeypatch):
    hasty, chatty = shop.shopper("one address"), shop.shopper()
    for _ in range(20):
        hasty.say("hello")
    with pytest.raises(TooMany, match="wait a moment"):
        hasty.say("hello")
    monkeypatch.setattr("support_tools.chat.intake.MAX_TURNS", 1)
    chatty.say("hello")
    with pytest.raises(TooMany, match="start a new one"):
        chatty.say("hello")
    monkeypatch.setattr("support_tools.chat.desk.CAPACITY", 1)
    shop.carrier.latency = 0.5
    shop.shopper().begin(f"{(order := shop.order()).number} {order.email}")
    with pytest.raises(Unavailable, match="very busy"):
        shop.shopper().say("hello")


@pytest.fixture
def brittle_shop(open_shop, monkeypatch):
    monkeypatch.setattr("support_tools.store.database.PATIENCE", 0.2)
    return open_shop()


def assert_refused(shopper):
    with pytest.raises(Unavailable) as refusal:
        shopper.say("hello " * 300)
    assert str(refusal.value) == not_accepted.STORE_DOWN()


def test_a_locked_database_still_answers_the_turn_in_hand_and_saves_it_later(brittle_shop):
    shop, shopper = brittle_shop, brittle_shop.shopper()
    order, shop.carrier.latency = shop.order(), 0.5
    live = shopper.begin(f"{order.number} {order.email}")
    until(lambda: shop.carrier.asked)
    with closing(sqlite3.connect(shop.database.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        turn = shop.wait(live.finished)
        assert "on its way" in turn.reply and warned(turn) == {"agent"}
        assert_refused(shop.shopper())
    assert until(lambda: shop.wait(shop.desk.history, shopper.conversation)[0].reply) == turn.reply


def test_a_full_database_says_so_and_recovers(brittle_shop):
    def no_room(connection, record, proxy):
        connection.execute(f"PRAGMA max_page_count = {1 if full else 10**6}")

    event.listen(brittle_shop.database.engine, "checkout", no_room)
    full = True
    with pytest.raises(StoreDown, match="full"):
        brittle_shop.set(policies="x" * 19_000)
    full = False
    assert brittle_shop.shopper().say("hello").reply


def test_a_vanished_database_is_not_replaced_by_an_empty_one_and_is_picked_up_again(brittle_shop, tmp_path_factory):
    shop, shopper = brittle_shop, brittle_shop.shopper()
    shopper.say("hello")
    folder = shop.database.path.parent
    away = folder.rename(tmp_path_factory.mktemp("away") / "data")
    assert_refused(shopper)
    assert not folder.exists()
    away.rename(folder)
    shopper.say("hello again")
    assert len(shop.wait(shop.desk.history, shopper.conversation)) == 2


def test_a_file_that_is_no_database_gives_a_clear_error(tmp_path):
    (tmp_path / "shop.db").write_text("not a database " * 100)
    with pytest.raises(StoreDown):
        open_database(tmp_path / "shop.db")
