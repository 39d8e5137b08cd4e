"""Calendar dates. Weekdays, "tomorrow", and the months of other languages are left to the judge."""

import re
from collections.abc import Iterator
from datetime import timedelta
from functools import cache

from babel.dates import get_month_names

from support_tools.agent.check.known import Known

LANGUAGES = ("es", "fr", "de", "it", "pt", "nl")
"""Besides English."""

Day = tuple[int, int]
"""The month, and the day of the month."""

_YEAR_FIRST = re.compile(r"(?<!\d)(?:\d{4}-(\d\d)-(\d\d)|(\d\d?)[月월] ?(\d\d?)[日일])(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)[./-](\d\d?)[./-]20\d\d(?!\d)")
_DAY_FIRST = re.compile(r"(?<![\w.,:#-])(\d\d?)(?:st|nd|rd|th|er|\.|º)? (?:of |de )?([^\W\d]+)")
_MONTH_FIRST = re.compile(r"\b([A-Z][a-z]+)\.? (?:the )?(\d\d?)(?:st|nd|rd|th)?(?![\w:])")


def unknown(draft: str, known: Known) -> Iterator[tuple[str, str]]:
    """Each date that the evidence lacks, however it is read."""
    if dates := list(_dates(draft)):
        days = _known_days(known)
        yield from (("date", written) for written, readings in dates if not readings & days)


def _dates(text: str) -> Iterator[tuple[str, set[Day]]]:
    """Each date as it is written, with the days that it could mean."""
    for found in _YEAR_FIRST.finditer(text):
        yield found[0], {(int(found[1] or found[3]), int(found[2] or found[4]))}
    for found in _YEAR_LAST.finditer(text):
        yield found[0], {(int(found[1]), int(found[2])), (int(found[2]), int(found[1]))}
    for found in _MONTH_FIRST.finditer(text):
        if month := _month(found[1]):
            yield found[0], {(month, int(found[2]))}
    for found in _DAY_FIRST.finditer(_MONTH_FIRST.sub(lambda found: "" if _month(found[1]) else found[0], text)):
        if month := _month(found[2]):
            yield found[0], {(month, int(found[1]))}


def _known_days(known: Known) -> set[Day]:
    """People write dates loosely, as in "the 15th" or "24 to 26 December", so their text is read generously."""
    days = {day for _, readings in _dates(known.text) for day in readings}
    near = (known.evidence.now + timedelta(days=offset) for offset in (-1, 0, 1))
    days |= {(day.month, day.day) for day in near}
    days |= {(month, number) for month in range(1, 13) for number in _small_numbers(known.said)}
    for line in known.evidence.shop.policies.splitlines():
        months = set(filter(None, map(_month, re.findall(r"[^\W\d]+", line))))
        days |= {(month, number) for month in months for number in _small_numbers(line)}
    return days


def _small_numbers(text: str) -> set[int]:
    return set(map(int, re.findall(r"(?<![\w@])\d\d?(?!\d)", text)))


def _month(word: str) -> int | None:
    """In English a month has its capital, which tells "2 May" from "parcel 2 may be late"."""
    return _months().get(word) or _months().get(word.lower())


@cache
def _months() -> dict[str, int]:
    english = [*get_month_names("wide", locale="en").items(), *get_month_names("abbreviated", locale="en").items()]
    others = [pair for language in LANGUAGES for pair in get_month_names("wide", locale=language).items()]
    return {name: number for number, name in english} | {name.lower(): number for number, name in others}
