"""An emailed code, which shows that an address is the shopper's own."""

import secrets
from datetime import timedelta

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.access import Customer, PendingCode
from support_tools.domain.clock import now
from support_tools.domain.results import CodeSent, Declined, Result
from support_tools.domain.text import email_key, is_email
from support_tools.mail.readiness import check_code_can_go
from support_tools.mail.smtp import MailDown
from support_tools.store import guesses, letters
from support_tools.tools.orders import orders_of
from support_tools.tools.tool import Forbidden, Word, tool
from support_tools.tools.visit import Visit

DIGITS = 8
VALID_MINUTES = 10
GUESSES = 5
"""Wrong guesses at one code. Each conversation has its own code, so nobody can use up a customer's tries."""
SENDS_TO_ONE, SENDS_IN_ALL, SENDS_BY_ALL = 3, 20, 30
"""The most codes in `guesses.WINDOW`: from one visitor to one email, from one to any, and from all to one."""


@tool(source="mail", step=words.SENDING_CODE, deed=True, needs_mail=True)
async def send_code(visit: Visit, email: Word) -> Result:
    """Email a code to the address that the shopper typed: when they don't have their order number, or before an
    address change. The result is the same whether or not the address is a customer's."""
    email, access, mailer = email_key(email), visit.access, visit.services.mailer
    if not (mailer and is_email(email)):
        return Declined(reason="needs_email")
    of_open_order = any(email_key(opened.email or "") == email for opened in access.opened.values())
    if email != email_key(visit.memory.typed_email or "") and not of_open_order:
        raise Forbidden("A code goes only to the address that the shopper typed. Ask them for it.")
    # Every address gets the probe and only a customer's gets the mail, later, so neither the answer nor its timing
    # tells them apart.
    try:
        await check_code_can_go(visit.services.database, mailer, email)
    except MailDown:
        access.code_failed = True
        raise
    is_customer = bool((await visit.services.orders.of_customer(email))[0])
    code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    valid = timedelta(minutes=VALID_MINUTES)

    def send(db: Connection) -> bool:
        limits = {
            f"codes by {visit.client} for {email}": SENDS_TO_ONE,
            f"codes by {visit.client}": SENDS_IN_ALL,
            f"codes for {email}": SENDS_BY_ALL,
        }
        if not guesses.admit(db, limits, wrong=secrets.token_hex()):
            return False
        if is_customer:
            letters.code(db, email, code, valid)
        return True

    access.code_failed = not await visit.services.database.write(send)
    if access.code_failed:
        return Declined(reason="too_many_codes")
    access.code = PendingCode(email=email, digest=guesses.digest(code), expires_at=now() + valid)
    return CodeSent(digits=DIGITS, valid_minutes=VALID_MINUTES, for_open_order=of_open_order)


@tool(source="orders", step=words.CHECKING_CODE, needs_mail=True)
async def enter_code(visit: Visit, code: Word) -> Result:
    """Check the code that the shopper typed. The right one opens all of their orders, and lists the latest."""
    access, pending = visit.access, visit.access.code
    if pending is None or not access.awaits_code:
        return Declined(reason="wrong_code")
    code = "".join(filter(str.isdecimal, code))
    right = secrets.compare_digest(guesses.digest(code), pending.digest)
    limit = {f"code of {visit.conversation.id} until {pending.expires_at.timestamp()}": GUESSES}
    if not (await visit.services.database.write(guesses.admit, limit, wrong=None if right else code) and right):
        return Declined(reason="wrong_code")
    access.code, access.customer = None, Customer(email=pending.email, proof="code")
    return await orders_of(visit, pending.email)
