"""Finds order numbers, an email, a postcode and an emailed code.

A false order number counts as a wrong proof, so whatever else digits can be is struck out first, and a number that
nothing introduces is taken only where it could be nothing else.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from support_tools.domain.reading import Expecting

_TAKEN_NUMBER, _TAKEN_PROOF, _STRUCK, _STRUCK_DIGIT = "\ue000", "\ue001", "\ue002", "\ue003"
_MARKS = {ord(_TAKEN_NUMBER): " <number> ", ord(_TAKEN_PROOF): " <proof> ", ord(_STRUCK): None, ord(_STRUCK_DIGIT): "0"}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
_STREET = r"(?:st|street|rd|road|ave|avenue|blvd|boulevard|lane|ln|drive|dr|court|ct|terrace|parkway|highway|hwy)\b"
_CURRENCY = r"(?:[$€£%]|(?:dollar|buck|euro|pound|quid|usd|eur|gbp|cad|aud|cent|rupee|peso|kr)s?\b)"
_UNIT = r"(?:min|minute|hour|hr|day|week|month|year|time|item|piece|pc|unit|pack|pair|gram|lb|mile|point)"
_EMAIL = re.compile(r"(?<![\w.%+-])[.-]*+(\w[\w.%+'-]{0,63}+@(?:[\w-]++\.)+[a-z]{2,}+)", re.I)
_LINKS = re.compile(r"(?:https?://|www\.)\S+|(?<![\w.-])[\w.-]+\.[a-z]{2,}/\S*|(?<!\S)[^\s@]*+@\S+|\bPD-\w+", re.I)
_NAMED_OTHERWISE = re.compile(
    r"\b(?:track(?:ing(?: code| ?#)| number| no)|tracking(?=\W{1,3}\w{8})|ticket|case|invoice|bill|receipt|account|phone|tel|mobile|cell"
    r"|call(?: me)?(?: back)?(?: on| at)?|apt|apartment|suite|unit|flat|room|floor|box|house|sku|model|size|item(?= ?#| n)|product|error"
    r"|coupon|promo|voucher|discount|card|ending(?: in| with)?|pin|flight)\b(?:[ .:#]|number|no|id|code|is|should be){0,8}+"
    r"(?:[a-z]{1,6}-?)?\d[\w-]*(?: \d{3,4}\b)*",
    re.I,
)
_MEASURES = re.compile(
    rf"(?:[$€£¥]|\b(?:usd|eur|gbp|paid|refund(?: me| of)?(?= \d+00\b)|costs?|charged(?: me)?|worth)\b) ?\d[\d.,]*+|(?<![\w#.,-])\d++(?:[.,]\d++)? ?{_CURRENCY}"
    rf"|(?<![\w#-])(?:\d++ ?(?:{_UNIT}s|kg|ml|cm|mm|km)|\d{{1,3}} ?(?:{_UNIT}|business|working))\b"
    r"|\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d{2,4}\b|\b\d\d?/\d{1,4}\b|\b\d+[.:]\d\d?\b|\b\d\d?,\d{3}\b|\b\d{1,4} ?[ap]m\b(?! i\b)"
    rf"|\b{_MONTH} (?:\d\d?\w{{0,2}},? )?(?:19|20)\d\d\b|\b\d\d?[a-z]{{0,2}} {_MONTH}|\b(?:in|since|until|year) (?:19|20)\d\d\b"
    r"|\b0[1-9]\d{1,3} \d{3,4} ?\d{3,4}\b|\+\d[\d ()-]{7,18}|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b|\b1Z\w{16}\b|\b[a-z]{2}\d{9}[a-z]{2}\b|\b\d{19,}",
    re.I,
)
_HOUSE = re.compile(rf"\b\d{{1,5}}[a-z]? (?:(?!(?:to|at|is|for|and)\b)\w+\.? ){{1,3}}{_STREET}", re.I)

_NUMBER = r"(?:[a-z]{1,5}-?\d{2,18}|\d{1,18})(?:-\d{1,8}){0,2}(?:-?[a-z]{1,2})?(?![\w@])"
_LONG_NUMBER = rf"(?=[a-z]{{1,5}}-\d\d|[a-z]{{0,5}}\d{{3}}){_NUMBER}"
_ORDER = r"(?:o[rde]{3,4}r?s?|purchases?|pedidos?|orden|bestellung|bestell(?=n)|commande|ordine|confirmation)"
_NUMBER_WORD = r"(?:numbers?|nummer|n[uú]mero|num|nbr|nos?|nr|n°|id|ref|reference)"
_INTRODUCED = re.compile(
    rf"(?:(?<![\w#])# ?(?=[\w-]{{2}})|\b{_ORDER} ?{_NUMBER_WORD}(?:[ .:#=-]|is|was|ist|es){{0,6}}+|\b{_ORDER} ?# ?(?:is )?)({_NUMBER})"
    rf"|\b{_ORDER}(?:[ :=(\"'-]|is|was){{0,5}}+({_LONG_NUMBER})|\border (\d\d)(?=\W*(?:$|{_TAKEN_PROOF}))",
    re.I,
)
_LISTED = re.compile(
    rf"{_TAKEN_NUMBER}{_STRUCK}*+(?: ?(?:[,&/+]|\b(?:and|or|also|but|y|und|et)\b)){{1,3}} ?({_LONG_NUMBER})", re.I
)
_SHORT_NUMBER = re.compile(r"(?<![\w-])\d{2,}(?![\w-])")
_CANDIDATE = re.compile(rf"(?<![\w-])({_LONG_NUMBER})", re.I)
_USUAL_NUMBER = re.compile(r"\d{4,9}|\d{12,18}|[a-z]{1,5}-\d{2,}|[a-z]{1,3}\d{4,}|\d{3}-\d{7}-\d{7}", re.I)
_PHONE = re.compile(r"\d{10,11}$|\d{3}-\d{4}$")
_LEADS_TO_ORDER = re.compile(
    r"\b(?:w\w{2,4}(?: is|'?s|’s| are)(?: my)?|can[cs]\w+|track\w*|check|find|locate|return|refund|exchange|status(?: of| for| on)?"
    r"|(?:update|news|eta|refund|return|address|tracking|info) (?:on|for)|about|happened to|(?:happening|going on|up|help) with|meant?|number(?: is)?|parcel|package|try"
    r"|sorry|actually|not|(?:return|cancel) item|has|did|when (?:will|does)|^(?:and|is|no))[ :,]{1,3}$",
    re.I,
)
_LEADS_FROM_ORDER = re.compile(
    r"\W{0,3}(?:status|where|(?:has|is|did|was) ?n[o'’]?t|not|never|is late|arrived|still)\b", re.I
)
_SMALL_TALK = re.compile(
    r"\b(?:hi|hello|hey|ok|okay|yes|sure|sorry|oh|please|pls|plz|thanks?|you|it|its|s|is|the|my|and|or|here|that|i|think"
    r"|e|mail|email|address|number|no)\b|[\W_]",
    re.I,
)
_RETRACTED_BEFORE = re.compile(
    r"\b(?:not|(?:is|was)n['’]?t|instead of|rather than)(?: use)?(?: order)?[ #]{1,3}$", re.I
)
_RETRACTED_AFTER = re.compile(
    r"\W{0,3}(?:(?:is|was) (?:a typo|a mistake|(?:wrong|incorrect)\W[^\d@]{0,30}[\d@])|(?:\w{1,6}\W{1,3})?i meant?\W{1,3}(?:order )?#?[\w.]{0,40}[\d@])",
    re.I,
)

_UK = r"[a-z]{1,2}\d[a-z\d]? ?\d(?!st|nd|rd|th|pm|am)[abd-hjlnp-uw-z]{2}"
_UNMISTAKABLE = rf"{_UK}|[a-z]\d[a-z] ?\d[a-z]\d|\d{{5}}-\d{{4}}"
_DUTCH = r"\d{4} ?(?!is|it|in|on|or|to|at|as|so|my|me|no|if|of|an|ok|ty)[a-z]{2}"
_POSTCODE = rf"(?:{_UNMISTAKABLE}|{_DUTCH}|\d{{4,6}})\b(?!-)"
_NAMED_POSTCODE = re.compile(
    rf"\b(?:zip ?(?:code)?|post(?:al)?[ -]?code|plz(?=:| \d{{5}}\b)|postleitzahl|c[oó]d(?:igo|e) postal)(?:[ :=#-]|is|ist|es){{0,6}}+({_POSTCODE})",
    re.I,
)
_SHAPED_POSTCODE = re.compile(
    rf"(?<![\w#-])((?:{_UNMISTAKABLE})|(?-i:\d{{4}} (?!OK|IS|TO)[A-Z]{{2}}(?! [A-Z]{{2}})|(?<=, [A-Z]{{2}} )\d{{5}}))\b(?!-)",
    re.I,
)
_ANY_POSTCODE = re.compile(rf"(?<![\w#-])({_POSTCODE})", re.I)
_NUMBER_THEN_POSTCODE = re.compile(rf"(?:^|#|\border )\W{{0,3}}({_LONG_NUMBER})[ ,/;]{{1,3}}({_POSTCODE})\W*$", re.I)

_SIX_DIGITS = r"(\d{3}[ -]?\d{3})(?![\w-]| \d)"
_NAMED_CODE = re.compile(rf"\b(?:code|otp|passcode|c[oó]digo)(?:[ :=-]|is|was|i got){{0,6}}+{_SIX_DIGITS}", re.I)
_ANY_CODE = re.compile(rf"(?<![\w#+-])(?<!\d )(?<!order ){_SIX_DIGITS}", re.I)


@dataclass(frozen=True)
class Mentions:
    text: str
    """The message, with `<number>` for each order number and `<proof>` for an email, postcode or code."""
    numbers: tuple[str, ...]
    email: str | None
    postcode: str | None
    code: str | None


class _Page:
    """A message from which mentions are taken. A mark as long as each one replaces it, so places never shift."""

    def __init__(self, message: str) -> None:
        self.text = self._original = re.sub(r"[\s<>\ue000-\ue003]+", " ", message.replace("\n", ", ")).strip()

    def take(self, pattern: re.Pattern[str], mark: str, when: Callable[[re.Match[str]], bool] = bool) -> dict[int, str]:
        """The last group of each match, by its place. What the shopper takes back ("not 4521") is left out."""
        found = {}
        for match in filter(when, pattern.finditer(self.text)):
            start, end = match.span(match.lastindex or 0)
            self.text = self.text[:start] + mark.ljust(end - start, _STRUCK) + self.text[end:]
            if not (
                _ends_with(_RETRACTED_BEFORE, self._original, start) or _RETRACTED_AFTER.match(self._original, end)
            ):
                found[start] = self._original[start:end]
        return found

    def strike(self, pattern: re.Pattern[str]) -> None:
        """Turn the digits of each match into noughts that no other pattern takes for a number."""
        self.text = pattern.sub(lambda match: re.sub(r"\d", _STRUCK_DIGIT, match[0]), self.text)

    def is_only(self, pattern: re.Pattern[str]) -> bool:
        return not _SMALL_TALK.sub("", pattern.sub("", self.text)) and _STRUCK_DIGIT not in self.text


def find_mentions(message: str, expecting: Expecting | None) -> Mentions:
    page = _Page(message)
    emails = page.take(_EMAIL, _TAKEN_PROOF)
    numbers: dict[int, str] = {}
    postcodes: dict[int, str] = {}
    codes: dict[int, str] = {}
    if any(map(str.isdigit, page.text)):
        page.strike(_LINKS)
        postcodes = page.take(_NAMED_POSTCODE, _TAKEN_PROOF)
        page.strike(_NAMED_OTHERWISE)
        codes = page.take(_ANY_CODE if expecting == "code" else _NAMED_CODE, _TAKEN_PROOF)
        page.strike(_MEASURES)
        if expecting == "address":
            numbers = page.take(_INTRODUCED, _TAKEN_NUMBER, lambda match: not match[0].startswith("#"))
        else:
            postcodes |= {} if emails else page.take(_NUMBER_THEN_POSTCODE, _TAKEN_PROOF, _is_no_second_order)
            numbers = page.take(_INTRODUCED, _TAKEN_NUMBER)
            page.strike(_HOUSE)
            postcodes |= page.take(_SHAPED_POSTCODE, _TAKEN_PROOF)
            if expecting == "proof" and not (emails or postcodes) and page.is_only(_ANY_POSTCODE):
                postcodes = page.take(_ANY_POSTCODE, _TAKEN_PROOF)
            if expecting != "code" or not page.is_only(_CANDIDATE):  # Else it is a mistyped code.
                numbers |= _unintroduced(page, expecting, with_proof=bool(emails or postcodes))
            while listed := page.take(_LISTED, _TAKEN_NUMBER):
                numbers |= listed
    return Mentions(
        text=page.text.translate(_MARKS),
        numbers=tuple(dict.fromkeys(numbers[place].upper() for place in sorted(numbers))),
        email=emails[max(emails)].lower() if emails else None,
        postcode=postcodes[max(postcodes)].upper() if postcodes else None,
        code=re.sub(r"\D", "", codes[max(codes)]) if codes else None,
    )


def _unintroduced(page: _Page, expecting: Expecting | None, *, with_proof: bool) -> dict[int, str]:
    """Numbers with no "order" or "#" before them."""
    if expecting == "number" and page.is_only(_SHORT_NUMBER):
        return page.take(_SHORT_NUMBER, _TAKEN_NUMBER)
    if page.is_only(_CANDIDATE):
        return page.take(_CANDIDATE, _TAKEN_NUMBER, lambda match: not _PHONE.match(match[0]))

    def is_clear(match: re.Match[str]) -> bool:
        if not _USUAL_NUMBER.fullmatch(match[0]):
            return False
        led = _ends_with(_LEADS_TO_ORDER, match.string, match.start()) or _LEADS_FROM_ORDER.match(
            match.string, match.end()
        )
        return bool(led) or with_proof or expecting == "number"

    return page.take(_CANDIDATE, _TAKEN_NUMBER, is_clear)


def _is_no_second_order(match: re.Match[str]) -> bool:
    """Order numbers run in sequence, so the second of "4521 4522" is no postcode."""
    first, second = match.groups()
    return len(first) != len(second) or first[0] != second[0]


def _ends_with(pattern: re.Pattern[str], text: str, end: int) -> bool:
    return pattern.search(text, max(0, end - 30), end) is not None
