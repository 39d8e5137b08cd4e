"""The calls that find a shopper's orders, and the policies that may answer them."""

from support_tools.agent.dialogue.events import Plan
from support_tools.agent.dialogue.scene import Scene
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.numbers import may_be_a_tracking_number
from support_tools.domain.reading import Point


def find_orders(dialogue: Dialogue, scene: Scene, plan: Plan, *, has_news: bool) -> None:
    access, tapped = scene.access, scene.reading.tapped
    if dialogue.asked == "code" and scene.says("retry") and access.code:
        plan.call("send_code", always=tapped, email=access.code.email)
    elif dialogue.numbers:
        look_up(dialogue, scene, plan)
    elif access.customer:
        plan.call("list_orders", always=True)
    elif dialogue.finding and dialogue.emails and scene.can_mail:
        is_under_way = access.code and access.awaits_code and access.code.email == dialogue.emails[-1]
        if not is_under_way and (has_news or scene.says("no_number", "my_orders", "retry")):
            plan.call("send_code", always=tapped, email=dialogue.emails[-1])


def look_up(dialogue: Dialogue, scene: Scene, plan: Plan) -> None:
    """Each order under discussion, with its own email if the shopper gave one for each."""
    emails, access = dialogue.emails, scene.access
    for n, number in enumerate(dialogue.numbers):
        needs_no_email = dialogue.postcode or access.customer or access.open_order(number)
        for email in (emails[n : n + 1] if len(emails) == len(dialogue.numbers) else emails[-2:]) or [None]:
            if email or needs_no_email or may_be_a_tracking_number(number):
                plan.call("lookup_order", always=True, order_number=number, email=email, postcode=dialogue.postcode)


def search_policies(
    dialogue: Dialogue, scene: Scene, plan: Plan, points: list[Point], *, has_order: bool
) -> list[Point]:
    """Returns the questions that are searched for."""
    questions = [point.text for point in points if _may_be_in_the_policies(point, has_order)]
    if not points:  # It may go on from the last one, as "and if I've worn them?" does.
        before = [point.text for point in dialogue.latest if point.intent == "policy"]
        questions = [" ".join([*before[-1:], scene.message])]
    for question in questions:
        plan.call("look_up_policy", question=question)
    return [Point(question, "policy") for question in questions]


def _may_be_in_the_policies(point: Point, has_order: bool) -> bool:
    match point.intent:
        case "policy" | "question" | "other" | "hedge" | "yes_but":
            return True
        case _ if "policy" in point.rivals:
            return True
        case "refund" | "return":
            return "?" in point.text
        case "change" | "cancel" | "address" | "when":
            return "?" in point.text and not has_order
        case "signature" | "instructions" | "pickup":
            return not has_order
    return False
