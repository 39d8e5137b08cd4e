"""The token by which the shop vouches for a customer who is logged in."""

from datetime import UTC, datetime
from typing import NamedTuple

import jwt

from support_tools.domain.clock import now
from support_tools.domain.text import email_key, is_email

LONGEST_LIFE = 3600
CLOCK_SKEW = 60
"""Seconds that the shop's clock may run ahead of ours."""


class Token(NamedTuple):
    email: str
    until: datetime


class BadToken(Exception):
    """The shop made it wrongly. The text is for the owner."""


class ExpiredToken(Exception):
    """Nobody's fault: a page was left open."""


def read(token: str, secret: str | None) -> Token:
    if secret is None:
        raise BadToken("PARCELDESK_WIDGET_SECRET is not set.")
    try:
        claims = jwt.decode(token, secret, ["HS256"], options={"require": ["exp", "email"]}, leeway=CLOCK_SKEW)
    except jwt.ExpiredSignatureError:
        raise ExpiredToken from None
    except jwt.InvalidSignatureError:
        raise BadToken("It was not signed with PARCELDESK_WIDGET_SECRET.") from None
    except jwt.PyJWTError:
        raise BadToken("It is not a current HS256 token with the claims “email” and “exp”.") from None
    email, expires = email_key(str(claims["email"])), float(claims["exp"])
    if expires <= now().timestamp():
        raise ExpiredToken
    if expires > now().timestamp() + LONGEST_LIFE + CLOCK_SKEW:
        raise BadToken("It lasts longer than an hour.")
    if not is_email(email):
        raise BadToken("Its “email” is not an email address.")
    return Token(email, datetime.fromtimestamp(expires, UTC))
