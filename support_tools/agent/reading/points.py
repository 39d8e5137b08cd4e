"""What a message says, sentence by sentence."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import cast

from support_tools.agent.reading.classifier import Guess, classifier
from support_tools.domain.reading import ASKING, Intent, Point
from support_tools.domain.results import TICKET_KINDS

Guesser = Callable[[str], Guess]

MOST_SENTENCES = 8
"""Of a longer message, the first and the last few are read."""
PASTED_LINES = 10
"""So many are a pasted receipt or email, and the shopper's own words stand before or after it."""
DISTINCT = 0.8
"""How sure both halves of a sentence must be to count as two points."""

_SENTENCE_END = re.compile(r"(?<=[?!;…])\s+|(?<=\w\w\w\.)\s+|(?<=\w\w\.)\s+(?=[^\W\d])|\.{2,}\s*|\n")
_JOINT = re.compile(r",\s|\s[-–—]\s|\s(?=(?:and|also|but|y|pero|et|mais|und|aber)\s)", re.IGNORECASE)
_ANSWERS = ("yes", "no")
_QUALIFIED = ("hedge", "yes_but", "withdraw")
_WHEREABOUTS: tuple[Intent, ...] = ("status", "when", "where")
_KINDRED: tuple[tuple[Intent, ...], ...] = (
    (*_WHEREABOUTS, "explain", "missing"),
    ("damaged", "wrong_item", "return"),
    ("policy", "question"),
    ("hedge", "yes_but"),
    ("aside", "details"),
)
"""Intents so close that a doubt between them is no reason to ask the shopper."""


def points_in(message: str, guess: Guesser) -> tuple[Point, ...]:
    if len(lines := [line for line in message.splitlines() if line.strip()]) >= PASTED_LINES:
        message = f"{lines[0]}\n{lines[-1]}"
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(message) if re.search(r"\w", sentence)] or [
        message
    ]
    if len(sentences) > MOST_SENTENCES:
        sentences = sentences[: MOST_SENTENCES // 2] + sentences[-MOST_SENTENCES // 2 :]
    points = [point for sentence in sentences for point in _divided(sentence, guess)]
    telling = [point for point in points if not (point.sure and point.intent in ("details", "greeting", "thanks"))]
    if (
        len(sentences) > 1
        and len(telling) > 1
        and not any(p.sure and p.intent in (*TICKET_KINDS, *_ANSWERS, *_QUALIFIED) for p in points)
    ):
        # "It says delivered. It's not." makes a request that neither sentence does.
        whole = _point(message, guess)
        if not any(point.sure and point.intent in ASKING for point in points):
            return (whole,) if whole.intent in ASKING else tuple(points)
        if whole.chance >= DISTINCT and whole.intent in TICKET_KINDS:
            points.append(whole)
    return tuple(points)


def _divided(sentence: str, guess: Guesser) -> list[Point]:
    """The sentence as one point, or as two where its halves clearly say different things."""
    whole = _point(sentence, guess)
    if whole.sure and whole.intent in ("hedge", "yes_but"):
        return [whole]
    for first, second in _halves(sentence):
        one, other = _point(first, guess), _point(second, guess)
        if one.intent in _ANSWERS and one.chance >= DISTINCT:
            is_plain = whole.intent in (*_ANSWERS, "thanks") and whole.chance >= DISTINCT
            asks_more = whole.sure and whole.intent in ASKING and other.intent not in ASKING
            if (other.sure and other.intent in (*TICKET_KINDS, "street")) or not (is_plain or asks_more):
                return [one, other]
        elif min(one.chance, other.chance) >= DISTINCT and {one.intent, other.intent} <= ASKING:
            differ = (one.intent, one.subject) != (other.intent, other.subject)
            keeps_its_sense = not whole.sure or whole.intent in (one.intent, other.intent)
            return [one, other] if differ and keeps_its_sense else [whole]
    return [whole]


def _halves(sentence: str) -> Iterator[tuple[str, str]]:
    for joint in list(_JOINT.finditer(sentence))[:3]:
        yield sentence[: joint.start()], sentence[joint.end() :]
    first, _, rest = sentence.partition(" ")
    if rest and classifier().is_a_yes(first):
        yield first, rest


def _point(text: str, guess: Guesser) -> Point:
    headings = guess(text).headings
    chances: Counter[Intent] = Counter()
    for heading, chance in headings.items():
        chances[cast(Intent, heading.partition(":")[0])] += chance  # type: ignore[assignment]
    (intent, chance), *others = chances.most_common(3)
    if intent in _WHEREABOUTS:  # They are answered alike.
        chance = sum(chances[each] for each in _WHEREABOUTS)
    if chance < 0.5:
        kindred = max((sum(chances[each] for each in group) for group in _KINDRED if intent in group), default=0)
        chance = max(chance, min(kindred, 0.5))
    heading = max((each for each in headings if each.partition(":")[0] == intent), key=headings.__getitem__)
    rivals = tuple(rival for rival, likelihood in others if likelihood >= 0.1)
    return Point(text, intent, chance, rivals, heading.partition(": ")[2] or None)
