"""Finds the days that a draft names, in several languages, and holds them against the known ones."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

from support_tools.agent.check.facts import Facts
from support_tools.agent.check.vocabulary import cue, table

_NUMERIC = r"(?<![\w/.-])(?P<numeric>\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{2,4})?|\d\d?[.-]\d\d?[.-]\d{4})(?![\w/])"
_ORDINAL = r"(?:st|nd|rd|th|er|\.|o)?"


class Calendar:
    def __init__(self, months: dict[str, int], weekdays: dict[str, int], relative: dict[str, int]) -> None:
        self.months, self.weekdays, self.relative = months, weekdays, relative
        month, weekday, near = (
            "|".join(sorted(names, key=len, reverse=True)) or "(?!)" for names in (months, weekdays, relative)
        )
        self.pattern = re.compile(
            rf"{_NUMERIC}|\b(?:(?:(?P<on>{weekday})\.?,? (?:the |den |le )?)?"
            rf"(?:(?P<month>{month})\.? (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)?"
            rf"|(?P<day_first>\d\d?){_ORDINAL} (?:of |de )?(?!may (?:be|have|not)\b)(?P<month_last>{month}))"
            rf"(?:,? (?:de )?(?P<year>20\d\d))?"
            rf"|the (?P<bare>\d\d?)(?:st|nd|rd|th)|(?!(?:sat|sun)\b)(?P<weekday>{weekday})|(?P<near>{near}))\b"
        )

    def test(self, match: re.Match[str], today: date) -> Callable[[date], bool]:
        """Tells whether a day is one that the words could mean."""
        if match["near"]:
            return lambda day: day == today + timedelta(self.relative[match["near"]])
        if match["numeric"]:
            parts = tuple(map(int, re.findall(r"\d+", match["numeric"])))
            return lambda day: any(parts == order[: len(parts)] for order in _orders(day))
        wanted = self.fields(match)
        return lambda day: all(
            want in (None, has) for want, has in zip(wanted, (day.year, day.month, day.day, day.weekday()), strict=True)
        )

    def fields(self, match: re.Match[str]) -> tuple[int | None, ...]:
        """Year, month, day and weekday, as far as the words give them."""
        return (
            int(match["year"] or 0) or None,
            self.months.get(match["month"] or match["month_last"]),
            int(number) if (number := match["day"] or match["day_first"] or match["bare"]) else None,
            self.weekdays.get(match["on"] or match["weekday"]),
        )


def _orders(day: date) -> list[tuple[int, int, int]]:
    pairs = [(day.month, day.day), (day.day, day.month)]
    return [(day.year, day.month, day.day), *((*pair, year) for pair in pairs for year in (day.year, day.year % 100))]


@cache
def calendar(english: bool) -> Calendar:
    names = table("calendar")
    if english:
        return Calendar(_numbered(names["months"], 1), _numbered(names["weekdays"], 0), names["relative"])
    from babel import Locale  # Loading its locales is slow, and most conversations never need them.

    months: dict[str, int] = {}
    weekdays: dict[str, int] = {}
    for locale in map(Locale.parse, names["languages"]):
        months |= {name.lower(): number for number, name in locale.months["format"]["wide"].items()}
        weekdays |= {name.lower(): number for number, name in locale.days["format"]["wide"].items()}
    return Calendar(months, weekdays, {})


def _numbered(spellings: list[str], first: int) -> dict[str, int]:
    return {name: number for number, names in enumerate(spellings, first) for name in names.split()}


def unsupported(text: str, facts: Facts, english: bool) -> str | None:
    """The first day in lower-case text that is unknown, or known as the day of something else."""
    names = calendar(english)
    for match in names.pattern.finditer(text):
        lead = re.split(r"[,;.!?\n(]| but | and ", text[max(0, match.start() - 70) : match.start()])[-1]
        role = _role(lead) if english else None
        if role and not (facts.policy and match[0] in facts.policy.lower()):
            days = facts.dates[role]
        elif match[0] in facts.text.lower() or (match["near"] and not role) or (match["weekday"] and _in_week(facts)):
            continue
        else:
            days = set().union(*facts.dates.values())
            if any(_same_day(match, quoted, names) for quoted in names.pattern.finditer(facts.text.lower())):
                continue
        if not any(map(names.test(match, facts.today), days)):
            return match[0]
    return None


def _same_day(one: re.Match[str], other: re.Match[str], names: Calendar) -> bool:
    return bool(names.fields(one)[2]) and names.fields(one)[1:3] == names.fields(other)[1:3]


def _in_week(facts: Facts) -> bool:
    """Opening hours such as "Mon-Fri" speak of every day of the week."""
    return any(match["weekday"] for match in calendar(True).pattern.finditer(facts.policy.lower()))


def _role(lead: str) -> str | None:
    """What the words just before a date say that it is the day of."""
    if cue("undated").search(lead):
        return None
    ends = {role: match.end() for role in ("estimate", "scan", "placed") for match in cue(f"{role}_day").finditer(lead)}
    return max(ends, key=ends.__getitem__, default=None)
