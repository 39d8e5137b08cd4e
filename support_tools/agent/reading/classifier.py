"""Applies what `train.py` learned from the examples. It needs NumPy and nothing else."""

from functools import cache
from typing import NamedTuple

import numpy as np

from support_tools.agent.reading.encoder import Encoder, Vector
from support_tools.agent.reading.features import masked, n_grams
from support_tools.paths import DATA

TRAINED = DATA / "classifier.npz"
PROBE = "where is my parcel?"
"""Its vector is stored with the weights, which fit no other encoder."""

CERTAIN = 0.97
"""Where the n-grams alone are this sure, the encoder isn't asked."""
N_GRAM_SAY, ENCODER_SAY = 0.8, 0.35


class Guess(NamedTuple):
    """Chances, which add up to 1."""

    headings: dict[str, float]
    languages: dict[str, float]


class Classifier:
    """A linear model over n-grams and a small network over the encoder's vector, whose scores are added."""

    def __init__(self) -> None:
        with np.load(TRAINED) as file:
            self._learned = learned = dict(file)
        self.headings: list[str] = learned["headings"].tolist()
        self._languages: list[str] = learned["languages"].tolist()
        self._yeses = set(learned["yeses"].tolist())
        self._rows = {gram: row for row, gram in enumerate(learned.pop("n_grams").tobytes().decode().split("\n"))}
        self._layers = [(learned[f"layer_{n}"].astype(np.float32), learned[f"bias_{n}"]) for n in (0, 1)]

    def fits(self, encoder: Encoder) -> bool:
        ours, theirs = self._learned["probe"], encoder.encode(PROBE)
        return bool(ours.shape == theirs.shape and ours @ theirs > 0.95)  # Processors round differently.

    def knows(self, word: str) -> bool:
        return f" {word.lower()} " in self._rows

    def is_a_yes(self, word: str) -> bool:
        """Whether the examples have this word as a whole answer."""
        return word.lower() in self._yeses

    def guess(self, sentence: str, encoder: Encoder | None) -> Guess:
        learned = self._learned
        rows = [row for gram in n_grams(sentence) if (row := self._rows.get(gram)) is not None]
        rarity = learned["rarity"][rows]
        scores = rarity @ learned["weights"][rows] * learned["scale"] / (np.linalg.norm(rarity) or 1) + learned["bias"]
        headings, languages = scores[: len(self.headings)], scores[len(self.headings) :]
        if not rows:  # Nothing in it is known.
            headings = np.array([10 * (heading == "other") for heading in self.headings], np.float32)
        elif encoder and _chances(headings).max() < CERTAIN:
            headings = N_GRAM_SAY * headings + ENCODER_SAY * self._network(encoder.encode(masked(sentence)))
        return Guess(
            dict(zip(self.headings, _chances(headings).tolist(), strict=True)),
            dict(zip(self._languages, _chances(languages).tolist(), strict=True)),
        )

    def _network(self, vector: Vector) -> Vector:
        (hidden, hidden_bias), (output, output_bias) = self._layers
        return np.asarray(np.maximum(vector @ hidden + hidden_bias, 0) @ output + output_bias)


@cache
def classifier() -> Classifier:
    return Classifier()


def _chances(scores: Vector) -> Vector:
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())
