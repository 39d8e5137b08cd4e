"""Tracking, over real HTTP."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.domain.clock import now
from support_tools.domain.parcels import Parcel
from support_tools.domain.resilience import Breaker
from support_tools.domain.shop import Profile
from support_tools.tracking.replies import TrackerReply
from support_tools.tracking.situations import tracked
from tests.fakes.carrier import FAULTS, UPSTREAM, day, tracker
from tests.shop import parcels, warned


@pytest.fixture
def nothing_fresh(monkeypatch):
    monkeypatch.setattr("support_tools.tracking.tracker.FRESH_FOR", timedelta(0))


@pytest.mark.parametrize("fault", FAULTS)
def test_every_fault_warns_and_keeps_the_order(shop, impatient, fault):
    shop.carrier.always(fault)
    turn = shop.shopper().ask(shop.order())
    assert (warned(turn), parcels(turn)) == ({"carrier"}, [(None, False)])
    assert turn.reply.startswith("Sorry") and UPSTREAM not in turn.model_dump_json()
    assert turn.calls[-1].attempts == (3 if fault in ("500", "html", "shapeless") else 1)


def test_a_retry_that_works_is_a_step_and_no_warning(shop):
    shop.carrier.behaviour = lambda code: "500" if shop.carrier.asked[code] == 1 else "delivered"
    turn = shop.shopper().ask(shop.order())
    assert not turn.warnings and turn.steps[-1].text == "Checking with UPS… trying again"


@pytest.mark.parametrize(("later", "warnings"), [("422", {"carrier"}), ("unknown", set())])
def test_the_last_known_scan_is_shown_as_old(either_shop, nothing_fresh, later, warnings):
    shopper = either_shop.shopper()
    shopper.ask(either_shop.order())
    either_shop.restart()
    either_shop.carrier.always(later)
    turn = shopper.say("anything new?")
    assert (warned(turn), parcels(turn)) == (warnings, [("in_transit", True)])
    assert "last known" in turn.reply and "minute ago" in turn.reply


def test_one_parcel_is_asked_about_once(shop):
    order, shop.carrier.latency = shop.order(), 0.3
    together = [shop.shopper().begin(f"{order.number} {order.email}") for _ in range(3)]
    turns = [*(shop.wait(live.finished) for live in together), shop.shopper().ask(order)]
    assert all(parcels(turn) == [("in_transit", False)] for turn in turns) and shop.carrier.asked.total() == 1


@pytest.mark.parametrize(("fault", "requests"), [("401", 5), ("429", 1), ("422", 8)])
def test_a_lasting_outage_opens_the_breaker_and_rejected_parcels_do_not(shop, fault, requests):
    shop.carrier.always(fault)
    assert all(warned(shop.shopper().ask(shop.order())) == {"carrier"} for _ in range(8))
    assert shop.carrier.asked.total() == requests


@given(st.lists(st.booleans()))
def test_the_breaker_opens_on_five_in_a_row_and_lets_one_probe_through(outcomes):
    clock = [0.0]
    breaker = Breaker(lambda: clock[0])
    for worked in outcomes:
        breaker.reset() if worked else breaker.failed()
    is_open = outcomes[-5:] == [False] * 5
    assert breaker.allows() != is_open
    clock[0] += 15
    assert (breaker.allows(), breaker.allows()) == (True, not is_open)


def test_without_a_carrier_key_the_shopper_gets_the_carriers_page(open_shop):
    shop = open_shop(carrier=False)
    turn = shop.shopper().ask(order := shop.order())
    assert not turn.warnings and "isn't connected" in turn.reply
    assert turn.orders[0].parcels[0].link == f"https://www.ups.com/track?tracknum={order.shipments[0].tracking_number}"


def parcel_from(reply, **options):
    return tracked(Parcel(tracking_number="1"), TrackerReply(**reply).tracking(now()), Profile(**options))


@pytest.mark.parametrize(
    ("reply", "situation", "has_estimate"),
    [
        (tracker("1"), "on_time", True),
        (tracker("1", due=0), "on_time", True),
        (tracker("1", due=None), "in_transit", False),
        (tracker("1", due=-1), "late", True),
        (tracker("1", detail="weather_delay"), "delayed", True),
        (tracker("1", scanned=-5), "stuck", True),
        (tracker("1", "pre_transit"), "label_only", True),
        (tracker("1", "pre_transit", scanned=-6), "never_scanned", False),
        (tracker("1", "out_for_delivery", due=0), "out_for_delivery", True),
        (tracker("1", "delivered", scanned=-30), "delivered", False),
        (tracker("1", message="Delivery will be attempted tomorrow"), "on_time", True),
        (tracker("1", "available_for_pickup"), "pickup", False),
        (tracker("1", detail="held"), "held", False),
        (tracker("1", "failure", detail="lost"), "lost", False),
        (tracker("1", detail="damaged"), "damaged", False),
        (tracker("1", "failure"), "failed", False),
        (tracker("1", "return_to_sender"), "returning", False),
        (tracker("1", "unknown"), "no_information", False),
    ],
)
def test_situations(reply, situation, has_estimate):
    parcel = parcel_from(reply)
    assert (parcel.situation, parcel.estimated_delivery is not None) == (situation, has_estimate)
    assert parcel.explanation[0].isupper() and "{" not in parcel.explanation + parcel.next_step


def test_staff_choose_when_a_parcel_is_stuck():
    assert parcel_from(tracker("1", scanned=-5), stuck_after_days=9).situation == "on_time"


def test_an_estimate_is_a_day_in_every_zone_and_the_carriers_own_comes_first():
    assert parcel_from(tracker("1"), time_zone="America/Los_Angeles").estimated_delivery == day(2)
    local = {"carrier_detail": {"est_delivery_date_local": str(day(3))}}
    assert parcel_from(tracker("1") | local).estimated_delivery == day(3)
