"""Claude's loop, through the real SDK."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support_tools.domain.clock import now
from support_tools.domain.orders import Order
from support_tools.domain.resilience import Breaker
from support_tools.domain.results import Failure, TicketOpened
from support_tools.domain.turns import Step
from support_tools.store import tickets
from support_tools.tools import TOOLS
from tests.fakes.carrier import FAULTS, UPSTREAM
from tests.fakes.claude import DEAD_ENDS, OUTAGES, Slow, blocks, call, say
from tests.shop import parcels, warned

HONEST = "Sorry, I couldn't get tracking from UPS just now. Shall I try again?"


def test_the_usual_question_costs_one_model_call_and_the_card_comes_first(claude_shop):
    live = claude_shop.shopper().begin(f"{(order := claude_shop.order(3)).number} {order.email}")
    turn = claude_shop.wait(live.finished)
    assert (turn.responder, turn.reply, turn.warnings) == ("claude", "Happy to help.", [])
    (request,) = claude_shop.claude.requests
    assert [use["name"] for use in blocks(request, "tool_use")] == ["lookup_order", *["get_tracking_status"] * 3]
    assert request["cache_control"] == {"type": "ephemeral"}
    card = live.events[live.events.index(Step(text="Writing a reply")) - 1]
    assert isinstance(card, Order) and [parcel.status for parcel in card.parcels] == ["in_transit"] * 3


def test_a_number_and_an_email_in_separate_messages_cost_one_call_each(claude_shop):
    order, shopper = claude_shop.order(), claude_shop.shopper()
    shopper.say(f"where is #{order.number}")
    turn = shopper.say(order.email)
    assert parcels(turn) == [("in_transit", False)] and len(claude_shop.claude.requests) == 2


def test_claude_can_make_the_calls_itself_and_one_step_is_answered_in_one_message(claude_shop):
    order = claude_shop.order(2)
    track = [call("get_tracking_status", tracking_number=parcel.tracking_number)[0] for parcel in order.shipments]
    claude_shop.claude.script = [
        say(" ") + call("lookup_order", order_number=int(order.number), email=order.email),
        track,
    ]
    turn = claude_shop.shopper().say("hello")
    assert parcels(turn) == [("in_transit", False)] * 2 and not turn.warnings
    assert len(claude_shop.claude.requests[-1]["messages"][-1]["content"]) == 2


def test_the_model_never_gets_the_stored_email_or_postcode(claude_shop):
    order = claude_shop.order()
    claude_shop.wait(claude_shop.desk.sign_in, "browser", order.email, now() + timedelta(hours=1))
    shopper = claude_shop.shopper()
    shopper.conversation = claude_shop.wait(claude_shop.desk.chat, "browser", 1).conversation.secret
    assert shopper.say("Where is my order?").orders
    sent = json.dumps(claude_shop.claude.requests)
    assert order.email not in sent and order.postcode not in sent


@pytest.mark.parametrize(
    ("bad", "told"),
    [
        (call("send_the_drone"), "no such tool"),
        (call("lookup_order", number="1"), "order_number: Field required"),
        (call("get_tracking_status", tracking_number="1ZSOMEONEELSES"), "not on an order that is open"),
        (call("send_code", email="someone@example.com"), "only to the address that the shopper typed"),
    ],
)
def test_a_bad_call_is_an_error_result_with_a_warning_and_the_loop_goes_on(claude_shop, bad, told):
    claude_shop.claude.script = [bad]
    turn = claude_shop.shopper().ask(claude_shop.order())
    result = blocks(claude_shop.claude.requests[-1], "tool_result")[-1]
    assert result["is_error"] and told in result["content"]
    assert (turn.responder, warned(turn)) == ("claude", {"agent"})
    assert not claude_shop.read(tickets.counts) and "1ZSOMEONEELSES" not in claude_shop.carrier.asked


def test_a_bug_in_a_tool_is_a_failure_and_its_text_goes_nowhere(claude_shop, monkeypatch, capsys):
    async def broken(visit, **arguments):
        raise RuntimeError(UPSTREAM)

    monkeypatch.setattr("support_tools.agent.turn.TOOLS", [replace(tool, function=broken) for tool in TOOLS])
    turn = claude_shop.shopper().ask(claude_shop.order())
    logged = "".join(capsys.readouterr())
    assert warned(turn) == {"orders"} and "RuntimeError" in logged
    assert UPSTREAM not in json.dumps(claude_shop.claude.requests) + turn.model_dump_json() + logged


@pytest.mark.parametrize("fault", [fault for fault in OUTAGES + DEAD_ENDS if fault != "429"])
def test_the_builtin_responder_steps_in_and_claude_resumes(claude_shop, impatient, fault):
    shopper = claude_shop.shopper()
    claude_shop.claude.always(fault)
    turn = shopper.ask(claude_shop.order())
    assert (turn.responder, warned(turn)) == ("builtin", {"model"}) and "on its way" in turn.reply
    assert "UNFINISHED" not in turn.reply and "open_ticket" not in [call.tool for call in turn.calls]
    claude_shop.claude.always(say("Happy to help."))
    assert shopper.say("thanks").responder == "claude"


def test_the_builtin_responder_finishes_what_claude_began(claude_shop):
    order = claude_shop.order()
    claude_shop.claude.script = [call("lookup_order", order_number=order.number, email=order.email), "401"]
    turn = claude_shop.shopper().say("hola")
    assert (turn.responder, parcels(turn)) == ("builtin", [("in_transit", False)])


def test_a_hiccup_that_passes_is_no_failure(claude_shop):
    claude_shop.claude.script = ["529"]
    turn = claude_shop.shopper().say("hello")
    assert (turn.reply, turn.warnings) == ("Happy to help.", [])


@pytest.mark.parametrize(("fault", "requests"), [("401", 5), ("429", 1), ("refusal", 8)])
def test_outages_open_the_breaker_and_refusals_do_not(claude_shop, fault, requests):
    claude_shop.claude.always(fault)
    assert all(warned(claude_shop.shopper().say("hello")) == {"model"} for _ in range(8))
    assert len(claude_shop.claude.requests) == requests


def test_the_timeline_keeps_the_cause_while_the_breaker_is_open(claude_shop):
    claude_shop.claude.always("spend limit")
    *_, (last_call,), (skipped,) = (claude_shop.shopper().say("hello").model_calls for _ in range(6))
    assert "spend limit" in last_call.outcome and UPSTREAM not in last_call.outcome
    assert skipped.outcome.startswith("Not called") and last_call.outcome in skipped.outcome


def test_a_model_that_is_always_too_slow_is_paid_for_and_opens_the_breaker(claude_shop, monkeypatch):
    claude_shop.shopper().say("hello")  # The first turn loads the SDK's types.
    monkeypatch.setattr("support_tools.agent.calls.WRITER_DEADLINE", 2)
    claude_shop.claude.always(Slow(60, say("Too late.")))
    running = [claude_shop.shopper().begin("hello") for _ in range(5)]
    turns = [claude_shop.wait(live.finished) for live in running]
    assert all(warned(turn) == {"model"} and turn.model_calls[0].micro_usd >= 2000 for turn in turns)
    assert claude_shop.desk.setup.claude.breaker.state == "open"


def test_a_model_that_only_pings_while_it_thinks_is_not_silent(claude_shop, monkeypatch):
    monkeypatch.setattr("support_tools.agent.claude.SILENCE", 1)
    claude_shop.claude.script = [Slow(1.5, say("Let me help."))]
    assert claude_shop.shopper().say("hello").reply == "Let me help."


@pytest.mark.parametrize(("model", "effort"), [("claude-haiku-4-5", None), ("claude-opus-4-6", "low")])
def test_effort_goes_only_to_models_that_take_it(open_shop, model, effort):
    shop = open_shop(claude=True, model=model, input_price_usd=1, output_price_usd=5)
    assert shop.shopper().say("hello").responder == "claude"
    assert shop.claude.requests[0].get("output_config", {}).get("effort") == effort


def test_claude_opens_the_request_that_a_shopper_asks_for_in_any_words(claude_shop):
    order, shopper = claude_shop.order(), claude_shop.shopper()
    shopper.ask(order)
    claude_shop.claude.script = [call("open_ticket", kind="missing", order_number=order.number)]
    turn = shopper.say("Three weeks and nothing. Get someone to chase it up")
    assert not turn.warnings and "missing" in [ticket.about for ticket in turn.results(TicketOpened)]


@pytest.mark.parametrize(("tokens", "requests"), [(1000, 6), (80_000, 2)])
def test_steps_and_tokens_are_capped(claude_shop, tokens, requests):
    claude_shop.claude.usage = {"input_tokens": tokens}
    claude_shop.claude.otherwise = lambda request: call("list_orders")
    turn = claude_shop.shopper().ask(claude_shop.order())
    assert len(claude_shop.claude.requests) == requests
    assert warned(turn) == {"agent"} and "on its way" in turn.reply


def test_tool_calls_are_capped(claude_shop):
    claude_shop.claude.script = [[call("look_up_policy", question=f"question {n}")[0] for n in range(20)]]
    turn = claude_shop.shopper().say("hello")
    assert len(turn.results(Failure)) == 4 and warned(turn) == {"agent"}


def test_staff_can_turn_claude_off(claude_shop):
    claude_shop.set(use_claude=False)
    turn = claude_shop.shopper().say("hello")
    assert (turn.responder, turn.warnings, claude_shop.claude.requests) == ("builtin", [], [])


def test_any_mix_of_faults_ends_in_a_reply_a_valid_next_request_and_a_warning(claude_shop, impatient):
    names = st.sampled_from([*(tool.name for tool in TOOLS), "unknown"])
    fields = st.sampled_from(["order_number", "email", "tracking_number", "question", "kind", "until", "code", "x"])
    arguments = st.dictionaries(
        fields, st.sampled_from(["", "\x00", "person", "delivered", 7, None, ["a"]]), max_size=2
    )
    uses = st.lists(st.tuples(names, arguments), min_size=1, max_size=3)
    moves = st.one_of(uses, st.sampled_from([*OUTAGES, *DEAD_ENDS, say(HONEST), say("\x00 \n")]))
    outcomes = st.sampled_from(["in_transit", "delivered", "unknown", *FAULTS])

    @settings(max_examples=60)
    @given(st.lists(outcomes, max_size=3), st.lists(moves, max_size=7))
    def check(carrier, script):
        order, shopper = claude_shop.order(len(carrier)), claude_shop.shopper()
        services, model = claude_shop.wait(claude_shop.desk.setup.parts)
        services.tracker.carrier.breaker, model.breaker = Breaker(), Breaker()
        claude_shop.carrier.behaviour = lambda code: carrier[int(code[-1])]
        claude_shop.claude.script = [
            [call(name, **given)[0] for name, given in move] if isinstance(move[0], tuple) else move for move in script
        ]
        turn = shopper.ask(order)
        assert turn.reply and UPSTREAM not in turn.model_dump_json()
        assert {failure.source for failure in turn.results(Failure)} <= warned(turn)
        assert ("carrier" in warned(turn)) == any(outcome in FAULTS for outcome in carrier)
        claude_shop.claude.script = []
        model.breaker = Breaker()
        assert shopper.say("thanks").model_calls[0].outcome == "end_turn"

    check()
