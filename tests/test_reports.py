"""The overview's figures against a count by hand, their export, and search."""

import csv
import io
import json
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.domain.clock import now, stopped_at
from support_tools.domain.period import Period
from support_tools.domain.results import Failure, NoMatch
from support_tools.domain.shop import Profile
from support_tools.domain.tickets import Standing
from support_tools.domain.turns import Alert, ToolCall, Turn
from support_tools.staff import inbox, people, search
from support_tools.staff.reports import activity, exports, outcomes, workload
from support_tools.staff.search import Search
from support_tools.staff.spreadsheets import as_text
from support_tools.store import conversations, documents, handover, threads, tickets, turns
from support_tools.store.database import open_database
from support_tools.ui.figures import duration, percent
from tests.fakes.claude import say
from tests.released import restored

WEEK = Period(Profile(), 7)
DOWN = [Alert(source="carrier", text="Down.")]


@pytest.fixture
def db(database):
    with database.writing() as db:
        yield db


def turn(message="hi", outcome="open", **fields):
    return Turn(message=message, reply="Noted.", outcome=outcome, **fields)


def chat(db, *said):
    conversation = conversations.start(db).id
    for one in said:
        begun = turns.begin(db, conversation, one.message)
        one.id, one.at = begun.id, begun.at
        turns.finish(db, one)
        turns.rate(db, conversation, one.id, one.helpful)
    return conversation


def ticket(db, kind="cancel", note="Please cancel", **standing):
    asked = turn(note, "handed_over", topic="cancel")
    sender = handover.Sender(chat(db, asked), asked, Standing(**standing))
    return handover.open_from_chat(db, kind, sender, note, None, None)


def act(db, who, opened):
    return inbox.Act(who, opened.reference, threads.latest_id(db, opened.id))


def rows(file):
    return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline="")))


def test_each_conversation_has_one_outcome_and_one_reason(db):
    chat(db, turn(), turn("4521", "answered", topic="order_status", helpful=True), turn("thanks"))
    chat(db, turn("4521", "unanswered", topic="order_status", warnings=DOWN), turn("again", "answered"))
    chat(db, turn("returns?", "answered"), turn("4521", "unanswered", topic="return", warnings=DOWN, helpful=False))
    chat(db, turn())
    chat(db)
    with stopped_at(now() - timedelta(days=8)):
        chat(db, turn("long ago", "answered", warnings=DOWN))
    opened = ticket(db)
    for text in ("On it.", "Done."):
        inbox.reply(db, act(db, "Kim", opened), text, can_mail=False)

    found = outcomes.count(db, WEEK)
    assert found.endings == {"answered": 2, "unanswered": 2, "handed_over": 1}
    assert found.reasons == {"order_status": 2, "return": 1, "other": 1, "cancel": 1}
    assert outcomes.replies(db, WEEK)[:2] == ((1, 2), (2, 9))
    exported = rows(exports.conversations(db, WEEK))
    assert Counter(row["Outcome"] for row in exported) == {outcomes.ENDINGS[e]: n for e, n in found.endings.items()}
    assert sum(int(row["Messages"]) for row in exported) == 9
    assert list(rows(exports.days(db, WEEK))[-1].values())[1:] == ["5", "2", "1", "2"]


def test_the_assistants_own_conversations_get_the_outcome_that_a_reader_would_give(shop):
    fine, failing, question = shop.order(), shop.order(), "Do you offer gift wrapping?"
    shop.carrier.behaviour = lambda code: "422" if code == failing.shipments[0].tracking_number else "in_transit"
    grateful = shop.shopper()
    grateful.ask(fine), grateful.say("thanks"), shop.shopper().ask(failing)
    for message in (f"order {fine.number}, stranger@example.com", question, "I want to talk to a person"):
        shop.shopper().say(message)
    endings = [found.ending for found in reversed(shop.read(search.conversations, Search(), 0, 9))]
    assert endings == ["answered", "unanswered", "unanswered", "unanswered", "handed_over"]
    assert [asked.text for asked in shop.read(outcomes.unanswered, WEEK, 9)] == [question]
    assert [found.id for found in shop.read(search.conversations, Search(f"#{fine.number} {fine.email}"), 0, 9)] == [1]


def test_conversations_of_the_first_format_can_be_searched_and_its_default_reply_time_goes(tmp_path):
    saved = json.dumps({"name": "Kites", "greeting": "Ahoy", "reply_time": "as soon as they can"})
    said = "UPDATE turns SET message = ? WHERE id = 1", "Émile here"
    old = restored("0001", tmp_path, None, said, ("REPLACE INTO documents VALUES ('Profile', ?)", saved))
    with open_database(old) as database, database.reading() as db:
        assert [found.id for found in search.conversations(db, Search("here émile"), 0, 9)] == [1]
        assert documents.profile(db) == Profile(name="Kites", greeting="Ahoy")


def test_a_chat_that_holds_only_a_reply_from_staff_is_no_conversation_of_its_own(db):
    opened, next_chat = ticket(db), conversations.start(db).id
    conversations.end(db, 1)
    tickets.carry_over(db, 1, next_chat, can_mail=False)
    inbox.reply(db, act(db, "Kim", opened), "Done.", can_mail=False)
    assert outcomes.count(db, WEEK).endings == {"handed_over": 1} and len(rows(exports.conversations(db, WEEK))) == 1
    turns.begin(db, next_chat, "Thanks")
    assert [found.opening for found in search.conversations(db, Search(), 0, 9)] == ["Thanks", "Please cancel"]


def test_a_day_ends_at_the_shops_own_midnight(db):
    for hour in (4, 6):
        with stopped_at(datetime(2026, 3, 8, hour, tzinfo=UTC)):
            chat(db, turn())
    with stopped_at(datetime(2026, 3, 8, 20, tzinfo=UTC)):
        days = outcomes.count(db, Period(Profile(time_zone="America/New_York"), 2)).days
    assert {day.day: endings.total() for day, endings in days.items()} == {7: 1, 8: 1}


def test_times_backlog_and_load(db):
    people.add(db, "Kim Lee", "hash")
    start = now() - timedelta(hours=30)
    with stopped_at(start):
        quick, slow, _ = ticket(db), ticket(db, "refund"), ticket(db)
    for minutes, who, opened, close in (
        (10, "Kim Lee", quick, False),
        (50, "Owner", slow, False),
        (90, "Kim Lee", quick, True),
    ):
        with stopped_at(start + timedelta(minutes=minutes)):
            inbox.reply(db, act(db, who, opened), f"After {minutes}", can_mail=False, close=close)
    ticket(db)
    inbox.step_in(db, "Owner", chat(db, turn()))

    found = workload.count(db, WEEK)
    assert found.kinds == {"cancel": 3, "refund": 1} and len(rows(exports.tickets(db, WEEK))) == 4
    assert (found.first_reply, found.closing) == ((timedelta(minutes=30), 2), (timedelta(minutes=90), 1))
    assert sum(found.backlog.values()) == tickets.counts(db)["waiting"] and found.backlog["1 to 3 days"] == 1
    assert found.loads[0].replies == 1 and found.loads[1:] == [("Kim Lee", 0, 0, 2, 1), (None, 2, 0, 0, 0)]


def test_the_owner_is_one_person_before_and_after_giving_a_name(db):
    inbox.reply(db, act(db, "Owner", ticket(db)), "On it.", can_mail=False)
    people.name_owner(db, "Ana Ruiz")
    assert workload.count(db, WEEK).loads == [("Ana Ruiz", 0, 1, 1, 0)]


def test_unanswered_questions_are_grouped_and_leave_out_outages(db):
    for message in ("Gift wrap?", "gift wrap", "Any warranty?"):
        chat(db, turn(message, "unanswered"))
    chat(db, turn("returns?", "answered"), turn("4521", "unanswered", topic="order_status"))
    chat(db, turn("cancel it", "unanswered", topic="cancel", warnings=DOWN))
    found = outcomes.unanswered(db, WEEK, 10)
    assert [(one.text.lower().rstrip("?"), one.times) for one in found] == [("gift wrap", 2), ("any warranty", 1)]


def test_tool_figures(db):
    results = [NoMatch(number="1")] * 19 + [Failure(source="orders", message="Down.")]
    calls = [ToolCall(tool="look", arguments={}, result=result, duration_ms=n) for n, result in enumerate(results, 1)]
    chat(db, turn(calls=calls, warnings=DOWN))
    assert activity.tools(db, WEEK) == [("look", 20, 1, 10, 19)]
    assert activity.days(db, WEEK)[-1].warnings == {"carrier": 1}


def test_the_share_of_drafts_rejected_counts_only_claudes_turns(claude_shop):
    order = claude_shop.order()
    claude_shop.claude.script = [say("Happy to help."), say("See https://elsewhere.example/x"), say("Happy to help.")]
    claude_shop.shopper().ask(order), claude_shop.shopper().ask(order)
    claude_shop.set(use_claude=False)
    claude_shop.shopper().ask(order)
    assert claude_shop.read(outcomes.replies, WEEK).rejected == (1, 2)
    assert [one.id for one in claude_shop.read(search.conversations, Search(rejected=True), 0, 9)] == [2]


def test_an_export_keeps_text_as_text(db):
    said = ['=HYPERLINK("http://x")', " +1 please", "9400100000000000000000", 'Größe "L",\nplease']
    for note in said:
        ticket(db, note=note, order_key="00123")
    expected = [f"'{text}" for text in said[:3]] + said[3:]
    assert [row["First message"] for row in rows(exports.conversations(db, WEEK))] == expected
    assert [(row["Order"], row["Request"]) for row in rows(exports.tickets(db, WEEK))] == [
        ("#00123", e) for e in expected
    ]


@given(st.text(" \t\r=+-@'a1"))
def test_no_cell_can_begin_a_formula_and_none_loses_a_character(text):
    cell = as_text(text)
    assert cell in (text, f"'{text}") and not cell.lstrip().startswith(tuple("=+-@"))


@given(st.integers(0, 5000), st.integers(0, 5000))
def test_only_none_is_shown_as_none_and_only_all_as_all(part, rest):
    shown = percent(part, part + rest)
    assert (shown == "0%", shown == "100%") == (bool(rest and not part), bool(part and not rest))


def test_durations():
    shown = [duration(timedelta(minutes=minutes)) for minutes in (0.5, 59, 61, 1500)]
    assert shown == ["<1 min", "59 min", "1 h 1 min", "1 d 1 h"]


def test_search_takes_words_in_any_order_and_case_and_addresses_whole(db):
    zipper = chat(
        db, turn("The ZIPPER broke", topic="return"), turn("on my jacket, says Émile. sam@example.com", "answered")
    )
    other = chat(db, turn("100% of the jacket, #4521, rosam@example.com", warnings=DOWN, helpful=False))

    def found(*args, offset=0, **filters):
        return [row.id for row in search.conversations(db, Search(*args, **filters), offset, 9)]

    assert (found(), found("jacket"), found(offset=1)) == ([other, zipper], [other, zipper], [zipper])
    for text in ("jacket zipper", "émile", "EMILE", "Sam@Example.com", "<sam@example.com> broke", '"zipper"'):
        assert found(text) == [zipper], text
    for text in ("%", "4521", "#4521", "rosam@example.com", "rosam\x00"):
        assert found(text) == [other], text
    assert found("zipper 4521") == found("z_pper") == found("jacket", reason="cancel") == []
    assert found(reason="return") == found(ending="answered") == [zipper]
    assert found(warned=True) == found(unhelpful=True) == [other]
