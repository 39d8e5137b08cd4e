"""Moved to `staff.health.mail`."""

from support_tools.staff.health import mail

sending, mailbox, failing = mail.check_sending, mail.check_mailbox, mail.failing
