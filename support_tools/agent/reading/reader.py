"""Reading, on a thread of its own, so that the event loop never waits for the encoder."""

import asyncio
import re
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from typing import TypeVar

from support_tools import logs
from support_tools.agent.reading.addresses import Expecting
from support_tools.agent.reading.classifier import classifier
from support_tools.agent.reading.encoder import Encoder
from support_tools.agent.reading.features import masked
from support_tools.agent.reading.mentions import mentions_in
from support_tools.agent.reading.points import points_in
from support_tools.agent.reading.policies import Policies
from support_tools.domain.reading import Need, Point, Position, Reading
from support_tools.domain.results import Policy

T = TypeVar("T")


class ThreadedReader:
    """It starts on n-grams alone, and uses the encoder from the moment that it has one."""

    def __init__(self, encoder_name: str) -> None:
        self._name = encoder_name
        self._encoder: Encoder | None = None
        self._for_intents: Encoder | None = None
        self._policies = lru_cache(maxsize=2)(Policies)
        self._download = threading.Thread(target=self._load, args=[True], daemon=True)
        self._thread = ThreadPoolExecutor(1, "reader")
        self._thread.submit(self._start)

    async def read(self, message: str, asked: Need | None = None, numbers: tuple[str, ...] = ()) -> Reading:
        return await self._on_thread(partial(self._read, message, asked, numbers))

    async def search(self, policies: str, question: str) -> Policy:
        return await self._on_thread(
            lambda: self._policies(policies, self._encoder, self._for_intents).search(question)
        )

    async def problem(self, patience: float = 20) -> str | None:
        """It waits `patience` seconds for a download that is under way."""
        if await self._on_thread(self._download.is_alive):
            await asyncio.to_thread(self._download.join, patience)
        if self._encoder is None:
            state = "is still downloading" if self._download.is_alive() else "could not be loaded or downloaded"
            return f"The sentence encoder {self._name} {state}, so messages are read by n-grams alone, and less well."
        if self._for_intents is None:
            return f"The classifier was not trained on {self._name}, which only searches policies. Run `make train`."
        return None

    async def _on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    def _start(self) -> None:
        """A copy on disk is loaded before the first message is read. A download is not waited for."""
        if not self._load(download=False):
            self._download.start()

    def _load(self, download: bool) -> bool:
        try:
            encoder = Encoder(self._name, download=download)
            self._encoder, self._for_intents = encoder, encoder if classifier().fits(encoder) else None
        except Exception as error:  # The hub's client, the tokenizer and the runtime share no kind of error.
            if download:
                logs.log.warning("no sentence encoder", name=self._name, error=type(error).__name__)
        return self._encoder is not None

    def _read(self, message: str, asked: Need | None, numbers: tuple[str, ...]) -> Reading:
        guess = cache(partial(classifier().guess, encoder=self._for_intents))
        points = points_in(message, guess)
        expecting = _part_of_an_address(points, asked)
        mentions = mentions_in(message, asked, numbers, expecting=expecting, is_word=classifier().knows)
        return Reading(message, points, mentions, _language(message, points), _position(message) if numbers else None)


@cache
def reader_with(encoder_name: str) -> ThreadedReader:
    """One for each process, since the encoder takes a hundred megabytes."""
    return ThreadedReader(encoder_name)


def _part_of_an_address(points: tuple[Point, ...], asked: Need | None) -> Expecting:
    """How much of the message is taken for an address, where no street stands out."""
    is_street = any(point.intent == "street" and point.sure for point in points)
    means_no_more = all(each.intent in ("street", "other", "aside") or not each.sure for each in points)
    if asked == "address" and means_no_more and sum(len(point.text.split()) for point in points) >= 3:
        return "the whole"
    return "a part" if asked == "address" or (is_street and asked != "proof") else "nothing"


def _language(message: str, points: tuple[Point, ...]) -> str | None:
    """The fewer the words, the surer we have to be. Details and addresses are the same in every language."""
    said = " ".join(point.text for point in points if point.intent not in ("details", "street")) or message
    chances = classifier().guess(said, None).languages
    language, words = max(chances, key=chances.__getitem__), len(re.findall(r"[^\W\d_]{2,}", masked(said)))
    is_details = all(point.intent in ("details", "street") for point in points)
    return language if chances[language] >= (0.8 if words >= 4 and not is_details else 0.97) else None


def _position(message: str) -> Position | None:
    """A word that, on its own, would pick from a list."""
    for word in re.findall(r"[^\W\d]{5,}", message[:100]):
        headings = classifier().guess(word, None).headings
        for position in ("first", "second", "third"):
            if headings[position] > 0.6:
                return position
    return None
