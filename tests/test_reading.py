"""What the built-in responder understands of one message."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support_tools.agent.reading import read
from support_tools.agent.reading.vocabulary import vocabulary
from support_tools.domain.reading import Expecting, Reading

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
CASES = Path(__file__).parent / "cases"
EXPECTATIONS = [None, "number", "proof", "email", "code", "address"]


@pytest.mark.parametrize(
    ("message", "numbers"),
    [
        *((message, "4521") for message in (
            "#4521", "order no. 4521", "order4521", "4521 sam@example.com", "where is 4521", "cancel 4521",
            "pedido 4521", "Bestellung 4521", "4521", "it's 4521", "order 4521 may be lost", "order 4521 2 days late",
            "order 4521 item arrived broken", "order 4521 is wrong", "4521, not 4512", "order 4521 cost $1200",
        )),
        ("#7001, SHOPPER7001@EXAMPLE.COM", "7001"),
        ("order DE-77, jo@example.com", "DE-77"),
        ("orders 4521 and 4522", "4521 4522"),
        ("4521 4522", "4521 4522"),
        ("not 4521, I meant 4522", "4522"),
        ("order 4521, sorry I meant 4522", "4522"),
        ("purchase 00550917", "00550917"),
        ("order #7", "7"),
        ("order number 42", "42"),
        ("order 7, a@example.com", "7"),
        ("SO-1001", "SO-1001"),
        ("#EN1001", "EN1001"),
    ],
)  # fmt: skip
def test_order_numbers(message: str, numbers: str) -> None:
    assert read(message).numbers == tuple(numbers.split())


@pytest.mark.parametrize(
    "message",
    [
        "refund $1350", "refund 1725 dollars", "I paid 1725", "ordered on 12/03/2026", "waiting since 2025",
        "it was due 3 March 2026 at 14:30", "I want to order 1000 units", "call me on 555-123-4567", "07911 123456",
        "+44 7911 123456", "jo4521@example.com", "https://example.com/order/4521", "1Z999AA10123456784",
        "9400100000000000000017", "tracking number 123456789012", "ticket PD-7K3MQ9", "I live at 1234 Elm Street",
        "zip 90210", "invoice #73016", "the card ending in 4242", "can I order 5",
    ],
)  # fmt: skip
def test_other_digits_are_no_order_number(message: str) -> None:
    assert read(message).numbers == read(f"{message}, sam@example.com").numbers == ()


@pytest.mark.parametrize(
    "message",
    ["It's Sam@Example.com.", "sam@example.com, not jo@example.com", "jo@example.com sorry I meant sam@example.com"],
)
def test_email(message: str) -> None:
    assert read(message).email == "sam@example.com"


@pytest.mark.parametrize(
    ("message", "expecting", "reading"),
    [
        ("order 1002, zip 02134", None, Reading(numbers=("1002",), postcode="02134")),
        ("1002 02134", None, Reading(numbers=("1002",), postcode="02134")),
        ("order 1002 sw1a 1aa", None, Reading(numbers=("1002",), postcode="SW1A 1AA")),
        ("K1A 0B1", None, Reading(postcode="K1A 0B1")),
        ("1012 ab", "proof", Reading(postcode="1012 AB")),
        ("02134", "proof", Reading(postcode="02134")),
        ("#4522", "proof", Reading(numbers=("4522",))),
        ("77", "number", Reading(numbers=("77",))),
        ("123 456", "code", Reading(code="123456")),
        ("12345", "code", Reading()),
        ("nothing came", "code", Reading(cues=frozenset({"retry"}))),
        ("send a new one", "code", Reading(cues=frozenset({"retry"}))),
        ("my code is 123456", None, Reading(code="123456")),
        ("1200 Return Lane, Apt #41", "address", Reading()),
        ("order 4521: 12 Elm St", "address", Reading(numbers=("4521",))),
        ("actually, cancel it", "address", Reading(topic="cancel")),
    ],
)
def test_what_was_asked_for_decides(message: str, expecting: Expecting | None, reading: Reading) -> None:
    assert read(message, expecting) == reading


@pytest.mark.parametrize(
    ("message", "meaning"),
    [
        ("Where is my order?", "order_status"),
        ("Try again", "other retry"),
        ("Talk to a person", "human"),
        ("Yes, please", "other yes"),
        ("No, thanks", "other no"),
        ("I don't have my order number", "other no_number"),
        ("Show my orders", "other my_orders"),
        ("Email me when tracking is back", "other watch_tracking"),
        ("Email me when it's delivered", "other watch_delivery"),
        ("Stop the emails", "other stop_watching"),
        ("Report a missing parcel", "order_status missing"),
        ("Report a damaged parcel", "return damaged"),
        ("Cancel an order", "cancel"),
        ("Return an item", "return"),
        ("Change my address", "address"),
        ("What is your return policy?", "return policy"),
        ("Where is order 4521?", "order_status"),
        ("Where is order 4521? My email is sam@example.com", "order_status"),
        ("4521 sam@example.com", "other"),
        ("My order number is 4521", "other"),
        ("I don't want to cancel, just where is it", "order_status follow_up"),
        ("Order 4521 says delivered but I don't have it", "order_status missing"),
        ("my parcel is late", "order_status"),
        ("I lost my order number", "other no_number"),
        ("yes, email me", "other yes watch_tracking watch_delivery"),
        ("let me know when it arrives", "other watch_delivery"),
        ("ok go ahead", "other yes"),
        ("never mind", "other no"),
        ("ok thanks, bye", "other thanks"),
        ("hello", "other greeting"),
        ("how long does shipping take", "other policy"),
        ("do you ship to Canada?", "other policy"),
        ("when are you open", "other policy"),
        ("can I pay with PayPal?", "other policy"),
        ("I didn't get the code", "other retry"),
        ("try again later and email me when tracking is back", "other watch_tracking"),
        ("cancel it now or I call my bank", "cancel"),
        ("please don't cancel", "other"),
        ("I don't want to change my address", "other"),
        ("no thanks, I don't need it", "other no"),
        ("no, order 4522", "other"),
        ("any news on my request?", "other my_ticket"),
        ("am I talking to a bot?", "other who"),
        ("are you a real person?", "other who"),
        ("are you a bot? I want a person", "human"),
    ],
)
def test_topic_and_cues(message: str, meaning: str) -> None:
    topic, *cues = meaning.split()
    reading = read(message)
    assert (reading.topic, reading.cues) == (topic, set(cues))


@pytest.mark.parametrize(
    "message",
    [
        "and the other parcel?", "Thanks. Anything new?", "when?", "which carrier?", "what did I order?",
        "how much was it?", "still there?", "when will it arrive?",
    ],
)  # fmt: skip
def test_follow_ups(message: str) -> None:
    assert "follow_up" in read(message).cues


@pytest.mark.parametrize("message", ["no tracking yet", "ok but where is it", "no it hasn't arrived", "not sure"])
def test_yes_and_no_are_answers_only(message: str) -> None:
    assert not read(message).cues & {"yes", "no"}


@pytest.mark.parametrize(
    "message",
    [
        "are you a human?", "I don't need an agent", "the delivery person left it outside", "someone stole my parcel",
        "I contacted customer service last week", "the agent said it would ship today",
    ],
)  # fmt: skip
def test_mentioning_a_person_calls_nobody(message: str) -> None:
    assert read(message).topic != "human"


@pytest.mark.parametrize("path", sorted(CASES.glob("topics_[0-9]*.jsonl")), ids=lambda path: path.stem)
def test_topics_meet_their_targets(path: Path) -> None:
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for is_other, target in ((False, 0.90), (True, 0.95)):
        group = [case for case in cases if (case["topic"] == "other") == is_other]
        misses = [case for case in group if read(case["message"]).topic != case["topic"]]
        assert len(misses) <= (1 - target) * len(group), misses


def test_mentions_and_cues_meet_their_target() -> None:
    cases = [json.loads(line) for line in (CASES / "topics_details.jsonl").read_text("utf-8").splitlines()]
    misses = []
    for case in cases:
        reading = read(case["message"], case.get("expecting"))
        found = (list(reading.numbers), reading.email, reading.postcode, reading.code)
        assert set(reading.numbers) <= set(case.get("numbers", [])), case
        wanted = (case.get("numbers", []), case.get("email"), case.get("postcode"), case.get("code"))
        if found != wanted or reading.cues - {"greeting", "thanks"} != set(case.get("cues", [])):
            misses.append(case)
    assert len(misses) <= 0.02 * len(cases), misses


def test_rules_name_only_concepts_and_phrases_that_exist() -> None:
    words = vocabulary()
    concepts = {"BREAK", "DIGITS"}.union(*words.concepts.values())
    assert {tag for tag in words.tags_in_rules if tag.isupper()} <= concepts
    assert {tag.replace("-", " ") for tag in words.tags_in_rules if "-" in tag} <= set(words.concepts)


PIECES = st.sampled_from(["order", "#", "4521", "02134", "zip", "code", "not", "and", "jo@example.com", ",", " ", "-"])


@quick
@given(st.lists(PIECES | st.text(st.characters(), max_size=8)).map(" ".join), st.sampled_from(EXPECTATIONS))
def test_any_text_is_read_and_no_number_is_invented(message: str, expecting: Expecting | None) -> None:
    assert all(number in message.upper() for number in read(message, expecting).numbers)


@quick
@given(st.integers(100, 10**12), st.sampled_from(["where is order {}?", "#{}", "cancel order no. {}, jo@example.com"]))
def test_an_introduced_number_is_always_found(number: int, template: str) -> None:
    assert read(template.format(number)).numbers == (str(number),)
