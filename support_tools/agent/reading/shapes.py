"""What identifiers and postal addresses look like, and what else digits can be."""

import re

STRUCK = "\ue000"
"""It stands in for each character that has been taken out of a message."""


def _shape(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


# Japanese and Chinese put no space around a number, so only the letters of alphabets join one.
_LETTER = r"[a-z\u00c0-\u024f]"
_START, _END = rf"(?<!{_LETTER})(?<!\d)", rf"(?!{_LETTER}|\d)"
_IS = r"(?:[ .:=('\"-]|(?:is|ist|es|est|was|['’]s)\b){0,8}+"

REFERENCE = _shape(r"\bPD[- ]?([2-9A-HJKMNP-Z]{6})\b")
MISTYPED_EMAIL = _shape(
    r"(?<!\S)[^\s@]++\s?@\s?\S+(?:\s(?:com|net|org)\b)? | \b[\w.]+\s\(?at\)?\s\w+(?:\.|\sdot\s)com\b"
)
LINK = _shape(r"(?:https?://|www\.)\S+")

# Digits that are something else

NAMED_OTHERWISE = _shape(rf"""
    \b(?: account|card|ending(?:\sin|\swith)?|coupon|promo|voucher|(?:discount|gate|door)\scode|sku|model|size|error
        | phone|tel|mobile|cell|call(?:\sme)?(?:\sback)?(?:\son|\sat) | apt|apartment|suite|unit|flat|room|floor
    )\b (?:\s(?:number|no|code))? {_IS} \#? [a-z]{{0,10}}+\d[\w-]* (?:\s\d{{3,4}}\b)*
""")
_CURRENCY = r"(?:[$€£%]|(?:dollar|buck|euro|pound|quid|usd|eur|gbp|cad|aud|cent|peso)s?\b)"
_UNIT = r"""(?:min|minute|hour|hr|day|week|month|year|time|item|piece|pc|pair|business|working|kg|ml|cm|mm|gb
             |d[ií]a|semana|jour|semaine|tagen?|wochen?)s?\b"""
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b\.?"
MEASURE = _shape(rf"""
      [$€£¥]\s?\d[\d.,]*+ | (?<![\w\#.,-]) \d++ (?:[.,]\d++)? \s? {_CURRENCY} | \b\d{{1,3}}[.,]\d\d\b
    | (?<![\w\#-]) \d{{1,3}} \s? {_UNIT} | \b\d\d?(?:st|nd|rd|th)\b
    # dates and times
    | \b\d{{4}}-\d\d-\d\d\b | \b\d\d?[/.-]\d\d?[/.-]\d{{2,4}}\b | \b\d\d?/\d\d?\b | \b\d\d?:\d\d\b | \b\d\d?\s?[ap]m\b
    | \b{_MONTH}\s\d\d?\b (?:,?\s20\d\d\b)? | \b(?:\d\d?\s)?{_MONTH}\s20\d\d\b | \b\d\d?\s{_MONTH}
    | \b(?:in|since)\s20\d\d\b
    # phone numbers
    | \+\d[\d ()-]{{7,18}} | (?<![\d-])(?<!\d\s) \(?\d{{3}}\)?[ .-]\d{{3}}[ .-]\d{{4}} (?![\d-])
    | (?<!\d\s) \b0[1-9]\d{{1,3}}\s\d{{3,4}}\s?\d{{3,4}}\b
""")

# Order, confirmation and tracking numbers

_TOKEN = rf"(?:{_LETTER}|\d)++ (?: (?:[_/-]|(?<=\d)\.(?=\d)) (?:{_LETTER}|\d)++ )*+"
NUMBER = _shape(rf"""
    {_START} (?: (?:1Z|\d{{4}}) (?:\s(?=[a-z]{{0,3}}\d)[a-z\d]{{2,4}}\b){{3,}} (?:\s\d\b)?  # in groups, as on a label
               | (?-i:[A-Z]{{1,4}}\s(?=\d))? {_TOKEN} )
""")
BEFORE_A_NUMBER = _shape(rf"""
    (?: \# | \b(?: o[rde]{{3,4}}r?s? | purchase | confirmation | tracking | ref(?:erence)? | numbe?rs?
                 | (?<=r\s)no | no(?=[.:]) | n[r°º]
                 | pedidos? | orden | n[uú]m[eé]ro | commandes? | bestellung | \w*nummer )
    ) {_IS} $
""")
GLUED_TO_A_NUMBER = _shape(r"\b(?:order|pedido|commande|bestellung|no|nr)(?=\d)")
BETWEEN_NUMBERS = _shape(r"(?:[\s,&+]|\b(?:and|or|y|et|und)\b)+")
BEFORE_A_MISTAKE = _shape(r"\b(?:not|instead\sof|nicht|pas|no\sel) (?:\s(?:order|la|le|die))? [ \#]{1,3} $")
CODE = _shape(r"(?<![\w\#+-]) (?<!\d\s) (\d (?:[ -]?\d){4,9}) (?![\w-]|\s\d)")

# Postcodes and addresses

_BRITISH = r"[a-z]{1,2}\d[a-z\d]? \s? \d[abd-hjlnp-uw-z]{2}"
_POSTCODE = rf"(?:{_BRITISH} | [a-z]\d[a-z]\s?\d[a-z]\d | \d{{5}}-\d{{4}} | \d{{4}}\s?(?-i:[A-Z]{{2}}) | \d{{4,6}})"
POSTCODE = _shape(rf"(?<![\w\#-]) ({_POSTCODE}) {_END}(?!-)")
NAMED_POSTCODE = _shape(rf"""
    \b(?: zip\s?(?:code)? | post(?:al)?[ -]?code | plz(?=:|\s\d{{5}}\b) | postleitzahl | c[oó]d(?:igo|e)\spostal )
    {_IS} ({_POSTCODE} | \d{{4}}\s?[a-z]{{2}}(?=\W*$)) {_END}
""")
SPACED_POSTCODE = _shape(r"\b([a-z]{1,2}\d[a-z\d]?\s\d[a-z]{2} | [a-z]\d[a-z]\s\d[a-z]\d)\b")
_UNIT_OF_A_HOUSE = r"(?:flat|apt|apartment|unit|suite|piso|appartement|wohnung)\.?\s?\#?\d\w*"
_NAME = r"(?!(?:to|at|is|was|has|for|and|my|the|on|its?)\b)[\w'’.-]{1,30}"
STREET = _shape(rf"""
    \b (?:{_UNIT_OF_A_HOUSE},?\s)?
    (?: \d{{1,5}}[a-z]? ,?\s (?:{_NAME}\s){{1,3}}
        (?:st|street|rd|road|ave|avenue|blvd|boulevard|lane|ln|drive|dr|court|ct|way|terrace|place|pl|close|crescent
          |parkway|pkwy|highway|hwy|circle|square|gardens|grove|trail|loop)\b
      | (?:\d{{1,4}}(?:\s?bis)?,?\s)?
        (?:rue|avenue|boulevard|chemin|all[ée]e|impasse|quai|calle|avenida|paseo|carrera)\s\w
      | (?:\w{{2,20}}er\s)? [\w-]{{0,30}}(?:stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|damm|ring) \s? \d{{1,4}}[a-z]?\b
      | p\.?\s?o\.?\sbox\s\d+ )
""")
PART_OF_AN_ADDRESS = _shape(rf"""
    \b(?: {_UNIT_OF_A_HOUSE} | \d{{1,5}}[a-z]?,?\s{_NAME} | (?-i:(?:[A-Z][\w.'-]{{0,30}},?\s){{0,4}}) {_POSTCODE}\b )
""")
HOUSE_NUMBER = _shape(rf"\d{{1,4}}[a-z]?,?\s{_NAME}")


def ends_before(shape: re.Pattern[str], text: str, at: int) -> bool:
    """Whether one of the shapes named BEFORE_… stands just before that place."""
    return bool(shape.search(text, max(0, at - 30), at))
