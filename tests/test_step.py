"""The dialogue's step function, over random events."""

from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from support_tools.agent.dialogue import Done, Found, Heard, Scene, StaffSpoke, step
from support_tools.agent.reading.examples import INTENTS
from support_tools.domain.access import Access, Opened
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.orders import Item, Order, OrderStatus
from support_tools.domain.reading import Mentions, Point, Reading
from support_tools.domain.results import TICKET_KINDS, Failure, NoMatch, OrderFound, TicketOpened
from support_tools.domain.turns import ToolCall, Turn
from tests.fakes.carrier import day

ASIDES = ("aside", "other", "policy", "greeting", "thanks", "who", "help", "photo", "upset", "when", "question")


def reading(intents, chance=1.0, number=None, address=None):
    points = tuple(Point(f"words that mean {intent}", intent, chance) for intent in intents)
    mentions = Mentions((number,), True, ("jo@example.com",)) if number else Mentions(address=address)
    return Reading(". ".join(point.text for point in points), points, mentions)


intents = st.sampled_from(sorted(INTENTS)) | st.sampled_from(["yes", "yes", "no", *TICKET_KINDS])
readings = st.builds(
    reading,
    st.lists(intents, min_size=1, max_size=2),
    st.sampled_from([1.0, 1.0, 0.6, 0.3]),
    st.sampled_from([None, None, None, "1", "2", "404"]),
    st.sampled_from([None, None, "1 Elm Street", "flat 2"]),
)
events = st.lists(st.tuples(readings, st.sampled_from(["ok"] * 5 + ["claude", "staff", "store down"])), max_size=12)


class Chat:
    """Runs turns as `take_turn` does, with a table of orders for tools."""

    def __init__(self, status):
        self.orders = {
            n: Order(number=n, status=status, placed_on=day(0), items=[Item(name="Mug", quantity=1)]) for n in "12"
        }
        self.dialogue, self.access = Dialogue(), Access()

    def step(self, event):
        before, untouched = self.dialogue, self.dialogue.model_copy(deep=True)
        self.dialogue, plan = step(before, event)
        assert before == untouched
        return plan

    def turn(self, reading, how="ok"):
        """The arguments of each ticket that it tried to open."""
        if how == "staff":
            self.step(StaffSpoke())
        scene, made = Scene(reading, Turn(message=reading.message), self.access), []
        new = self.step(Heard(scene)).calls
        while True:
            made += new
            for call in new:
                self.use(scene.turn, call.tool, call.arguments, works=how != "store down")
            if not (new := [call for call in self.step(Found(scene)).calls if call not in made]):
                break
        self.step(Done(scene, by_claude=how == "claude"))
        return [call.arguments for call in made if call.tool == "open_ticket"]

    def use(self, turn, tool, arguments, works):
        if not works:
            result = Failure(source="orders", message="Down.")
        elif tool == "open_ticket":
            result = TicketOpened(reference="PD-AAAAAA", about=arguments["kind"], reply_time="")
        elif tool != "lookup_order":
            return
        elif order := self.orders.get(arguments["order_number"]):
            result, self.access.opened[order.number] = (
                OrderFound(order=order),
                Opened(order=order, proof="email", email=""),
            )
            turn.orders = list({each.number: each for each in (*turn.orders, order)}.values())
        else:
            result = NoMatch(number=arguments["order_number"])
        turn.calls.append(ToolCall(tool=tool, arguments=arguments, result=result))

    @property
    def on_offer(self):
        """An agreed proposal is one that could not be saved, and is offered again."""
        proposal = self.dialogue.proposal
        return proposal if proposal and proposal.stage in ("offered", "agreed") else None


@settings(max_examples=500)
@given(st.sampled_from(get_args(OrderStatus)), events)
def test_nothing_is_requested_without_a_yes_to_that_very_request(status, events):
    chat = Chat(status)
    for heard, how in events:
        offered = chat.on_offer if how != "staff" else None
        said = {point.intent for point in heard.points if point.chance >= 0.8}
        tickets = chat.turn(heard, how)
        assert len(tickets) <= 1
        for ticket in tickets:
            if not (ticket["kind"] == "person" and "person" in said):
                assert offered and ticket["kind"] == offered.about and offered.order in (None, ticket["order_number"])
                assert said & {"yes", offered.about} or ("retry" in said and offered.stage == "agreed")
                assert not said & {"no", "hedge", "yes_but", "withdraw"}
                assert (offered.address or "") in ticket["note"] and offered.words in ticket["note"]


def test_a_doubted_request_is_proposed_once_its_order_is_given():
    chat = Chat("processing")
    chat.turn(reading(["cancel"], chance=0.5))
    assert not chat.turn(reading(["details"], number="1")) and chat.on_offer.about == "cancel"


@settings(max_examples=300)
@given(
    st.sampled_from(["missing", "cancel", "return", "damaged", "wrong_item", "refund", "change"]),
    st.lists(
        st.builds(reading, st.lists(st.sampled_from(ASIDES), min_size=1, max_size=2), st.sampled_from([1.0, 0.3]))
    ),
)
def test_no_proposal_is_lost_to_an_aside(kind, asides):
    chat = Chat("shipped")
    chat.turn(reading([kind], number="1"))
    for aside in asides:
        assert not chat.turn(aside)
    (ticket,) = chat.turn(reading(["yes"]))
    assert (ticket["kind"], ticket["order_number"]) == (kind, "1") and kind in ticket["note"]
