"""Sending the mail that is due."""

import asyncio
from datetime import timedelta

from support_tools.domain.clock import now
from support_tools.mail.smtp import Letter, MailDown, Mailer
from support_tools.store import mails
from support_tools.store.database import Database
from support_tools.wiring import Setup

AT_ONCE = 5


async def send_mail(setup: Setup) -> None:
    if due := await setup.database.read(mails.due_mails, AT_ONCE):
        services, _ = await setup.parts()
        if services.mailer:
            await asyncio.gather(*(_send(setup.database, services.mailer, mail) for mail in due))


async def _send(database: Database, mailer: Mailer, mail: mails.Mail) -> None:
    if mail.expires_at < now():
        await database.write(mails.mail_failed, mail, mail.problem or "It was not sent in time.", None)
    elif await database.write(mails.claim_mail, mail):
        try:
            await mailer.send(Letter(mail.recipient, mail.subject, mail.body, mail.message_id))
        except MailDown as down:
            pause = timedelta(seconds=min(2 ** (mail.attempts + 1), 600))
            await database.write(mails.mail_failed, mail, str(down), now() + pause)
        else:
            await database.write(mails.mail_sent, mail)
