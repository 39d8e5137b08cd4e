"""Dates, amounts and lists, as the shopper's language writes them."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal

from babel.dates import format_date, format_time, format_timedelta
from babel.lists import format_list
from babel.numbers import format_currency

from support_tools.domain.clock import now
from support_tools.domain.words.phrases import language, phrase

# Translators: a Unicode date pattern, for "Monday, January 4".
_DAY = phrase("EEEE, MMMM d")
# Translators: a Unicode time pattern, for "8:30 AM".
_TIME = phrase("h:mm a")
_MOMENT = phrase("{day} at {time}")
_JUST_NOW = phrase("less than a minute ago")


def day(when: date) -> str:
    return format_date(when, _DAY(), language())


def moment(when: datetime) -> str:
    return _MOMENT(day=day(when.date()), time=format_time(when.time(), _TIME(), locale=language()))


def ago(when: datetime) -> str:
    age = now() - when
    if age < timedelta(minutes=1):
        return _JUST_NOW()
    return format_timedelta(-age, threshold=1.5, add_direction=True, locale=language())


def money(amount: Decimal, currency: str | None) -> str:
    if not currency:
        return str(amount)
    return format_currency(amount, currency, locale=language(), decimal_quantization=False)


def listing(names: Iterable[str]) -> str:
    return format_list(list(names), locale=language())


def opening(sentence: object) -> str:
    """Capitalised, with the rest untouched: "the carrier" may open a sentence where "UPS" would."""
    text = str(sentence)
    return text[:1].upper() + text[1:]
