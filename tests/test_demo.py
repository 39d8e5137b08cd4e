"""The demo shop, its switches and the drill."""

import asyncio
from datetime import timedelta

import pytest

from support_tools.demo import drill, history, outages
from support_tools.demo import shop as demo
from support_tools.domain.clock import now, stopped_at
from support_tools.domain.period import Period
from support_tools.domain.results import TicketOpened
from support_tools.settings import Settings
from support_tools.staff import people, search
from support_tools.staff.accounts import Accounts
from support_tools.staff.health import doctor
from support_tools.staff.reports import activity, outcomes, workload
from support_tools.store import orders, outbox, tickets
from support_tools.store.database import open_database
from tests.product import until
from tests.shop import parcels, warned

SITUATIONS = [
    ["on_time"], ["on_time", "out_for_delivery", "delivered"], ["out_for_delivery"], ["delivered"], [],
    ["label_only"], ["stuck"], ["pickup"], ["returning"], [],
]  # fmt: skip


@pytest.fixture
def demo_shop(open_shop):
    shop = open_shop(demo=True)
    shop.write(outages.switch, outages.ALL_HEALTHY)
    return shop


@pytest.mark.parametrize("days_later", [0, 200])
def test_the_showcase_holds_on_any_day(demo_shop, monkeypatch, days_later):
    monkeypatch.setattr("support_tools.domain.shop.now", lambda: now() + timedelta(days=days_later))
    monkeypatch.setattr("support_tools.tracking.replies.now", lambda: now() + timedelta(days=days_later))
    demo_shop.restart()
    turns = [demo_shop.shopper().say(case.question) for case in demo.SHOWCASE]
    assert [[parcel.situation for parcel in turn.orders[0].parcels] for turn in turns] == SITUATIONS


def test_the_shop_is_the_same_every_time(demo_shop, tmp_path):
    with open_database(tmp_path / "other.db") as other, other.writing() as db:
        demo.stock(db)
        assert orders.count(db) == 500 and orders.find(db, "4300") == demo_shop.read(orders.find, "4300")


def test_the_demo_has_two_weeks_of_history_with_an_outage_and_nothing_on_the_showcase(demo_shop):
    for _ in range(2):
        demo_shop.wait(history.write, demo_shop.database)
    period = Period(demo.profile(), 15)
    assert demo_shop.read(tickets.counts) == {"closed": 5, "answered": 2, "waiting": 5}
    days = demo_shop.read(outcomes.count, period).days
    assert sum(bool(day) for day in days.values()) >= 13
    assert 1 <= sum(bool(day.warnings) for day in demo_shop.read(activity.days, period)) <= 2
    assert demo_shop.read(outcomes.unanswered, period, 5) and demo_shop.read(workload.count, period).closing.of == 5
    for case in demo.SHOWCASE:
        assert not demo_shop.read(search.conversations, search.Search(case.email), 0, 1)
        assert not demo_shop.read(tickets.of_customer, [case.number], case.email)
    assert not demo_shop.read(doctor.failing_now, demo_shop.desk.setup) and not demo_shop.read(outbox.latest, 1)
    made_up = demo_shop.read(people.names)[-1]
    assert demo_shop.wait(Accounts(demo_shop.desk.setup, "right").log_in, "", "client", name=made_up) is None

    with stopped_at(now() + timedelta(days=20)):
        asyncio.run(history.write(demo_shop.database))
    assert sum(demo_shop.read(tickets.counts).values()) == 24


def test_a_switch_sets_aside_fresh_scans_and_the_breaker(demo_shop):
    def ask():
        return demo_shop.shopper().say(demo.SHOWCASE[0].question)

    assert not ask().warnings
    demo_shop.write(outages.switch, {"carrier": "flaky"}, 1)
    assert all(parcels(ask()) == [("in_transit", True)] for _ in range(6))
    demo_shop.write(outages.switch, {}, 0)
    assert not ask().warnings


def test_a_ticket_opens_while_orders_carrier_and_model_are_all_down(demo_shop):
    demo_shop.write(outages.switch, {"orders": "errors", "carrier": "errors", "model": "errors"})
    shopper = demo_shop.shopper()
    assert warned(shopper.say("cancel order 4525, cleo@example.com")) == {"orders", "model"}
    (ticket,) = shopper.say("yes").results(TicketOpened)
    assert (ticket.about, ticket.unverified) == ("cancel", True)
    assert ticket.reference in until(lambda: demo_shop.read(outbox.latest, 1))[0].subject
    assert not demo_shop.mail.received and not demo_shop.carrier.asked


def test_the_switches_never_reach_a_real_shop(open_shop, demo_shop):
    demo_shop.write(outages.switch, {"orders": "errors", "carrier": "errors", "model": "errors"})
    real = open_shop()
    assert not real.shopper().ask(real.order()).warnings
    assert not real.shopper().say(demo.SHOWCASE[0].question).orders


@pytest.mark.parametrize(
    ("broken", "stand_in", "miss"),
    [
        ("support_tools.tools.visit.Visit.warn", lambda visit, alert: None, "wrong warning"),
        ("support_tools.tracking.tracker.tracked", lambda parcel, *args, **options: parcel, "wrong facts"),
    ],
)
def test_the_drill_fails_when_the_product_does(monkeypatch, tmp_path, broken, stand_in, miss):
    monkeypatch.setattr(drill, "OUTAGES", {name: drill.OUTAGES[name] for name in ("healthy", "carrier errors")})
    settings = Settings(_env_file=None, data_dir=tmp_path, database_url="postgresql://127.0.0.1:1/never")
    assert not any(cell.misses for cell in asyncio.run(drill.run(settings)))
    monkeypatch.setattr(broken, stand_in)
    cells = asyncio.run(drill.run(settings))
    assert {one for cell in cells for one in cell.misses} == {miss} and "MISS" in drill.table(cells)
    assert not list(tmp_path.iterdir())
