"""Buttons that stand on their own, whatever the reply's wording."""

from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.scene import Scene
from support_tools.domain import words
from support_tools.domain.dialogue import Dialogue, Tap
from support_tools.domain.results import Failure, Requests, Watching


def offer_next_steps(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    match dialogue.asked:
        case "which":
            plan.taps |= {words.TAP_ORDER(number=each): Tap(intent="details", order=each) for each in dialogue.choices}
        case "number":
            plan.offer_taps("no_number", "person")
        case "proof" | "email":
            plan.offer_taps("no_email", "person")
        case "code":
            plan.taps |= {words.TAP_NEW_CODE(): Tap(intent="retry"), words.TAP_NO_CODE(): Tap(intent="no_email")}
        case "address":
            plan.offer_taps("person")
        case _:
            _after_an_answer(dialogue, scene, plan)


def _after_an_answer(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    turn, proposal = scene.turn, dialogue.proposal
    if proposal and proposal.about != "tracking_back" and not proposal.lacks_its_order:
        plan.offer_to_send(proposal.about)
        if proposal.about != "person":
            plan.offer_taps("person")
    elif turn.has(Watching):
        plan.offer_taps("stop_watching")
    elif not turn.has_deed and any(
        each.state == "waiting" for found in turn.results(Requests) for each in found.requests[:1]
    ):
        plan.offer_taps("person" if scene.declined else "withdraw")
    elif turn.has_deed or turn.has(Requests) or scene.says("thanks"):
        return
    elif turn.orders or turn.parcels:
        failures = turn.results(Failure)
        if scene.can_watch and not any(failure.lasting for failure in failures):
            plan.offer_taps("watch_tracking" if failures else "watch_delivery")
        if any(each.situation in ("delivered", "lost", "stuck") for order in turn.orders for each in order.parcels):
            plan.offer_taps("missing")
        plan.offer_taps("person")
    elif scene.says("policy") or scene.has_quoted:
        plan.offer_taps("status")
        plan.offer_taps("question", about=scene.message)
    else:
        plan.offer_taps("status", "return", "cancel", "person")
