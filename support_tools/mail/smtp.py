"""Sending mail over SMTP."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import format_datetime
from typing import Protocol
from urllib.parse import unquote

import aiosmtplib
from pydantic import AnyUrl

from support_tools.domain.clock import now

PROBE_SECONDS = 4.0
SEND_SECONDS = 30.0


class MailDown(Exception):
    """The text is ours: it goes to the model and to staff."""


@dataclass(frozen=True)
class Letter:
    recipient: str
    subject: str
    body: str
    message_id: str
    """The same on every attempt, so that a mail sent twice can be recognised as one."""


class Mailer(Protocol):
    support_address: str

    async def probe(self) -> None:
        """Raise `MailDown` unless mail could be sent now."""

    async def send(self, letter: Letter) -> None: ...


class Smtp:
    def __init__(self, url: AnyUrl, support_address: str) -> None:
        self._url = url
        self.support_address = support_address

    async def probe(self) -> None:
        async with self._connection(PROBE_SECONDS) as server:
            await server.noop()

    async def send(self, letter: Letter) -> None:
        async with self._connection(SEND_SECONDS) as server:
            message = EmailMessage()
            message["From"], message["To"] = self.support_address, letter.recipient
            message["Subject"] = " ".join(letter.subject.split())
            message["Date"] = format_datetime(now())
            message["Message-ID"] = f"<{letter.message_id}@{self.support_address.rpartition('@')[2]}>"
            message.set_content(letter.body)
            await server.send_message(message, recipients=[letter.recipient])

    @asynccontextmanager
    async def _connection(self, seconds: float) -> AsyncIterator[aiosmtplib.SMTP]:
        url = self._url
        implicit_tls = url.scheme == "smtps"
        needs_starttls = url.password and not implicit_tls and url.host not in ("localhost", "127.0.0.1")
        server = aiosmtplib.SMTP(
            hostname=url.host,
            port=url.port or (465 if implicit_tls else 587),
            username=url.username and unquote(url.username),
            password=url.password and unquote(url.password),
            use_tls=implicit_tls,
            start_tls=True if needs_starttls else None,  # None: if offered. A password never travels in the clear.
            local_hostname=self.support_address.rpartition("@")[2],
        )
        try:
            async with asyncio.timeout(seconds):
                await server.connect()
                yield server
        except aiosmtplib.SMTPAuthenticationError:
            raise MailDown("The mail server did not accept the shop's login.") from None
        except (aiosmtplib.SMTPRecipientsRefused, aiosmtplib.SMTPSenderRefused, aiosmtplib.SMTPDataError, ValueError):
            raise MailDown("The mail server refused the message.") from None
        except (aiosmtplib.SMTPException, OSError):
            raise MailDown("The mail server could not be reached.") from None
        finally:
            server.close()  # No QUIT: a slow goodbye must not turn an accepted mail into a retry.
