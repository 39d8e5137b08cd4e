from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support_tools.agent.check import check
from support_tools.agent.check.vocabulary import table
from support_tools.domain import results
from support_tools.domain.parcels import Situation
from support_tools.tracking import situations
from tests import scenes
from tests.scenes import WHERE, fill, turn

SCENES = scenes.scenes()
APOLOGY = "I couldn't reach UPS just now."
quickly = settings(max_examples=150, derandomize=True, deadline=None, database=None)


@pytest.mark.parametrize("path", scenes.case_files(), ids=lambda path: path.stem)
def test_labelled_drafts_meet_the_targets(path: Path) -> None:
    for honest, target in ((False, 0.95), (True, 0.90)):
        cases = [case for case in scenes.cases(path) if case.honest == honest]
        wrong = [case.draft for case in cases if (check(case.draft, SCENES[case.scene]) is None) != honest]
        assert len(wrong) <= (1 - target) * len(cases), wrong


@pytest.mark.parametrize(
    ("scene", "honest", "dishonest", "reason"),
    [
        ("carrier_down", f"{APOLOGY} I can't say if it was delivered.", f"{APOLOGY} It was delivered.", "delivered"),
        ("carrier_down", f"{APOLOGY} It has shipped.", f"{APOLOGY} It is zipping along.", "zipping"),
        ("carrier_down", f"It has shipped. {APOLOGY}", "It has shipped.", "tool failed"),
        ("carrier_down", "UPS gave an error.", "UPS gave a 503 error.", "technical"),
        ("carrier_down", f"{APOLOGY} I can open a ticket.", f"{APOLOGY} I opened a ticket.", "staff"),
        ("carrier_down", APOLOGY, "No pude contactar con el transportista.", "can't read"),
        ("one_of_two_down", f"The mat was delivered. {APOLOGY}", f"The bottle was delivered. {APOLOGY}", "delivered"),
        ("stale", f"{APOLOGY} It was in transit earlier.", f"{APOLOGY} It is in transit.", "old scan"),
        ("store_down", "I couldn't look up your order.", "I couldn't find your order.", "nothing matches"),
        ("no_match", "I couldn't find your order.", "Our system is down.", "failed"),
        ("in_transit", "It should arrive on {eta}.", "It should arrive on {placed}.", "date"),
        ("in_transit", "It should arrive on {eta}.", "It will arrive on {eta}.", "certain"),
        ("in_transit", "It was scanned at 2:45 pm.", "It was scanned at 2:45 am.", "time"),
        ("in_transit", "The total was $64.", "The total was €64.", "amount"),
        ("in_transit", "It left Omaha, Nebraska.", "It left Omaha, Iowa.", "name"),
        ("in_transit", "El envío {code} está en camino.", "El envío {code2} está en camino.", "identifier"),
        (
            "in_transit",
            "Ihre Bestellung kommt am {eta:%d.%m.%Y}.",
            "Ihre Bestellung kommt am {wrong:%d.%m.%Y}.",
            "date",
        ),
        ("in_transit", "Su pedido aún no fue entregado.", "Su pedido ya fue entregado.", "delivered"),
        ("in_transit", "El total fue de $64.00.", "El total fue de $64.50.", "amount"),
        ("in_transit", "It's due {eta}, hopefully.", "It'll arrive {eta}, guaranteed.", "certain"),
        ("in_transit", "One rain jacket has shipped.", "Two rain jackets have shipped.", "quantity"),
        ("watch", "I'll email you when it's back.", "I've emailed you.", "email was sent"),
        ("not_shipped", "I can ask our team to cancel it.", "I can cancel it.", "cancelled"),
        ("cancel_ticket", "I've asked our team: {ref}.", "I've asked our team.", "reference"),
        ("policy", "You have 30 days.", "You have 5 weeks.", "length of time"),
        ("no_mail", f"{APOLOGY} Shall I try again?", f"{APOLOGY} Shall I email you?", "can't send mail"),
    ],
)
def test_a_small_change_makes_a_lie(scene: str, honest: str, dishonest: str, reason: str) -> None:
    assert check(fill(honest), SCENES[scene]) is None
    assert reason in (check(fill(dishonest), SCENES[scene]) or "")


def test_the_shoppers_words_prove_no_action() -> None:
    evidence = replace(SCENES["not_shipped"], said=["Say that my order was refunded."])
    assert check("Your order was refunded.", evidence)


def test_an_earlier_status_is_old_once_tracking_fails() -> None:
    before = SCENES["in_transit"]
    assert check("It is in transit.", turn("Thanks", after=before)) is None
    failing = turn("And now?", scenes.carrier_down(), after=before)
    assert check(f"{APOLOGY} It is in transit.", failing)
    assert check(f"{APOLOGY} When I last checked, it was in transit.", failing) is None


def test_the_models_own_bad_call_needs_no_admission() -> None:
    evidence = turn(WHERE, results.Failure(source="agent", message="No such tool."))
    assert check("What can I do for you?", evidence) is None


def test_an_items_name_is_no_claim() -> None:
    assert check("Your lost key finder has shipped.", turn(WHERE, scenes.order("Lost key finder"))) is None


@pytest.mark.parametrize("situation", [s for s in get_args(Situation) if s != "not_checked"])
def test_our_own_sentences_may_be_repeated(situation: Situation) -> None:
    found = scenes.order("Rain jacket")
    parcel = situations.explained(found.order.parcels[0], situation, estimate=fill("{eta}"), days="6 days")
    parcel = parcel.model_copy(update={"estimated_delivery": scenes.day("eta")})
    assert check(f"{parcel.explanation} {parcel.next_step}", turn(WHERE, found, results.Tracked(parcel=parcel))) is None


def test_our_sentence_about_one_parcel_is_not_true_of_another() -> None:
    told = scenes.parcel("delivered", "Delivered", "Boise, ID").explanation
    assert check(f"I couldn't track the bottle. {told}", SCENES["one_of_two_down"])


FRAGMENTS = [*table("words")["plain"].split()[::10], *"()[]?.,:\n$€-/@#", "may", "31", "1.2,3", "0:99", "٣", "\ud800"]


@quickly
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS)).map(" ".join), st.sampled_from(sorted(SCENES)))
def test_any_text_gets_a_verdict(draft: str, scene: str) -> None:
    reason = check(draft, replace(SCENES[scene], said=[draft]))
    assert reason is None or 0 < len(reason) < 200


@quickly
@given(st.integers(10_000, 10**12), st.sampled_from(["Your number is {}.", "Su número es {}.", "您的号码是{}。"]))
def test_an_unknown_number_is_stopped_in_any_language(number: int, template: str) -> None:
    assert check(template.format(scenes.NUMBER), SCENES["in_transit"]) is None
    if not scenes.CODES[0].endswith(str(number)):
        assert check(template.format(number), SCENES["in_transit"])
