"""Rules about what can be looked up in any language: links, identifiers, dates, times, amounts and numbers."""

import re
from collections.abc import Iterator
from decimal import Decimal

from support_tools.agent.check import dates
from support_tools.agent.check.facts import Facts
from support_tools.agent.check.vocabulary import cue, listed, stem, stems, table

_LINK = re.compile(
    r"(?<![\w.+@-])(?:[\w.+-]++@[\w.-]*\w|[a-z]++://[^\s<>)\]\"]*[\w/=]"
    r"|(?:[a-z0-9-]++\.){1,8}[a-z]{2,}\b(?:/[^\s<>)\]\"]*[\w/=])?)|(?<=\]\()[^\s)]{1,300}",
    re.A,
)
_IDENTIFIER = re.compile(r"(?<![\w-])(?!\d+-?[a-z]+(?![\w-]))(?=[a-z-]*+\d)(?=[\d-]*+[a-z])[a-z0-9-]{5,}+", re.A)
_TIME = re.compile(r"\b(\d\d?)(?:[:h](\d\d)(?::\d\d)?(?: ?([ap])\.?m\b)?|(?:\.(\d\d))? ?([ap])\.?m\b)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_AMOUNT = re.compile(
    r"([$€£¥%]) ?(\d+(?:[.,]\d+)*)|(?<![\d.,])(\d++(?:[.,]\d++)*+) ?([$€£¥%]|usd|eur|gbp|dollar|pound)"
)
_SPAN = re.compile(
    r"\b(?:(\d{1,4}) ?(?:-|–|to|or|and) ?)?(\d{1,4})[ -](?:(?:business|working|calendar|more|full) )?"
    r"(min|hour|day|week|month|year)"
)
_COUNT = re.compile(r"(?<![\w.,#])(?<!order )(?<!parcel )(?<!package )(\d\d?) (?:[x×] |pairs of )?([a-z]+)")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][^\W\d_]+(?![\w-])")


def objections(text: str, facts: Facts, english: bool) -> Iterator[str]:
    """Each kind of literal is taken out once it is checked, so that its digits aren't read again as a number."""
    rest, known = text.lower(), facts.text.lower()
    if not re.search(r"\w", rest):
        yield "It says nothing."
    for reference in facts.new_tickets:
        if reference.lower() not in rest:
            yield f"It leaves out the new ticket's reference, {reference}."

    links = {_bare(link) for link in _LINK.findall(known)}
    links |= {link.partition("/")[0] for link in links} | {link.partition("@")[2] for link in links}
    yield from (_unknown("link or address", link) for link in _LINK.findall(rest) if _bare(link) not in links)
    rest = _LINK.sub("~", rest)
    for leak in cue("leak").findall(rest):
        if leak not in facts.general.lower():
            yield f'It shows a technical detail, "{leak[:40]}".'
    tokens = set(re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)*", known)) | set(re.findall(r"[a-z0-9]+", known))
    yield from (_unknown("identifier", code) for code in _codes(rest) if code not in tokens)
    rest = _IDENTIFIER.sub(lambda code: "~" if code[0] in tokens else code[0], rest)

    if day := dates.unsupported(rest, facts, english):
        yield _unknown("date", day)
    rest = dates.calendar(english).pattern.sub("~", rest)
    times = _known_times(facts)
    yield from (_unknown("time", time[0]) for time in _TIME.finditer(rest) if _minutes(time) not in times)
    yield from _quantities(_TIME.sub("~", rest), facts, english)
    yield from _names(text, facts, english)


def _unknown(kind: str, literal: str) -> str:
    return f'It gives the {kind} "{literal[:60]}", which the evidence doesn\'t support.'


def _bare(link: str) -> str:
    return re.sub(r"^(?:https?://|mailto:)?(?:www\.)?", "", link).rstrip("/")


def _codes(text: str) -> list[str]:
    return [code for code in _IDENTIFIER.findall(text) if not _SPAN.match(code) and not _TIME.match(code)]


def _minutes(time: re.Match[str]) -> int:
    """Since midnight."""
    hour, half = int(time[1]), time[3] or time[5]
    return (hour % 12 + 12 * (half == "p") if half else hour) * 60 + int(time[2] or time[4] or 0)


def _known_times(facts: Facts) -> set[int]:
    moments = [scan.at for parcel in facts.parcels.values() for scan in parcel.scans]
    moments += [parcel.checked_at.astimezone(facts.shop.zone) for parcel in facts.parcels.values() if parcel.checked_at]
    return {at.hour * 60 + at.minute for at in moments if at} | set(map(_minutes, _TIME.finditer(facts.text.lower())))


def _quantities(text: str, facts: Facts, english: bool) -> Iterator[str]:
    known = _in_digits(facts.text.lower())
    orders = facts.orders.values()
    days = set().union(*facts.dates.values())
    gaps = {abs((day - facts.today).days) for day in days}

    amounts = {_amount(match) for match in _AMOUNT.finditer(known)}
    amounts |= {(table("currencies").get((o.currency or "").lower()), o.total) for o in orders if o.total is not None}
    for match in _AMOUNT.finditer(text):
        sign, value = _amount(match)
        if not amounts & {(sign, value), (None, value)}:
            yield _unknown("amount", match[0])

    spans = _spans(known) | {(gap, "day") for gap in gaps}
    if english:
        for count, unit in sorted(_spans(_in_digits(text)) - spans):
            yield _unknown("length of time", f"{count} {unit}s")
        yield from _item_counts(_in_digits(text), facts)

    counts = [len(orders), len(facts.parcels), sum(item.quantity for order in orders for item in order.items)]
    numbers = {_value(number) for number in _NUMBER.findall(known)} | {value for _, value in amounts}
    numbers |= {Decimal(n) for n in (*range(1, min(max(counts), 50) + 1), *counts, *(day.year for day in days))}
    if not english:  # Its dates and spans may be in forms that we can't parse.
        numbers |= {Decimal(n) for n in (*gaps, *(day.day for day in days), *(day.month for day in days))}
    for number in _NUMBER.findall(_SPAN.sub("~", text) if english else text):
        if _value(number) not in numbers and not (len(number) >= 4 and any(c.endswith(number) for c in facts.parcels)):
            yield _unknown("number", number)


def _item_counts(text: str, facts: Facts) -> Iterator[str]:
    items = [item for order in facts.orders.values() for item in order.items]
    for match in _COUNT.finditer(text):
        named = [item for item in items if stem(match[2]) in stems(item.name) - listed("plain")]
        if named and int(match[1]) > sum(item.quantity for item in named) and match[1] not in named[0].name:
            yield _unknown("quantity", match[0])


def _in_digits(text: str) -> str:
    text = cue("one_unit").sub("1", text)
    return re.sub(r"[a-z]+", lambda word: str(table("numbers").get(word[0], word[0])), text)


def _spans(text: str) -> set[tuple[int, str]]:
    return {(int(count), unit) for *counts, unit in _SPAN.findall(text) for count in counts if count}


def _amount(match: re.Match[str]) -> tuple[str | None, Decimal]:
    sign = match[1] or match[4]
    return table("currencies").get(sign, sign), _value(match[2] or match[3])


def _value(number: str) -> Decimal:
    """Reads both 1,234.50 and 1.234,50."""
    cents = re.search(r"[.,](\d\d?)$", number)
    whole = re.sub(r"[.,]", "", number[: cents.start()] if cents else number)
    return Decimal(f"{whole}.{cents[1] if cents else 0}")


def _names(text: str, facts: Facts, english: bool) -> Iterator[str]:
    """Other languages capitalise other words, so there only carriers count as names."""
    text, squeezed = _LINK.sub("~", text), facts.text.lower().replace(" ", "")
    for carrier in cue("carrier").findall(text.lower()):
        if carrier.replace(" ", "") not in squeezed:
            yield _unknown("carrier", carrier)
    if english:
        known = facts.words, listed("plain"), listed("travel")
        for name in _NAME.findall(text):
            if not any(stem(name.lower()) in words for words in known):
                yield _unknown("name", name)
