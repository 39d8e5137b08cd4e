"""The health checks of outgoing mail and of the support mailbox."""

from sqlalchemy import Connection

from support_tools.domain.findings import Finding
from support_tools.mail.imap import WITHHELD
from support_tools.mail.readiness import LATELY, unseen_problem
from support_tools.mail.smtp import MailDown
from support_tools.store import mailboxes, mails
from support_tools.wiring import Setup

_SETTINGS = "PARCELDESK_SMTP_URL and PARCELDESK_SUPPORT_EMAIL"


async def check_sending(setup: Setup) -> Finding:
    """Logs in and offers the envelope of a mail from the shop to itself. Nothing is sent."""
    services, _ = await setup.parts()
    if services.mailer is None:
        return Finding("Mail", "off", "No codes, delivery emails or ticket notices.", f"Set {_SETTINGS}.")
    try:
        await services.mailer.probe()
    except MailDown as down:
        return Finding("Mail", "problem", str(down), f"Check {_SETTINGS}, and the network.")
    attempts = await setup.database.read(mails.latest_attempts, LATELY)
    if problem := unseen_problem(attempts):
        return Finding("Mail", "problem", problem, "Your mail provider's log gives its reason.")
    detail = f"The mail server takes mail from {services.mailer.support_address}{' (simulated)' if setup.demo else ''}."
    if failed := [attempt.problem for attempt in attempts if attempt.problem]:
        detail += f" Of the latest attempts to send, {len(failed)} in {len(attempts)} failed. {failed[0]}"
    return Finding("Mail", "ok", detail)


async def check_mailbox(setup: Setup) -> Finding:
    """Logs in and opens the folder."""
    if setup.mailbox is None:
        return Finding("Mailbox", "off", "Shoppers are asked to answer in the chat.", "Set PARCELDESK_IMAP_URL.")
    try:
        async with setup.mailbox.open() as folder:
            await folder.numbering()
    except MailDown as down:
        return Finding("Mailbox", "problem", str(down), "Check PARCELDESK_IMAP_URL, and the network.")
    if (problem := await setup.database.read(mailboxes.problem)) == WITHHELD:
        return Finding("Mailbox", "problem", problem, "Move the oldest mail that has no ticket to another folder.")
    return Finding("Mailbox", "ok", f"Mail in {setup.mailbox.folder} reaches the tickets.")


def failing(db: Connection, setup: Setup) -> Finding | None:
    problem = unseen_problem(mails.latest_attempts(db, LATELY))
    if stuck := mails.count_failing_mails(db):
        problem = f"{stuck:,} could not be sent, and will be tried again."
    if not problem and setup.mailbox:
        problem = mailboxes.problem(db)
    return Finding("Mail", "problem", problem, "See Health.") if problem else None
