"""A file that the owner has uploaded, from its first check to its import."""

import io
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar, TypeVarTuple

from support_tools.domain import apart
from support_tools.orders.files.changes import Changes
from support_tools.orders.files.importing import Importer, collect_garbage_rarely
from support_tools.orders.files.questions import Answers, BadFile, Choices, Layout
from support_tools.staff.accounts import Staff

T = TypeVar("T")
Args = TypeVarTuple("Args")

SMALL = 300_000
"""A text file of up to this many bytes is read here, which is quicker than starting a process."""
SECONDS, MEGABYTES = 600, 2000

_ONE_AT_A_TIME = ThreadPoolExecutor(1, "uploads")


class Checked(NamedTuple):
    layout: Layout
    changes: Changes
    file: bytes
    """The checked file, pickled by our own process, so that the server never holds its many small objects."""


class Upload:
    """The work outlives a page's run, so a second click waits for it and doesn't start it again."""

    def __init__(self, owner: Staff, name: str, data: bytes) -> None:
        self.name = name
        self.answers, self.choices = Answers(), Choices()
        self._owner, self._data = owner, data
        self._location = owner.setup.settings.shop_database
        self._lock = threading.Lock()
        self._importing: Future[Changes] | None = None
        self._checking = self._start(_check, self._location, name, data, self.answers, self.choices)

    def answer(self, answers: Answers) -> None:
        self.answers = answers.over(self.answers)
        self._checking = self._start(_check, self._location, self.name, self._data, self.answers, self.choices)

    def choose(self, choices: Choices) -> None:
        self.choices = choices
        self._checking = self._start(_compare, self._location, self.checked().file, choices)

    def checked(self) -> Checked:
        """Waits for the check. Raises `BadFile`."""
        return self._checking.result()

    def begin_import(self) -> None:
        with self._lock:
            self._importing = self._importing or self._start(_write, self._location, self.checked().file, self.choices)

    @property
    def has_begun(self) -> bool:
        return self._importing is not None

    def imported(self) -> Changes:
        """Waits for the import. Raises `BadFile`."""
        assert self._importing
        return self._importing.result()

    def _start(self, work: Callable[[*Args], T], *args: *Args) -> Future[T]:
        self._owner.authorise()
        return _ONE_AT_A_TIME.submit(lambda: self._run(work, *args))

    def _run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """A workbook of any size can unpack to gigabytes, so it never opens in the server's own process."""
        if len(self._data) <= SMALL and not self._data.startswith(b"PK"):
            return work(*args)
        try:
            return apart.run(_in_bulk, partial(work, *args), seconds=SECONDS, megabytes=MEGABYTES)
        except apart.TooMuch:
            limits = f"An upload may take {MEGABYTES / 1000:.0f} GB of memory and {SECONDS // 60} minutes"
            raise BadFile(self.name, [f"{limits}, and this one needs more. Save a shorter period as CSV."]) from None


def _in_bulk(work: Callable[[], T]) -> T:
    collect_garbage_rarely()
    return work()


def _check(location: Path | str, name: str, data: bytes, answers: Answers, choices: Choices) -> Checked:
    with Importer(location) as importer:
        file = importer.read(name, io.BytesIO(data), answers)
        importer.require_orders(file)
        return Checked(file.layout, importer.compare(file, choices), pickle.dumps(file))


def _compare(location: Path | str, pickled: bytes, choices: Choices) -> Checked:
    with Importer(location) as importer:
        file = pickle.loads(pickled)
        return Checked(file.layout, importer.compare(file, choices), pickled)


def _write(location: Path | str, pickled: bytes, choices: Choices) -> Changes:
    with Importer(location) as importer:
        return importer.write(pickle.loads(pickled), choices)
