"""What a turn was about, and what came of it, for the API and the owner's figures."""

from support_tools.agent.dialogue import Scene
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.reading import ORDER_QUESTIONS, Reading, Topic
from support_tools.domain.results import Failure, NoMatch, Requests, TicketOpened
from support_tools.domain.turns import Outcome

_TOPICS: dict[str, Topic] = {
    "person": "human",
    "address": "address",
    "cancel": "cancel",
    **dict.fromkeys(("damaged", "wrong_item", "return", "refund"), "return"),
    "change": "other",
    **dict.fromkeys(("missing", "tracking_back", *ORDER_QUESTIONS, "no_number", "my_orders"), "order_status"),
}
"""The first that a message has is its topic."""
_GOING_ON = {"details", "street", "yes", "retry", "no_email", "first", "second", "third", "last"}


def topic_of(reading: Reading, dialogue: Dialogue) -> Topic:
    """`dialogue` is as the message found it."""
    intents = {point.intent for point in [point for point in reading.points if point.sure] or reading.points}
    if stated := next((topic for intent, topic in _TOPICS.items() if intent in intents), None):
        return stated
    if not (intents & _GOING_ON or (reading.mentions.numbers and reading.mentions.emails)):
        return "other"
    if dialogue.proposal:
        return _TOPICS.get(dialogue.proposal.about, "other")
    return "order_status" if reading.mentions.numbers or dialogue.numbers or dialogue.questions else "other"


def outcome_of(scene: Scene, dialogue: Dialogue) -> Outcome:
    turn, proposal = scene.turn, dialogue.proposal
    if turn.has(TicketOpened):
        return "handed_over"
    if turn.has(Failure) or (turn.has(NoMatch) and not turn.orders):
        return "unanswered"
    is_passed_on = proposal and proposal.about == "question" and proposal.words.endswith(turn.message)
    if is_passed_on and turn.responder != "claude" and not (scene.has_quoted or turn.orders):
        return "unanswered"
    if proposal and proposal.about != "question" and not proposal.ours:
        return "open"
    by_claude = turn.responder == "claude" and scene.says("policy", "question")
    told = turn.orders or turn.parcels or turn.has(Requests) or scene.has_quoted or by_claude
    return "answered" if told else "open"
