"""The daily cap, and one visitor's share of it. With the fake's usage, a turn costs 3,150 millionths of a dollar."""

from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from support_tools.domain.clock import now
from support_tools.staff.health import claude as models
from support_tools.store import documents, spend, tables
from tests.fakes.claude import call, say
from tests.shop import warned

TURN = 3150


def spent(shop):
    return shop.read(spend.today, shop.read(documents.profile))


def test_both_models_are_booked_and_the_cap_holds_across_a_restart(open_shop, location):
    shop = open_shop(location, claude=True, daily_spend_usd="0.005")
    assert [shop.shopper().say("hello").responder for _ in range(2)] == ["claude", "claude"]
    shop.restart()
    turn = shop.shopper().say("hello")
    assert (turn.responder, warned(turn), spent(shop)) == ("builtin", {"agent"}, 2 * TURN)
    assert "spend cap" in turn.model_calls[0].outcome
    assert shop.read(models.todays_spend, shop.desk.setup).state == "problem"


def test_the_cap_holds_when_300_turns_run_at_once(open_shop, location):
    shop = open_shop(location, claude=True, daily_spend_usd="0.10")
    shop.claude.latency = 1
    running = [shop.shopper().begin("hello") for _ in range(300)]
    turns = [shop.wait(live.finished) for live in running]
    assert all(turn.reply for turn in turns) and shop.claude.requests
    assert sum(call.micro_usd for turn in turns for call in turn.model_calls) == spent(shop) < 100_000 + TURN


@pytest.mark.parametrize("zones", [("Pacific/Kiritimati", "Etc/GMT+12"), ("Etc/GMT+12", "Pacific/Kiritimati")])
def test_a_new_time_zone_does_not_lift_the_cap(open_shop, zones):
    shop = open_shop(claude=True, daily_spend_usd="0.001")
    responders = []
    for zone in zones:  # These two never have the same date.
        shop.set(time_zone=zone)
        responders.append(shop.shopper().say("hello").responder)
    assert (responders, spent(shop)) == (["claude", "builtin"], TURN)


def test_one_visitor_gets_a_small_share_and_midnight_forgets_them(open_shop, location):
    shop = open_shop(location, claude=True, daily_spend_usd="0.10")
    turns = [shop.shopper("greedy").say("hello") for _ in range(3)]
    assert [turn.responder for turn in turns] == ["claude", "claude", "builtin"]
    assert "visitor" in turns[-1].model_calls[0].outcome
    assert shop.shopper().say("hello").responder == "claude"

    yesterday = update(tables.spend).values(day=now().date() - timedelta(days=1), ends_at=now())
    shop.write(lambda db: db.execute(yesterday))
    assert (shop.shopper("greedy").say("hello").responder, spent(shop)) == ("claude", TURN)
    assert shop.read(lambda db: db.scalar(select(func.count()).select_from(tables.visitor_spend))) == 1


def test_a_turn_is_not_stopped_by_what_it_reserved_and_did_not_use(open_shop, location):
    shop = open_shop(location, claude=True, daily_spend_usd="0.20")  # The share is three turns, or half a reservation.
    shop.claude.script = [call("check_requests"), say("You have no open requests.")]
    turn = shop.shopper().say("hello")
    assert (turn.responder, warned(turn), spent(shop)) == ("claude", set(), TURN + 3000)


def test_a_turn_that_runs_past_midnight_leaves_each_day_with_what_it_cost(shop):
    profile, cap = shop.read(documents.profile), 1_000_000
    first = shop.write(spend.reserve, profile, "night owl", 9000, cap)
    first = first._replace(day=first.day - timedelta(days=1))
    shop.write(lambda db: db.execute(update(tables.spend).values(day=first.day, ends_at=now())))
    second = shop.write(spend.reserve, profile, "night owl", 9000, cap, in_place_of=first._replace(used=1000))
    shop.write(spend.settle, second._replace(used=2000))
    assert (shop.read(spend.on, first.day), spent(shop)) == (1000, 2000)


def test_a_stream_that_breaks_off_is_still_paid_for(claude_shop):
    claude_shop.claude.script = ["cut"]
    cut, *_ = claude_shop.shopper().say("hello").model_calls
    assert cut.failed and cut.input_tokens == 1000 and cut.output_tokens > 1
    assert spent(claude_shop) == cut.micro_usd + TURN


def test_the_cache_has_its_own_prices(claude_shop):
    claude_shop.claude.usage = {"input_tokens": 0, "cache_creation_input_tokens": 400, "cache_read_input_tokens": 5000}
    writer, judge = claude_shop.shopper().say("hello").model_calls
    assert (writer.input_tokens, writer.micro_usd, judge.micro_usd) == (5400, 1000 + 500 + 1000, 50 + 50 + 50)
