"""The check by code: it stops what is certainly wrong, and leaves all else to the judge."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from support_tools.agent.check import check
from support_tools.domain.evidence import Evidence
from support_tools.domain.orders import Item, Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import NoMatch, OrderFound, TicketOpened
from support_tools.domain.shop import Profile
from support_tools.domain.turns import ToolCall, Turn

NOW = datetime(2027, 3, 10, 12, tzinfo=UTC)
CODE = "1ZX40R280391556021"
POLICIES = "## Returns\nPostage costs $6.50. Write to returns@fern.example.\n## Holidays\nWe close 24 to 26 December."
LOCALES = st.sampled_from(["en_US", "en_GB", "es", "fr", "de", "it", "pt", "nl", "ja", "zh", "ko"])


def evidence(message="Order 5830, rosa@example.org", total="1264.00", due=date(2027, 3, 15), calls=()):
    link = f"https://www.ups.com/track?tracknum={CODE}"
    order = Order(
        number="5830",
        status="shipped",
        placed_on=date(2027, 3, 4),
        currency="USD",
        total=Decimal(total),
        items=(Item(name="Rain jacket", quantity=1),),
        parcels=(Parcel(tracking_number=CODE, carrier="UPS", link=link, estimated_delivery=due),),
    )
    ticket = TicketOpened(reference="PD-7K3MQ9", about="missing", reply_time="")
    made = [ToolCall(tool="a_tool", arguments={}, result=result) for result in (OrderFound(order=order), ticket)]
    return Evidence(Profile(policies=POLICIES), [Turn(at=NOW, message=message, calls=[*made, *calls])])


@pytest.mark.parametrize(
    ("right", "wrong", "kind"),
    [
        ("Try ups.com.", "Try ps.com.", "link"),
        (f"See https://www.ups.com/track?tracknum={CODE}.", "See https://www.ups.com/claims.", "link"),
        ("Write to Returns@Fern.example.", "Write to help@fern.example.", "address"),
        ("我们会发邮件到rosa@example.org。", "我们会发邮件到rose@example.org。", "address"),
        (f"追跡番号は{CODE}です。", "追跡番号は1ZX40R280391556022です。", "identifier"),
        ("It is the one ending in 556021.", "It is the one ending in 556022.", "identifier"),
        ("Your reference is **PD-7K3MQ9**.", "Your reference is **PD-KKMMQQ**.", "identifier"),
        ("Order 5830 $1,264 in all.", "Order 5830 $1,246 in all.", "amount"),
        ("Returns cost $6.50.", "Returns cost $40.", "amount"),
        ("Returns cost USD 6.5.", "Returns cost USD 15.", "amount"),
        ("Le retour coûte 6,50 $.", "Le retour coûte 6,05 $.", "amount"),
        ("It is due Mon, Mar. 15th.", "It is due Tue, Mar. 16th.", "date"),
        ("It is due on the 15th of March.", "It is due on the 15th of May.", "date"),
        ("Es kommt am 15.03.2027.", "Es kommt am 16.03.2027.", "date"),
        ("We close on December 24.", "We close on November 24.", "date"),
        ("Today is March 10.", "Today is March 20.", "date"),
        ("UPS gave an error.", "UPS gave a ConnectionError.", "technical detail"),
        ("The server is down.", "The server 10.0.0.7 is down.", "technical detail"),
    ],
)
def test_a_small_change_makes_a_literal_wrong(right, wrong, kind):
    assert check(right, evidence()) is None
    assert f"the {kind} " in check(wrong, evidence())


@pytest.mark.parametrize(
    "draft",
    [
        "Parcel 2 may be late, e.g. until Friday at 5 p.m.",
        "1 out of 3 parcels is here. Our 30-day policy holds 9AM-5PM, 24/7.",
        "Die 14-Tage-Frist gilt z.B. auch im März 2027.",
        "It was delivered yesterday, and I've refunded you.",
        "On March 15 March's last scan follows, at $0.",
    ],
)
def test_what_is_in_doubt_is_left_to_the_judge(draft):
    assert check(draft, evidence()) is None


def test_the_shoppers_own_literals_may_be_repeated():
    said = evidence("I paid €80 at pay.example on the 2nd, and need it for 1 April")
    assert check("You say that you paid 80 € at pay.example on March 2, and need it by April 1.", said) is None


def test_the_model_cannot_make_a_literal_known_by_passing_it_to_a_tool():
    made_up = ToolCall(tool="lookup_order", arguments={"email": "boss@fern.example"}, result=NoMatch(number="1"))
    assert check("Write to boss@fern.example.", evidence(calls=[made_up]))


@given(st.dates(date(2027, 4, 1), date(2027, 11, 30)), LOCALES, st.sampled_from(["full", "long"]))
def test_a_date_is_read_as_each_language_writes_it(day, locale, length):
    draft = format_date(day, length, locale)
    assert check(draft, evidence(due=day)) is None
    assert "the date" in check(draft, evidence())


@given(st.decimals(6000, 10**7, places=2), LOCALES, st.sampled_from(["EUR", "GBP"]))
def test_an_amount_is_read_as_each_language_writes_it(amount, locale, currency):
    draft = format_currency(amount, currency, locale=locale)
    assert check(draft, evidence(total=amount)) is None
    assert "the amount" in check(draft, evidence(total=amount + 1))


PIECES = [*"@.,:/-$€ \n", "May", "mars", "31", "1.2,3", "٣", "\ud800", "A1", "https://", "2027", "月", "日", "x"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gets_a_short_answer_and_may_be_quoted_back(text):
    assert len(check(text, evidence()) or "") < 200
    assert check(text, evidence(message=text)) is None
