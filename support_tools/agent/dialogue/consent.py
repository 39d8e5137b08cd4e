"""What counts as a yes, and what as a clear call for a person. Nothing else files a request."""

from support_tools.agent.dialogue.scene import CLEAR, Scene
from support_tools.agent.reading.features import LONGEST
from support_tools.domain.dialogue import Dialogue, Proposal
from support_tools.domain.reading import Point
from support_tools.domain.results import TicketKind

BEYOND_DOUBT = 0.95

_REMEDIES: dict[str, tuple[str, ...]] = {
    "damaged": ("return", "refund", "missing"),
    "wrong_item": ("return", "refund", "missing", "change"),
    "missing": ("refund",),
    "cancel": ("refund",),
    "return": ("refund", "change"),
    "tracking_back": ("watch_tracking", "watch_delivery"),
}
_BESIDE_A_YES = ("yes", "thanks", "greeting", "aside", "details", "upset", "photo", "other", "help")


def agrees(dialogue: Dialogue, proposal: Proposal, scene: Scene, *, was_unsaved: bool) -> bool:
    """A tap, or a plain yes to what was just offered, in a message that changes and questions nothing."""
    points, given = scene.reading.points, scene.given
    if scene.reading.tapped and scene.says("yes"):
        return True
    moves_it = proposal.about == "address" and given.address not in (None, proposal.address)
    is_read_whole = len(scene.message) <= LONGEST and len(points) <= 4 and scene.message.count("\n") <= 4
    if proposal.stage != "offered" or not is_read_whole or "?" in scene.message or given.code or moves_it:
        return False
    affirming = ("yes", "retry") if was_unsaved else ("yes",)  # "Try again" then repeats their yes.
    if not all(each.intent in (*affirming, *_BESIDE_A_YES) or adds_to(proposal.about, each.intent) for each in points):
        return False
    is_the_same = dialogue.numbers == (proposal.order,) and dialogue.item in (None, proposal.item)
    insists = is_the_same and len(points) == 1 and _insists(points[0], proposal)
    return insists or any(point.intent in affirming and point.chance >= CLEAR for point in points)


def calls_for_a_person(point: Point) -> bool:
    return point.intent == "person" and point.chance >= BEYOND_DOUBT


def adds_to(about: TicketKind | str, intent: str) -> bool:
    """Whether it belongs to the same request, as a refund does to a damaged item."""
    return intent == about or intent in _REMEDIES.get(about, ())


def _insists(point: Point, proposal: Proposal) -> bool:
    """As "just cancel it" does, when a cancellation is on offer."""
    return (
        point.intent == proposal.about != "question" and point.chance >= BEYOND_DOUBT and len(point.text.split()) <= 5
    )
