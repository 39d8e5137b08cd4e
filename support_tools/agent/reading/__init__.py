"""Reads a shopper's message without a model: what it mentions, what it is about, and what it signals."""

from support_tools.agent.reading.cues import cues_of
from support_tools.agent.reading.mentions import find_mentions
from support_tools.agent.reading.topics import topic_of
from support_tools.agent.reading.vocabulary import vocabulary
from support_tools.domain.reading import Expecting, Reading

__all__ = ["read"]


def read(message: str, expecting: Expecting | None = None) -> Reading:
    """Judge one message on its own. `expecting` is what the assistant last asked for."""
    mentions = find_mentions(message, expecting)
    sentence = vocabulary().tag(mentions.text)
    if expecting:
        sentence = sentence.noting(f"awaiting_{expecting}")
    topic = topic_of(sentence, expecting)
    cues = cues_of(sentence, topic)
    return Reading(topic, cues, mentions.numbers, mentions.email, mentions.postcode, mentions.code)
