"""What the text of one cell means."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from functools import cache, lru_cache
from zoneinfo import ZoneInfo

from babel import Locale, numbers
from dateutil import parser

from support_tools.domain.orders import order_key
from support_tools.domain.records import Line
from support_tools.domain.text import email_key
from support_tools.orders.files.sheets import Typed
from support_tools.orders.names import mark, name_key

LONGEST = 2000
"""The most characters that a cell may have, in a column that we read."""
ROUNDED = (
    "was rounded by a spreadsheet, and its last digits are lost. Export the file again and import it without "
    "saving it in a spreadsheet, or format the column as text and paste the numbers in again"
)

_SCIENTIFIC = re.compile(r"\d([.,]\d+E\+?|E\+)\d+", re.IGNORECASE)
_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR"}
"""Only the signs that stand for one currency."""
_LANGUAGES = ("en", "es", "fr", "de")
_CLOCK = re.compile(
    r"(?:T|\b)(?P<time>\d{1,2}:\d\d)(?::\d\d(?:[.,]\d+)?)?\s*(?P<half>[AP]M)?\s*"
    r"(?:(?P<utc>Z|(?:UTC|GMT)?[+-]00:?(?:00)?|UTC|GMT)(?![\w+:-])|(?:UTC|GMT)?[+-]\d\d?:?(?:\d\d)?|[A-Z]{2,3}T)?",
    re.IGNORECASE,
)
_MARKS = {
    "point": (Locale("en"), re.compile(r"(\d+|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d+)?(E[+-]?\d\d?)?", re.IGNORECASE)),
    "comma": (Locale("de"), re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?")),
}
_POSTCODE_DIGITS = dict.fromkeys(("US", "PR", "DE", "FR", "IT", "ES", "FI", "MX", "MY", "TR", "KR"), 5)
_POSTCODE_DIGITS |= dict.fromkeys(("AU", "NZ", "NO", "ZA"), 4)


class BadCell(Exception):
    """Its text completes a sentence that begins with the cell's value. It gives the cause, and then the remedy."""


def words(text: str) -> str:
    """The text on one line, without control characters."""
    if not text.isprintable():
        text = re.sub(r"[\x00-\x1f\x7f\u200b\ufeff]", " ", text)
    if re.fullmatch(r"#(REF!|VALUE!|DIV/0!|NAME\?|N/A|NUM!|NULL!)", text):
        raise BadCell("is a spreadsheet error. Put the value in its place")
    return " ".join(unicodedata.normalize("NFC", text).split())


def says_nothing(text: str) -> bool:
    return name_key(text) in ("", "na", "none", "null")


def bare_code(text: str) -> str:
    """Remove the marks that keep a code as text ('0123, ="0123"), or that it gained as a number (5101.0, 5,101)."""
    if text.isascii() and text.isalnum():
        code = text
    else:
        code = re.sub(r"""^'|^="|"$|(?<=\d)\.0$""", "", words(unicodedata.normalize("NFKC", text)))
        if re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3}){1,2}", code):
            code = re.sub(r"\D", "", code)
    if _SCIENTIFIC.fullmatch(code):
        raise BadCell(ROUNDED)
    return code


@lru_cache(16)
def order_number(text: str) -> str:
    number = bare_code(text).lstrip("# ")
    if not 0 < len(order_key(number)) <= 64:
        raise BadCell("is not an order number. Give every row its order's number, or delete the row")
    return number


def email(text: str) -> str | None:
    address = email_key(words(text)).removeprefix("mailto:")
    if re.fullmatch(r"[^@\s<>,;]{1,64}@[^@\s<>,;]{1,189}", address):
        return address
    if says_nothing(address):
        return None
    raise BadCell("is not one email address. Correct it, or leave the cell empty")


def happened(text: str, zone: ZoneInfo) -> bool:
    """Read a column such as "Cancelled", which has a date, or a yes or no."""
    if mark(text) in ("yes", "no") or says_nothing(text):
        return mark(text) == "yes"
    return bool(days(text, zone))


@lru_cache(256)
def currency(text: str) -> str:
    code = _SIGNS.get(text, name_key(text).upper())
    if not numbers.is_currency(code):
        raise BadCell("is not a currency code. Use three letters, such as USD or EUR")
    return code


def currency_beside(amount: str) -> str | None:
    """The currency that an amount such as "19,90 €" or "CHF 5" names."""
    found = re.search(r"[€£₹]|[A-Z]{3}", amount)
    code = found and _SIGNS.get(found[0], found[0])
    return code if code and numbers.is_currency(code) else None


@lru_cache(512)
def country(text: str) -> str | None:
    return text.upper() if len(text) == 2 else text and _countries().get(name_key(text))


@cache
def _countries() -> dict[str, str]:
    names = {name_key(name): code for language in _LANGUAGES for code, name in Locale(language).territories.items()}
    return names | {"usa": "US"}


def postcode(text: str, country: str | None) -> str:
    """Restore the leading zeros that a spreadsheet drops, where the country says how many digits there are."""
    code = bare_code(text)
    if len(code) > 32:
        raise BadCell("is not a postcode. Correct it, or leave the cell empty")
    return code.zfill(_POSTCODE_DIGITS.get(country or "", 0)) if code.isdigit() else code


def is_negative(text: str) -> bool:
    return not text[:1].isdigit() and re.match(r"[^\d(−-]{0,5}[(−-]\D{0,4}[0.,]*[1-9]", text) is not None


@lru_cache(4096)
def amounts(text: str) -> dict[str, Decimal]:
    """The value with a decimal "point", with a decimal "comma", or both where the text allows both. It has no sign."""
    text = re.sub(r"^(\D{0,5}?)[(−-]|\)$", r"\1", text.removeprefix("'"))
    bare = re.sub(r"^[A-Z]{0,3}[$€£¥₹]|^[A-Z]{3}|([$€£¥₹]|[A-Z]{3}|kr\.?|zł)$", "", unicodedata.normalize("NFKC", text))
    bare = re.sub(r"[ '’](?=\d{3}\b)", "", bare).strip()
    readings = {mark: numbers.parse_decimal(bare, at) for mark, (at, shape) in _MARKS.items() if shape.fullmatch(bare)}
    if not readings or min(readings.values()) >= 10**12:
        raise BadCell("is not an amount. Write it like 1249.90")
    return readings


@lru_cache(256, typed=True)
def quantity(text: str) -> float:
    with suppress(BadCell):
        units, *other_reading = {amounts(text)["point"]} if isinstance(text, Typed) else set(amounts(text).values())
        if not other_reading and units <= 1_000_000:
            return int(units) if units == int(units) else float(units)
    raise BadCell("is not a plain number. Write the quantity like 2, 1.5 or 1000")


def packed_item(text: str) -> Line:
    """Read an item as WebToffee writes it: `name:Mug|product_id:7|quantity:2`. A name may itself hold a bar."""
    name = re.search(r"(?:^|\|)name:(.+?)(?=\|\w+:|$)", words(text))
    count = re.search(r"(?:^|\|)quantity:([^|]*)", text)
    if not (name and count):
        raise BadCell('is not an item. Write it like "name:Mug|quantity:2"')
    return Line(name[1].strip(), quantity(count[1].strip()))


def days(text: str, zone: ZoneInfo) -> dict[str, date]:
    """The shop's calendar day read "day-first", "month-first", or both where the text allows both."""
    # Days and minutes repeat where whole timestamps don't, so each is parsed apart, and once.
    clock = _CLOCK.search(text)
    try:
        readings = _days(text.replace(clock[0], " ").strip(" ,") if clock else text)
        if not (clock and clock["utc"]):
            return readings
        at = _time(clock["time"] + (clock["half"] or ""))
    except (ValueError, ArithmeticError):
        if re.fullmatch(r"\d{5}([.,]\d+)?", text):
            raise BadCell("is a spreadsheet's day count. Format the column as dates and save it again") from None
        raise BadCell("is not a whole date. Write it like 2026-12-31") from None
    return {way: datetime.combine(day, at, UTC).astimezone(zone).date() for way, day in readings.items()}


@lru_cache(8192)
def _days(text: str) -> dict[str, date]:
    text = re.sub(r"[^\W\d]+", lambda word: _date_words().get(name_key(word[0]), word[0]), text)
    if open_to_both := re.fullmatch(r"(?:[A-Za-z]+,? )?(\d\d?)[./ -]+\d\d?(?:[./ -]+\d{4}|[./]\d\d)\.?", text):
        first, readings = int(open_to_both[1]), {}
        if (day := _day(text, dayfirst=True)).day == first:
            readings["day-first"] = day
        if (day := _day(text, dayfirst=False)).month == first:
            readings["month-first"] = day
        if readings:
            return readings
    elif re.match(r"\d{4}(\D|\d{4})", text) or re.search(r"[A-Za-z]{3}", text):
        return dict.fromkeys(("day-first", "month-first"), _day(text, dayfirst=False))
    raise ValueError(text)


@cache
def _date_words() -> dict[str, str]:
    """Months in our languages, as dateutil knows them, and the little words that stand between."""
    english = Locale("en").months["format"]["abbreviated"]
    months = {
        name_key(name): english[month]
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for month, name in Locale(language).months["format"][width].items()
    }
    return months | dict.fromkeys(("", "er", "um", "uhr"), "")


def _day(text: str, *, dayfirst: bool) -> date:
    # dateutil takes whatever is missing from `default`, so only a whole date gives the same day from two defaults.
    one, other = (parser.parse(text, default=datetime(n, n, n), dayfirst=dayfirst, ignoretz=True) for n in (1, 3))
    if one != other or not 1990 <= one.year <= 2100:
        raise ValueError(text)
    return one.date()


@lru_cache(4096)
def _time(text: str) -> time:
    return parser.parse(text).time()
