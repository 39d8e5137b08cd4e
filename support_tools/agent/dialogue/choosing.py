"""An order or an item that the shopper picks by its name, or by its place in a list."""

from support_tools.agent.dialogue.scene import Scene
from support_tools.agent.reading.items import item_in
from support_tools.domain.dialogue import Dialogue
from support_tools.domain.reading import ORDER_QUESTIONS, POSITIONS, Point


def note_choice(dialogue: Dialogue, scene: Scene) -> bool:
    """True if picking one is all that the message does."""
    opened = {each.number: tuple(item.name for item in each.order.items) for each in scene.access.opened.values()}
    at_hand = {number: items for number, items in opened.items() if number in dialogue.numbers}
    pick = scene.says("first", "second", "third", "last")
    if pick and dialogue.asked == "which":
        chosen = [*dialogue.choices][0 if pick.subject == "newest" else POSITIONS[pick.intent] :][:1]
        dialogue.turn_to(tuple(chosen) or dialogue.numbers)
        return bool(chosen)
    if scene.position or any(map(asks_for_the_rest, scene.points)):
        dialogue.item = None
        return bool(pick and at_hand)

    for orders in [at_hand] if scene.given.numbers else [at_hand, dialogue.choices | opened]:
        if item := item_in(scene.message, [name for items in orders.values() for name in items]):
            dialogue.turn_to(tuple(number for number, items in orders.items() if item in items)[:1])
            dialogue.item = item
            return len(scene.message.split()) <= 5 and _says_no_more(dialogue, scene)
    if scene.says("status", "contents", "my_orders"):  # Other questions go on about the item that was last named.
        dialogue.item = None
    return False


def asks_for_the_rest(point: Point) -> bool:
    """As "I only got the tent, where's the rest?" does, which is about all but the item that it names."""
    return point.intent == "contents" or (point.intent == "status" and "contents" in point.rivals)


def _says_no_more(dialogue: Dialogue, scene: Scene) -> bool:
    """A bare name has no meaning to learn, so the classifier takes it for details, an aside or a product question."""
    if dialogue.asked == "which":
        return not scene.says(*ORDER_QUESTIONS, "policy", "hedge", "withdraw")
    return not any(point.sure for point in scene.points) or bool(scene.says("details", "aside", "other"))
