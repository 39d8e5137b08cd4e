"""What staff do and see."""

from datetime import timedelta

import pytest
from sqlalchemy import update

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.refusals import TooMany
from support_tools.domain.results import TicketOpened
from support_tools.staff import doctor, inbox, reports, search
from support_tools.staff.accounts import Accounts, NotLoggedIn
from support_tools.staff.search import Search
from support_tools.store import conversations, documents, tables, tickets, turns
from tests.fakes.claude import say
from tests.product import until


def ticket_of(shopper):
    return shopper.say(words.TAP_PERSON).results(TicketOpened)[0].reference


def test_a_login_holds_across_processes_until_logout_or_a_new_password(either_shop):
    shop = either_shop
    here, there, changed = (Accounts(shop.desk.setup, password) for password in ("right", "right", "new"))
    token = shop.wait(here.log_in, "right", "client")
    assert there.staff(token).read(documents.profile).name
    for intruder in (changed.staff(token), here.staff("")):
        with pytest.raises(NotLoggedIn):
            intruder.write(conversations.take_over, 1)
    shop.wait(there.log_out, token)
    with pytest.raises(NotLoggedIn):
        here.staff(token).authorise()


def test_login_attempts_are_limited(shop):
    door = Accounts(shop.desk.setup, "right")
    assert [shop.wait(door.log_in, "wrong", "client") for _ in range(5)] == [None] * 5
    with pytest.raises(TooMany):
        shop.wait(door.log_in, "right", "client")
    assert shop.wait(door.log_in, "right", "a colleague")


def test_the_assistant_tracks_while_waiting_is_quiet_during_a_takeover_and_resumes(open_shop, location):
    shop = open_shop(location, claude=True)
    order, shopper = shop.order(), shop.shopper()
    shopper.ask(order)
    reference = ticket_of(shopper)
    assert shopper.ask(order).orders
    shop.write(inbox.reply, reference, "Hi, this is Kim.", by_mail=True)
    assert "Hi, this is Kim." in until(lambda: shop.mail.to(order.email))[0].get_content()
    assert shop.read(tickets.counts) == {"answered": 1}
    quiet = shopper.ask(order)
    assert (quiet.reply, quiet.calls, quiet.model_calls) == (words.WITH_STAFF, [], [])
    assert shop.read(tickets.counts) == {"waiting": 1}
    shop.write(lambda db: db.execute(update(tables.conversations).values(staff_until=now())))
    assert shopper.ask(order).responder == "claude"


def test_a_reply_about_an_order_is_mailed_only_to_the_address_on_it(shop):
    shopper = shop.shopper()
    shopper.say(f"order {shop.order().number}, stranger@example.com")
    shop.write(inbox.reply, ticket_of(shopper), "Your teapot is in Tulsa.", by_mail=True)
    assert until(lambda: shop.mail.to("stranger@example.com"))[0].get_content().strip() == words.REPLY_WAITING()


def test_a_reply_follows_a_later_proof_and_an_answer_to_it_is_seen(shop):
    order, shopper = shop.order(), shop.shopper()
    reference = ticket_of(shopper)
    shopper.say(f"order {order.number}, typo@example.com"), shopper.say(f"sorry, {order.email}")
    shop.write(inbox.reply, reference, "Which colour?", by_mail=True)
    assert until(lambda: shop.mail.to(order.email)) and not shop.mail.to("typo@example.com")
    shop.write(conversations.hand_back, 1)
    assert reference in shopper.say("blue please").reply and shop.read(tickets.counts) == {"waiting": 1}


def test_a_ticket_stands_when_its_mail_fails_and_staff_see_that(shop):
    shop.mail.stop()
    reference = ticket_of(shop.shopper())
    (mail,) = until(lambda: shop.read(inbox.case, reference).failing_mails)
    assert mail.problem == "The mail server could not be reached."
    assert "Mail" in [finding.part for finding in shop.read(doctor.failing_now, shop.desk.setup)]


def test_search_and_figures_come_from_recorded_turns(open_shop, location):
    shop = open_shop(location, claude=True)
    fine, failing = shop.order(), shop.order()
    shop.carrier.behaviour = lambda code: "422" if code == failing.shipments[0].tracking_number else "in_transit"
    shop.claude.script = [say("Happy to help."), say("It was delivered."), say("Happy to help.")]
    shop.shopper().ask(fine), shop.shopper().ask(failing)
    disliked = shop.shopper().say("100% Purple")
    shop.write(turns.rate, 3, disliked.id, False)
    ticket_of(shop.shopper())

    def found(wanted, offset=0):
        return [row.id for row in shop.read(search.conversations, wanted, offset, 3)]

    assert (found(Search()), found(Search(), offset=3)) == ([4, 3, 2], [1])
    assert found(Search(f"#{fine.number}")) == found(Search(fine.email.upper())) == [1]
    assert found(Search("purple")) == found(Search("%")) == found(Search(unhelpful=True)) == [3]
    assert found(Search(warned=True)) == found(Search(topic="order_status", rejected=True)) == [2]

    week = shop.read(reports.of_last, 7, shop.read(documents.profile))
    assert (week.conversations, week.with_ticket, week.warned_turns) == (4, 1, 1)
    assert (week.days[-1].warnings, week.days[-1].micro_usd) == ({"carrier": 1}, 4 * 3000)
    assert week.topics == {"order_status": 2, "other": 1, "human": 1}
    assert {tool.tool: (tool.calls, tool.failed) for tool in week.tools}["get_tracking_status"] == (2, 1)
    shop.write(lambda db: db.execute(update(tables.conversations).values(started_at=now() - timedelta(days=8))))
    assert shop.read(reports.of_last, 7, shop.read(documents.profile)).conversations == 0


def test_the_doctor_names_each_parts_state_and_next_step(claude_shop):
    claude_shop.carrier.always("401")
    findings = claude_shop.wait(doctor.examine, claude_shop.desk.setup)
    states = {
        "Database": "ok",
        "Orders": "problem",
        "Model": "ok",
        "Carrier": "problem",
        "Mail": "ok",
        "Shopify": "off",
    }
    assert {finding.part: finding.state for finding in findings} == states
    assert all(finding.next_step for finding in findings if finding.state != "ok")
