"""The files of example messages: one file for each language, and one message on each line, under its heading."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from support_tools.domain.reading import Intent
from support_tools.paths import DATA

EXAMPLES = DATA / "examples"
INTENTS = frozenset(intent for group in get_args(Intent) for intent in get_args(group))


class Example(NamedTuple):
    message: str
    heading: str
    """An intent, perhaps with a colon and a subject."""
    language: str

    @property
    def intent(self) -> str:
        return self.heading.partition(":")[0]


def examples(folder: Path = EXAMPLES) -> Iterator[Example]:
    for file in sorted(folder.glob("*.txt")):
        heading = ""
        for number, line in enumerate(map(str.strip, file.read_text(encoding="utf-8-sig").splitlines()), 1):
            if line.startswith("## "):
                heading = line.removeprefix("## ")
            elif line:
                if (example := Example(line, heading, file.stem)).intent not in INTENTS:
                    raise ValueError(f"Line {number} of {file.name} is under “{heading}”, which is not an intent.")
                yield example


def fingerprint() -> str:
    """It is stored with the trained weights, to show whether the examples have changed since."""
    return hashlib.sha256(repr(list(examples())).encode()).hexdigest()
