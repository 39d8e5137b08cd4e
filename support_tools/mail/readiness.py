"""Whether mail is getting through, judged by a trial envelope and by the results of recent sends."""

from datetime import timedelta

from support_tools.mail.smtp import MailDown, Mailer
from support_tools.store import mails
from support_tools.store.database import Database

LATELY = timedelta(minutes=15)
IN_A_ROW = 3
"""One refusal may be the fault of that mail. This many in a row point to the shop's setup."""


async def check_code_can_go(database: Database, mailer: Mailer, recipient: str) -> None:
    """Raise `MailDown` if the server would refuse a code. Nothing here depends on who is a customer."""
    await mailer.probe(recipient)
    latest = (await database.read(mails.latest_attempts, LATELY))[:IN_A_ROW]
    if sum(attempt.final and attempt.fault == "text" for attempt in latest) == IN_A_ROW:
        raise MailDown(str(latest[0].problem))


def unseen_problem(attempts: list[mails.Attempt]) -> str | None:
    """A problem of the latest sends that a trial envelope can't show. The next mail that goes through clears it."""
    latest = attempts[:IN_A_ROW]
    if latest and latest[0].fault == "text":
        return f"The latest mail was not sent. {latest[0].problem}"
    if sum(attempt.fault == "recipient" for attempt in latest) == IN_A_ROW:
        return f"The latest {IN_A_ROW} mails were not sent. {latest[0].problem}"
    return None
