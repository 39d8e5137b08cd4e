"""Finds what a message signals besides its topic: an answer, a follow-up, a wish to be notified."""

from support_tools.agent.reading.patterns import Sentence
from support_tools.agent.reading.vocabulary import vocabulary
from support_tools.domain.reading import Cue, Topic


def cues_of(sentence: Sentence, topic: Topic) -> frozenset[Cue]:
    """Every cue whose rules fit. A rule can ask about the topic, and about the cues listed before its own."""
    found: set[Cue] = set()
    sentence = sentence.noting(topic)
    for cue, rules in vocabulary().cues.items():
        if sentence.fits(rules):
            found.add(cue)
            sentence = sentence.noting(cue)
    return frozenset(found)
