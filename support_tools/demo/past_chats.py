"""The kinds of conversation in the demo's past. Their cards come from the simulator, as of the clock's day."""

from collections.abc import Iterator
from random import Random
from typing import Literal, NamedTuple

from pydantic import BaseModel

from support_tools.demo import shop
from support_tools.demo.simulator import Simulator
from support_tools.demo.stories import story_of
from support_tools.domain.clock import now
from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import Failure, NoMatch, OrderFound, Passage, Policy, Result, TicketKind, Tracked
from support_tools.domain.turns import Alert, ToolCall, Turn
from support_tools.orders.book import for_shopper
from support_tools.tracking.replies import TrackerReply
from support_tools.tracking.situations import explained, tracked


class Event(NamedTuple):
    minutes: int
    """Since the ticket was opened."""
    who: str
    action: Literal["write", "reply", "note", "take", "close"]
    text: str = ""


class TicketScript(BaseModel):
    hours_ago: float
    kind: TicketKind
    story: str | None = None
    message: str
    events: list[Event] = []


class Script(BaseModel):
    """data/demo_history.toml."""

    team: list[str]
    tracking: list[str]
    vague: list[str]
    greetings: list[str]
    uncovered: list[str]
    replies: dict[str, str]
    policies: dict[str, list[str]]
    tickets: list[TicketScript]


class Shopper:
    """One shopper, with one order."""

    def __init__(self, script: Script, random: Random, case: shop.Showcase, *, carrier_down: bool = False) -> None:
        self.script, self.random, self.case, self.carrier_down = script, random, case, carrier_down
        self.shop = shop.profile()
        self.facts = {"number": case.number, "email": case.email, "item": next(iter(case.contents)).lower()}

    def chat(self) -> list[Turn]:
        kinds = {self._track: 45, self._track_slowly: 22, self._policy: 22, self._uncovered: 6, self._give_up: 5}
        (kind,) = self.random.choices(list(kinds), list(kinds.values()))
        return list(kind())

    def look_up(self, message: str) -> Turn:
        order = for_shopper(shop.record(self.case, self.shop.today()))
        calls = [self.call("lookup_order", OrderFound(order=order), order_number=order.number)]
        news = [self._news(parcel) for parcel in order.parcels]
        calls += [
            self.call("get_tracking_status", result, tracking_number=parcel.tracking_number)
            for parcel, result in zip(order.parcels, news, strict=True)
        ]
        order = order.model_copy(update={"parcels": tuple(result.parcel for result in news)})
        turn = Turn(message=message, reply=_told(order), topic="order_status", outcome="answered", orders=[order])
        turn.calls = calls
        if self.carrier_down and news:
            turn.outcome = "unanswered"
            turn.warnings = [Alert(source="carrier", text=self.reply("outage", carrier=self.case.carrier))]
        return turn

    def call(self, tool: str, result: Result, **arguments: str) -> ToolCall:
        failed, typical_ms = isinstance(result, Failure), 240 if tool == "get_tracking_status" else 6
        took = round((1600 if failed else typical_ms) * self.random.lognormvariate(0, 0.4))
        return ToolCall(tool=tool, arguments=arguments, result=result, attempts=3 if failed else 1, duration_ms=took)

    def reply(self, name: str, **facts: str) -> str:
        return self.script.replies[name].format(**self.facts | facts)

    def _one_of(self, messages: list[str]) -> str:
        return self.random.choice(messages).format(**self.facts)

    def _news(self, parcel: Parcel) -> Tracked | Failure:
        story = story_of(parcel.tracking_number)
        if self.carrier_down or story is None:
            blind = explained(parcel, "unavailable")
            return Failure(source="carrier", message="The carrier answered with an error (503).", parcel=blind)
        tracker = Simulator(self.shop.today()).tracker(parcel.tracking_number, parcel.carrier, story)
        return Tracked(parcel=tracked(parcel, TrackerReply(**tracker).tracking(now()), self.shop))

    def _track(self) -> Iterator[Turn]:
        yield self.look_up(self._one_of(self.script.tracking))

    def _track_slowly(self) -> Iterator[Turn]:
        yield Turn(message=self._one_of(self.script.vague), reply=self.reply("details"), topic="order_status")
        yield self.look_up(f"{self.case.number} {self.case.email}")

    def _policy(self) -> Iterator[Turn]:
        title = self.random.choice(list(self.script.policies))
        passage = Passage(title=title, text=self.shop.policies.partition(f"## {title}\n")[2].partition("\n")[0])
        message = self._one_of(self.script.policies[title])
        calls = [self.call("look_up_policy", Policy(passages=(passage,)), question=message)]
        yield Turn(message=message, reply=passage.text, outcome="answered", calls=calls)

    def _uncovered(self) -> Iterator[Turn]:
        message = self._one_of(self.script.uncovered)
        calls = [self.call("look_up_policy", Policy(passages=()), question=message)]
        yield Turn(message=message, reply=self.reply("uncovered"), outcome="unanswered", calls=calls)

    def _give_up(self) -> Iterator[Turn]:
        number = self.case.number
        yield Turn(message=self._one_of(self.script.greetings), reply=self.reply("greeting"))
        calls = [self.call("lookup_order", NoMatch(number=number), order_number=number)]
        message, reply = f"order {number}, {self.case.email.replace('@', '1@')}", self.reply("no_match")
        yield Turn(message=message, reply=reply, topic="order_status", outcome="unanswered", calls=calls)


def _told(order: Order) -> str:
    sentences = (f"{parcel.explanation} {parcel.next_step}".strip() for parcel in order.parcels)
    return " ".join([f"I found order {order.number}.", *sentences, order.explanation]).strip()
