"""Text from outside: making it safe to store, and finding the email addresses in it."""

import re
import unicodedata
from contextlib import suppress
from itertools import pairwise

from support_tools.domain.payment_cards import without_cards

_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u00ad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_APOSTROPHES = str.maketrans("‘’ʼ", "'''")

# Thai, Japanese, Chinese and Korean put no space beside an address, so a change of script is where one ends.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_LETTER = rf"[^\W{_UNSPACED}]"
_MAILBOX = re.compile(rf"(?:{_LETTER}(?:{_LETTER}|['&%+-]|\.(?!\.))*+|[{_UNSPACED}]++)\Z")
_LABEL = rf"(?:{_LETTER}++(?:-++{_LETTER}++)*+|[{_UNSPACED}]++)"
_DOMAIN = re.compile(rf"(?:{_LABEL}\.)+(?:xn--[a-z0-9]+|[^\W\d_{_UNSPACED}]{{2,}}|[{_UNSPACED}]{{2,}})")
_LONGEST_MAILBOX, _LONGEST_DOMAIN = 64, 189


def printable(text: str) -> str:
    """Without control characters and lone surrogates, which databases and JSON refuse."""
    return _UNPRINTABLE.sub("", text).strip()


def safe_message(text: str) -> str:
    """A shopper's message as it is stored and sent: printable, and with no payment card in it."""
    return without_cards(unicodedata.normalize("NFKC", printable(text))).strip()


def email_key(address: str) -> str:
    """The one spelling under which an address is stored and compared."""
    mailbox, at, domain = _plain(address).strip().lower().rpartition("@")
    if "xn--" in domain:
        with suppress(UnicodeError):
            domain = domain.encode().decode("idna")
    return mailbox + at + domain


def is_email(text: str) -> bool:
    """Whether the text is one address and nothing else."""
    return emails_in(key := email_key(text)) == [key]


def emails_in(text: str) -> list[str]:
    """The key of each address, in the order typed."""
    return list(dict.fromkeys(email_key(text[span]) for span in email_spans(text)))


def email_spans(text: str) -> list[slice]:
    """Where each address stands, without the quotes, dots and words that touch it."""
    text, spans = text.translate(_APOSTROPHES), []
    for at in re.finditer("@", text):
        mailbox = _MAILBOX.search(text, max(0, at.start() - _LONGEST_MAILBOX), at.start())
        domain = _DOMAIN.match(text, at.end(), at.end() + _LONGEST_DOMAIN)
        if mailbox and domain:
            spans.append(slice(mailbox.start(), at.end() + len(_before_next_sentence(domain[0]))))
    return spans


def _before_next_sentence(domain: str) -> str:
    """The domain in "example.com.Thanks" is "example.com", while "example.com.au" is whole."""
    labels = domain.split(".")
    for n, (label, following) in enumerate(pairwise(labels[1:]), 2):
        is_country = len(following) == 2 and following.isascii()
        if (label.islower() and following.istitle()) or (label.lower() in ("com", "net", "org") and not is_country):
            return ".".join(labels[:n])
    return domain


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_APOSTROPHES)
