"""Tracking, over real HTTP."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support_tools.domain.resilience import Breaker
from support_tools.domain.results import Failure
from support_tools.staff.health.carrier import check_tracking
from support_tools.store import scans
from tests.fakes.carrier import FAULTS, UPSTREAM, day
from tests.product import until
from tests.shop import parcels, warned


@pytest.fixture
def nothing_fresh(monkeypatch):
    monkeypatch.setattr("support_tools.tracking.tracker.FRESH_FOR", timedelta(0))


@pytest.mark.parametrize("fault", FAULTS)
def test_every_fault_warns_and_keeps_the_order(shop, impatient, fault):
    shop.carrier.always(fault)
    turn = shop.shopper().ask(shop.order())
    assert (warned(turn), parcels(turn)) == ({"carrier"}, [(None, False)])
    assert UPSTREAM not in turn.model_dump_json()
    assert turn.calls[-1].attempts == (3 if fault in ("500", "html", "shapeless") else 1)


def test_a_retry_that_works_is_a_step_and_no_warning(shop):
    shop.carrier.behaviour = lambda code: "500" if shop.carrier.asked[code] == 1 else "delivered"
    turn = shop.shopper().ask(shop.order())
    assert not turn.warnings and turn.steps[-1].text == "Checking with UPS… trying again"


@pytest.mark.parametrize(("later", "warnings"), [("401", {"carrier"}), ("422", {"carrier"}), ("unknown", set())])
def test_the_last_known_scan_is_shown_as_old(either_shop, nothing_fresh, later, warnings):
    shopper = either_shop.shopper()
    shopper.ask(order := either_shop.order())
    until(lambda: either_shop.read(scans.last_known, order.shipments[0].tracking_number))
    either_shop.restart()
    either_shop.carrier.always(later)
    turn = shopper.say("Where is my order now?")
    assert (warned(turn), parcels(turn)) == (warnings, [("in_transit", True)])
    assert "last known" in turn.reply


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


def test_a_refused_number_shows_that_an_outage_is_over(shop):
    clock = [0.0]
    services, _ = shop.wait(shop.desk.setup.parts)
    breaker = services.tracker.carrier.breaker = Breaker(lambda: clock[0])
    breaker.failed(rest=10)
    clock[0] += 10
    shop.carrier.always("422")
    shop.shopper().ask(shop.order())
    shop.carrier.always("in_transit")
    assert not shop.shopper().ask(shop.order()).warnings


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


def test_those_who_share_a_request_that_answers_unknown_all_see_the_scan_as_old(shop, nothing_fresh):
    shop.shopper().ask(order := shop.order())
    until(lambda: shop.read(scans.last_known, order.shipments[0].tracking_number))
    shop.carrier.always("unknown")
    shop.carrier.latency = 0.3
    together = [shop.shopper().begin(f"{order.number} {order.email}") for _ in range(2)]
    assert [parcels(shop.wait(live.finished)) for live in together] == [[("in_transit", True)]] * 2


@pytest.mark.parametrize(("fault", "lasting"), [("422", True), ("400", True), ("500", False), ("429", False)])
def test_only_a_refused_number_is_a_lasting_failure(shop, impatient, fault, lasting):
    shop.carrier.always(fault)
    (failure,) = shop.shopper().ask(shop.order()).results(Failure)
    assert (failure.lasting, "right now" in failure.parcel.explanation) == (lasting, not lasting)
    assert "ups.com" in failure.parcel.link


def test_an_old_order_that_the_carrier_has_never_heard_of_is_no_new_label(shop):
    shop.carrier.always("unknown")
    turns = [shop.shopper().ask(shop.order(placed_on=day(-days))) for days in (6, 56)]
    assert [turn.orders[0].parcels[0].situation for turn in turns] == ["no_information", "never_scanned"]


@pytest.mark.parametrize(("fault", "state"), [("402", "problem"), ("400", "problem"), ("422", "ok")])
def test_health_tells_of_real_calls_that_fail_until_one_works(shop, fault, state):
    shop.carrier.always(fault)
    shop.shopper().ask(shop.order())
    until(lambda: shop.wait(check_tracking, shop.desk.setup).state == state)
    shop.carrier.always("in_transit")
    shop.shopper().ask(shop.order())
    until(lambda: shop.wait(check_tracking, shop.desk.setup).state == "ok")


def test_health_takes_no_web_page_for_the_carrier(shop):
    shop.carrier.always("html")
    assert "not a tracking service" in shop.wait(check_tracking, shop.desk.setup).detail
