"""Phrases, and the language that they come out in."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from io import BytesIO

from babel.messages import mofile, pofile

from support_tools.paths import DATA

CATALOGUES = DATA / "translations"
LANGUAGES = ("en", *sorted(file.stem for file in CATALOGUES.glob("*.po")))

_language = ContextVar("language", default="en")


@dataclass(frozen=True)
class Phrase:
    """English text with names in braces. Calling it fills them in, in the language that is being spoken."""

    one: str
    many: str | None = None

    def __call__(self, **facts: object) -> str:
        catalogue = _catalogue(language())
        if self.many:
            return catalogue.ngettext(self.one, self.many, int(str(facts["count"]))).format(**facts)
        return self.one and catalogue.gettext(self.one).format(**facts)

    def __str__(self) -> str:
        return self()


def phrase(text: str) -> Phrase:
    return Phrase(text)


def plural(one: str, many: str) -> Phrase:
    """The fact named `count` picks the form."""
    return Phrase(one, many)


def language() -> str:
    return _language.get()


def owners_words(text: str, written_in: str) -> str:
    """The owner writes in the shop's default language. In any other this is empty, and a phrase of ours stands in."""
    return text if language() == written_in else ""


def speak(code: str) -> None:
    """Speak this language for the rest of the task, or of the page's run."""
    _language.set(code if code in LANGUAGES else "en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    speak(code)
    try:
        yield
    finally:
        speak(before)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
