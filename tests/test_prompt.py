"""What Claude is given: the policies, the hour, and tool results that are short and explain themselves."""

import json
from datetime import UTC, datetime, timedelta, timezone
from typing import get_args

import pytest

from support_tools.agent import summaries
from support_tools.agent.history import TOKENS_REMEMBERED, remembered
from support_tools.agent.model import tokens_in
from support_tools.agent.prompt import PROMPT
from support_tools.domain.parcels import Parcel, Scan, Tracking
from support_tools.domain.records import Line
from support_tools.domain.results import TICKET_KINDS, Declined, Failure, Tracked
from support_tools.domain.shop import Profile
from support_tools.domain.turns import Turn
from support_tools.tracking import situations
from tests.fakes.claude import blocks

NOON = datetime(2027, 3, 10, 12, tzinfo=UTC)


def results(request):
    return [block["content"] for block in blocks(request, "tool_result")]


def parcel(scanned_at, **options):
    scans = (Scan(at=scanned_at, message="Departed", place="Omaha, NE"),)
    news = Tracking(status="in_transit", estimated_delivery=NOON.date(), scans=scans, checked_at=NOON)
    return situations.tracked(Parcel(tracking_number="1Z1", carrier="UPS"), news, Profile(), **options)


@pytest.mark.parametrize(("sections", "given"), [(1, True), (400, False)])
def test_the_policies_are_in_the_cached_prompt_while_they_are_short(claude_shop, sections, given):
    claude_shop.set(policies="## Returns\nReturn labels are free.\n" * sections)
    claude_shop.shopper().say("hello")
    (system,) = claude_shop.claude.requests[0]["system"]
    assert ("Return labels are free." in system["text"]) == given and system["cache_control"]


def test_a_follow_up_extends_what_was_cached_and_repeats_no_result(claude_shop):
    order, shopper = claude_shop.order(), claude_shop.shopper()
    shopper.ask(order)
    shopper.ask(order)
    first, second = claude_shop.claude.requests
    *cached, note = first["messages"][-1]["content"]
    assert cached[-1].pop("cache_control") and f"{datetime.now(UTC):%Y-%m-%d}" in note["text"]
    first["messages"][-1]["content"] = cached
    assert (second["system"], second["messages"][: len(first["messages"])]) == (first["system"], first["messages"])
    assert ["same as before" in result for result in results(second)] == [False, False, True, True]
    assert "http" not in "".join(results(second))


def test_a_huge_order_makes_a_small_request(claude_shop):
    order = claude_shop.order(lines=[Line(f"Part {n} " + "x" * 240, 1) for n in range(300)])
    assert claude_shop.shopper().ask(order).responder == "claude"
    (request,) = claude_shop.claude.requests
    assert json.loads(results(request)[0])["more_items_not_listed"] == 300 - summaries.MAX_ITEMS
    assert tokens_in(request) < 8000 and tokens_in(claude_shop.claude.judged) < 8000


def test_long_messages_push_the_oldest_turns_out():
    earlier = [Turn(id=n, message="語" * 2000, reply="はい") for n in range(12)]
    kept = remembered(earlier)
    assert kept == earlier[-len(kept) :] and tokens_in([turn.message for turn in kept]) <= TOKENS_REMEMBERED


def test_an_old_scan_is_told_only_as_old():
    told = summaries.summary(Failure(source="carrier", message="No answer.", parcel=parcel(NOON, stale=True)))
    old = told.pop("old_news_that_may_have_changed")
    assert old["as_of"].startswith("2027-03-10 12:00") and "Omaha" in old["latest_scans"][0]
    assert "last known" in told["status"] and not any(news in json.dumps(told) for news in ("on_time", "Omaha", "2027"))


def test_a_scan_has_a_time_of_day_only_where_its_zone_is_known():
    moments = NOON.replace(tzinfo=timezone(timedelta(hours=-6))), NOON.replace(tzinfo=None)
    scans = [summaries.summary(Tracked(parcel=parcel(at)))["latest_scans"][0] for at in moments]
    assert ["12:00" in scan for scan in scans] == [True, False]


def test_every_reason_and_kind_of_request_is_explained():
    assert set(get_args(Declined.model_fields["reason"].annotation)) <= summaries.DECLINED.keys()
    assert all(kind in PROMPT.partition("The kinds are")[2] for kind in TICKET_KINDS)
