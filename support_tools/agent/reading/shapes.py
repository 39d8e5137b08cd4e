"""What order numbers, emails, postcodes and codes look like, and what else digits can be.

A pattern's last group, or else its whole match, is the mention.
"""

import re

# Private-use characters that stand where something was taken from a message.
TAKEN_NUMBER, TAKEN_PROOF, PADDING, STRUCK_DIGIT = "\ue000", "\ue001", "\ue002", "\ue003"


def _shape(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


EMAIL = _shape(r"(?<![\w.%+-]) [.-]*+ ( \w[\w.%+'-]{0,63}+ @ (?:[\w-]++\.)+ [a-z]{2,}+ )")

# Digits that are something else

LINK = _shape(r"""
      (?:https?://|www\.)\S+ | (?<![\w.-]) [\w.-]+ \.[a-z]{2,}/\S*
    | (?<!\S) [^\s@]*+ @\S+  # a mistyped email
    | \bPD-\w+               # a ticket
""")
NAMED_OTHERWISE = _shape(r"""
    \b(?: track(?:ing)? (?=\s(?:number|no|code|id)\b) | tracking (?=\s?\#|\W{1,3}\w{8})
        | ticket|case|invoice|bill|receipt|account|card|ending(?:\sin|\swith)?|pin|coupon|promo|voucher|discount
        | phone|tel|mobile|cell|call(?:\sme)?(?:\sback)?(?:\son|\sat)?
        | apt|apartment|suite|unit|flat|room|floor|box|house
        | sku|model|size|product|item(?=\s?\#|\sn)|error|flight
    )\b (?:[ .:\#]|number|no|id|code|is|should\sbe){0,8}+ (?:[a-z]{1,6}-?)? \d[\w-]* (?:\s\d{3,4}\b)*
""")
_CURRENCY = r"(?:[$€£%]|(?:dollar|buck|euro|pound|quid|usd|eur|gbp|cad|aud|cent|rupee|peso|kr)s?\b)"
_UNIT = r"(?:min|minute|hour|hr|day|week|month|year|time|item|piece|pc|unit|pack|pair|gram|lb|mile|point)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?\b\.?"
_YEAR = r"(?:19|20)\d\d\b"
MEASURE = _shape(rf"""
    # money
      (?: [$€£¥] | \b(?:usd|eur|gbp|paid|costs?|charged(?:\sme)?|worth|refund(?:\sme|\sof)?(?=\s\d+00\b))\b )
      \s? \d[\d.,]*+
    | (?<![\w\#.,-]) \d++ (?:[.,]\d++)? \s? {_CURRENCY} | \b\d\d?,\d{{3}}\b
    # quantities and durations
    | (?<![\w\#-]) (?: \d++ \s? (?:{_UNIT}s|kg|ml|cm|mm|km|mah|gb|watts?)
                   | \d{{1,3}} \s? (?:{_UNIT}|business|working) )\b
    # part of a product's name: "my 2027 diary"
    | (?<=\bmy\s) \d{{4}} (?= \s (?!order|parcel|package|purchase|status|please|has|never|still) [a-z]{{4}} )
    # dates and times
    | \b\d{{4}}-\d\d-\d\d\b | \b\d\d?[/.-]\d\d?[/.-]\d{{2,4}}\b | \b\d\d?/\d{{1,4}}\b
    | \b{_MONTH} \s (?:\d\d?[a-z]{{0,2}},?\s)? {_YEAR} | \b(?:in|since|until|year)\s{_YEAR}
    | \b\d+[.:]\d\d?\b | \b\d{{1,4}}\s?[ap]m\b(?!\si\b)
    # phone numbers
    | \+\d[\d ()-]{{7,18}} | \b\d{{3}}\)?[ .-]\d{{3}}[ .-]\d{{4}}\b | \b0[1-9]\d{{1,3}}\s\d{{3,4}}\s?\d{{3,4}}\b
    # tracking numbers
    | \b1Z\w{{16}}\b | \b[a-z]{{2}}\d{{9}}[a-z]{{2}}\b | \b\d{{19,}} | \b\d{{4}}(?:\s\d{{4}}){{3,}}
""")
HOUSE = _shape(r"""
    \b\d{1,5}[a-z]? \s (?: (?!(?:to|at|is|was|has|for|and|my|the)\b) \w+\.?\s ){1,3}
    (?:st|street|rd|road|ave|avenue|blvd|boulevard|lane|ln|drive|dr|court|ct|way|terrace|parkway|highway|hwy)\b
""")
PHONE = _shape(r"\d{10,11} | \d{3}-\d{4}")

# Order numbers

_NUMBER = r"(?:[a-z]{1,5}-?\d{2,18}|\d{1,18}) (?:-\d{1,8}){0,2} (?:-?[a-z]{1,2})? (?![\w@])"
_LONG_NUMBER = rf"(?=[a-z]{{1,5}}-\d\d|[a-z]{{0,5}}\d{{3}}) {_NUMBER}"
_ORDER = r"""\b(?: o[rde]{3,4}r?s? | ord(?![a-z-]) | purchases? | confirmation
                  | pedidos? | orden | bestellung | bestell(?=n) | commande | ordine )"""
_NUMBER_WORD = r"(?:numbe?rs?|nummer|n[uú]mero|num|nbr|nos?|nr|n°|id|reference|ref|\#)"
INTRODUCED = _shape(rf"""
      (?: (?<![\w\#]) \#\s? (?=[\w-]{{2}}) | {_ORDER} \s? {_NUMBER_WORD} (?:[ .:\#=-]|ist|is|['’]s|was|es){{0,6}}+ )
      ({_NUMBER})
    | {_ORDER} (?:[ :=("'-]|is|was){{0,5}}+ ({_LONG_NUMBER})
    # "order 7", but not "can I order 2?" or "order 12 candles"
    | (?<!\bi\s) (?<!\b(?:we|to)\s) (?<!\b(?:only|just)\s) \border\s (\d\d?)
      (?= \W* (?: $ | (?:(?:and|my|e-?mail|is|for|under)\W+){{0,4}} {TAKEN_PROOF} )
        | \s(?:is|was|has|status|please|pls)\b )
""")
LISTED = _shape(rf"""
    {TAKEN_NUMBER}{PADDING}*+ (?: \s? (?:[,&/+]|\b(?:and|or|also|but|maybe|y|und|et)\b) ){{1,3}} \s? ({_LONG_NUMBER})
""")
CANDIDATE = _shape(rf"(?<![\w-]) {_LONG_NUMBER}")
DIGITS = _shape(r"(?<![\w-]) \d+ (?![\w-])")
USUAL_NUMBER = _shape(r"\d{4,9} | \d{12,18} | [a-z]{1,5}-\d{2,} | [a-z]{1,3}\d{4,} | \d{3}-\d{7}-\d{7}")
BEFORE_AN_ORDER = _shape(r"""
    \b(?: wh?e?re?(?:\sis|['’]?s|\sare)(?:\smy)? | when\s(?:will|does|is) | has|did | happened\sto
        | can[cs]\w+|track\w*|check|find|locate|return|refund|exchange|try | look\s(?:at|up|into) | regarding
        | (?:return|cancel)\sitem
        | (?:status|updates?|news|eta|refund|return|address|tracking|info)\s(?:on|for|of) | status|about|parcel|package
        | (?:happening|going\son|up|help)\swith | number(?:\sis)? | meant?|sorry|actually|not | ^(?:and|is|no)
    ) (?:\s(?:please|pls|plz))? [ :,]{1,3} $
""")
AFTER_AN_ORDER = _shape(r"""
    \W{0,3} (?:status|where|(?:has|is|did|was)\s?n[o'’]?t|not|never|is\s(?:late|my\sorder|the\sorder)|arrived|still)\b
""")
SMALL_TALK = _shape(r"""
    \b(?:hi|hello|hey|ok|okay|yes|no|sure|sorry|oh|please|pls|plz|thanks?|you|it|its|s|is|the|my|and|or|here|that|i
        |think|e|mail|email|address|number)\b | [\W_]
""")

# Corrections: "not 4521", "4521, sorry I meant 4522"

BEFORE_A_MISTAKE = _shape(r"\b(?:not|(?:is|was)n['’]?t|instead\sof|rather\sthan) (?:\suse)? (?:\sorder)? [ \#]{1,3} $")
AFTER_A_MISTAKE = _shape(r"""
    \W{0,3} (?: (?:is|was)\s (?: a\stypo | a\smistake,\sit | (?:wrong|incorrect)\W{1,3}(?:it\W?i?s|use|try)\s\S*[\d@] )
              | (?:\w{1,6}\W{1,3})? i\smeant? \W{1,3} (?:order\s)? \#? [\w.]{0,40} [\d@] )
""")

# Postcodes

_BRITISH = r"[a-z]{1,2}\d[a-z\d]? \s? \d (?!st|nd|rd|th|pm|am) [abd-hjlnp-uw-z]{2}"
_UNMISTAKABLE = rf"{_BRITISH} | [a-z]{{1,2}}\d\d?\s\d(?-i:ST|ND|RD|TH) | [a-z]\d[a-z]\s?\d[a-z]\d | \d{{5}}-\d{{4}}"
_DUTCH = r"\d{4} \s? (?!is|it|in|on|or|to|at|as|so|my|me|no|if|of|an|ok|ty) [a-z]{2}"
_POSTCODE = rf"(?:{_UNMISTAKABLE} | {_DUTCH} | \d{{4,6}}) \b(?!-)"
NAMED_POSTCODE = _shape(rf"""
    \b(?: zip\s?(?:code)? | post(?:al)?[ -]?code | plz(?=:|\s\d{{5}}\b) | postleitzahl | c[oó]d(?:igo|e)\spostal )
    (?:[ :=\#-]|ist|is|es){{0,6}}+ ({_POSTCODE})
""")
SHAPED_POSTCODE = _shape(rf"""
    (?<![\w\#-])
    (?: {_UNMISTAKABLE}
      | (?-i: \d{{4}} \s (?!OK|IS|TO) [A-Z]{{2}} (?!\s[A-Z]{{2}}) )  # Dutch, in capitals
      | (?-i: (?<=,\s[A-Z]{{2}}\s) \d{{5}} )                         # after a US state
    ) \b(?!-)
""")
ANY_POSTCODE = _shape(rf"(?<![\w\#-]) {_POSTCODE}")
NUMBER_THEN_POSTCODE = _shape(rf"(?:^|\#|\border\s) \W{{0,3}} ({_LONG_NUMBER}) [ ,/;]{{1,3}} ({_POSTCODE}) \W*$")

# Emailed codes

_SIX_DIGITS = r"(\d{3}[ -]?\d{3} | \d(?:\s\d){5}) (?![\w-]|\s\d)"
NAMED_CODE = _shape(rf"\b(?:code|otp|passcode|c[oó]digo) (?:[ :=-]|is|was|i\sgot){{0,6}}+ {_SIX_DIGITS}")
ANY_CODE = _shape(rf"(?<![\w\#+-]) (?<!\d\s) (?<!order\s) {_SIX_DIGITS}")
