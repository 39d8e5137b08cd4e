"""Sending the mail that is due. Each mail has a connection of its own, so a slow one holds up no other."""

import asyncio
from datetime import timedelta

from sqlalchemy import Connection

from support_tools import logs
from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.mail.smtp import Letter, MailDown, Mailer
from support_tools.store import documents, handover, mails, message_ids, threads
from support_tools.store.mails import Attempt, Mail
from support_tools.wiring import Setup

AT_ONCE = 8
"""The most mails that each queue sends at once."""
LOOK_AHEAD = 100
LOOK_EVERY = 0.25
"""Seconds between looks at the queue while mail is on its way."""


async def send_mail(setup: Setup) -> None:
    """Returns when nothing is due or on its way."""
    sending: dict[asyncio.Task[None], Mail] = {}
    try:
        while True:
            for mail in await setup.database.read(mails.due_mails, LOOK_AHEAD):
                ahead = [other.recipient for other in sending.values() if other.queue == mail.queue]
                if len(ahead) < AT_ONCE and mail.recipient not in ahead and (mailer := await _claim(setup, mail)):
                    sending[asyncio.create_task(_send(setup, mailer, mail))] = mail
            if not sending:
                return
            done, _ = await asyncio.wait(sending, timeout=LOOK_EVERY, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                del sending[task]
                if error := task.exception():  # Its claim runs out, and it is tried again.
                    logs.bug("sending a mail", error)
    finally:
        if sending:  # A mail that is cut off may have arrived, and would then be sent twice.
            await asyncio.wait(sending, timeout=2)
        for task in sending:
            task.cancel()


async def _claim(setup: Setup, mail: Mail) -> Mailer | None:
    if mail.expires_at < now():
        await setup.database.write(_expire, mail)
        return None
    services, _ = await setup.parts()
    claimed = services.mailer is not None and await setup.database.write(mails.claim_mail, mail)
    return services.mailer if claimed else None


async def _send(setup: Setup, mailer: Mailer, mail: Mail) -> None:
    try:
        await mailer.send(await setup.database.read(_letter, mail, has_mailbox=setup.mailbox is not None))
    except MailDown as down:
        await setup.database.write(_failed, mail, down)
    else:
        await setup.database.write(_sent, mail)


def _letter(db: Connection, mail: Mail, *, has_mailbox: bool) -> Letter:
    body, in_reply_to = mail.body, None
    if mail.ticket_id and mail.purpose != "notice":
        with words.speaking(mail.language):
            body += f"\n\n{words.ANSWER_BY_MAIL if has_mailbox else words.ANSWER_IN_CHAT}"
        theirs = (known for known in message_ids.of_ticket(db, mail.ticket_id) if known.purpose is None)
        in_reply_to = next((known.message_id for known in theirs if known.address == mail.recipient), None)
    return Letter(mail.recipient, mail.subject, body, mail.message_id, documents.profile(db).name, in_reply_to)


def _sent(db: Connection, mail: Mail) -> None:
    mails.note_attempt(db, Attempt())
    threads.mark_mailed(db, mail.message_id)
    mails.remove(db, mail)


def _failed(db: Connection, mail: Mail, down: MailDown) -> None:
    mails.note_attempt(db, Attempt(str(down), down.fault, down.final))
    if down.final:
        _give_up(db, mail, str(down))
    else:
        mails.mail_failed(db, mail, str(down), now() + timedelta(seconds=min(2 ** (mail.attempts + 1), 600)))


def _expire(db: Connection, mail: Mail) -> None:
    if mails.claim_mail(db, mail):
        _give_up(db, mail, mail.problem or "It was not sent in time.")


def _give_up(db: Connection, mail: Mail, problem: str) -> None:
    """Mail to a ticket's shopper stays with the ticket, which waits for staff again. Other mail leaves no row."""
    if mail.ticket_id and mail.purpose != "notice":
        handover.add_bounce(db, mail.ticket_id, mail.recipient, problem)
        mails.mail_failed(db, mail, problem, None)
    else:
        mails.remove(db, mail)
