"""Learns the classifier from `data/examples`. `make train` runs this, and the server never imports it."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from support_tools.agent.reading.classifier import PROBE, TRAINED
from support_tools.agent.reading.encoder import Encoder
from support_tools.agent.reading.examples import Example, examples, fingerprint
from support_tools.agent.reading.features import masked, n_grams
from support_tools.domain.reading import ORDER_QUESTIONS
from support_tools.domain.results import TICKET_KINDS
from support_tools.settings import Settings

DETAILS = ("{} 1234", "{} 1234 a@b.c", "{}, a@b.c", "1234 a@b.c {}", "{} #1234, a@b.c", "1234 {}")
THE_ORDER = re.compile(r"(?:(?<=\bmy )|(?<=\bthe ))(?:order|item|purchase)\b(?!\W*(?:\d|n[ou]))", re.IGNORECASE)
GOODS = re.compile(r"\b[Tt]he ([a-z]{4,}) (?:is|are|was|were|arrived|came)\b")
ABOUT_GOODS = ("damaged", "return")
NO_LANGUAGE = ("details", "street")
"""Intents whose examples say little of the language that a shopper speaks."""
STRETCH = 4
"""The network learns faster from vectors of this length."""


def train() -> None:
    written = list(examples())
    taught = [*written, *_varied(written)]
    arrays = _from_n_grams(taught) | _from_vectors(taught, Encoder(Settings().encoder, download=True))
    arrays["yeses"] = sorted(
        {each.message.lower() for each in written if each.intent == "yes" and each.message.isalpha()}
    )
    np.savez_compressed(TRAINED, allow_pickle=False, examples=fingerprint(), **arrays)
    print(f"Learned {len(arrays['headings'])} headings from {len(written):,} examples.")


def _varied(written: Sequence[Example]) -> Iterator[Example]:
    """The same messages with a slip of the finger, with an order's details beside them, or about an item by name."""
    pick = random.Random(0)
    goods = [
        name
        for each in written
        if each.language == "en" and each.intent in ABOUT_GOODS
        for name in GOODS.findall(each.message)
    ]
    for example in written:
        text = example.message
        if len(text) > 8:
            at = pick.randrange(1, len(text) - 2)
            slip = pick.choice((text[at + 1], text[at + 1] + text[at], text[at] + text[at : at + 2]))
            yield example._replace(message=(text[:at] + slip + text[at + 2 :]).rstrip("?.!"))
        if example.intent in (*ORDER_QUESTIONS, *TICKET_KINDS) and pick.random() < 0.4:
            yield example._replace(message=pick.choice(DETAILS).format(text))
        if example.intent in (*ORDER_QUESTIONS, *TICKET_KINDS) and THE_ORDER.search(text):
            yield example._replace(message=THE_ORDER.sub(pick.choice(goods), text, 1))


def _from_n_grams(taught: Sequence[Example]) -> dict[str, Any]:
    counter = TfidfVectorizer(analyzer=n_grams, min_df=4, dtype=np.float32)
    grams = counter.fit_transform([example.message for example in taught])
    headings = LogisticRegression(C=15, max_iter=300).fit(grams, [example.heading for example in taught])
    spoken = [n for n, example in enumerate(taught) if example.intent not in NO_LANGUAGE]
    languages = LogisticRegression(C=10, max_iter=300, class_weight="balanced")
    languages.fit(grams[spoken], [taught[n].language for n in spoken])
    weights = np.vstack([headings.coef_, languages.coef_]).T
    scale = np.abs(weights).max() / 127
    return {
        "headings": headings.classes_,
        "languages": languages.classes_,
        "n_grams": np.frombuffer("\n".join(counter.get_feature_names_out()).encode(), np.uint8),
        "rarity": counter.idf_.astype(np.float32),
        "weights": np.round(weights / scale).astype(np.int8, order="C"),
        "scale": np.float32(scale),
        "bias": np.hstack([headings.intercept_, languages.intercept_]).astype(np.float32),
    }


def _from_vectors(taught: Sequence[Example], encoder: Encoder) -> dict[str, Any]:
    vectors = np.array([encoder.encode(masked(example.message)) for example in taught])
    network = MLPClassifier((512,), alpha=0.005, max_iter=40, tol=0.01, n_iter_no_change=3, random_state=0)
    network.set_params(learning_rate_init=0.003).fit(vectors * STRETCH, [example.heading for example in taught])
    return {
        "probe": encoder.encode(PROBE),
        "layer_0": (network.coefs_[0] * STRETCH).astype(np.float16),
        "layer_1": network.coefs_[1].astype(np.float16),
        "bias_0": network.intercepts_[0],
        "bias_1": network.intercepts_[1],
    }


if __name__ == "__main__":
    train()
