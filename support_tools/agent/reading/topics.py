"""Decides what a message is about."""

from support_tools.agent.reading.patterns import Sentence
from support_tools.agent.reading.vocabulary import vocabulary
from support_tools.domain.reading import Expecting, Topic


def topic_of(sentence: Sentence, expecting: Expecting | None) -> Topic:
    """The first topic whose rules fit. A street can be called anything, so an awaited address is "other"."""
    words = vocabulary()
    topic: Topic = next((topic for topic, rules in words.topics if sentence.fits(rules)), "other")
    if expecting == "address" and (topic == "address" or sentence.fits(words.street_address)):
        return "other"
    return topic
