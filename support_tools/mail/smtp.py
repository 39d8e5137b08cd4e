"""Sending mail over SMTP."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from email import policy
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import format_datetime
from typing import Protocol
from urllib.parse import unquote

import aiosmtplib
import idna
from pydantic import AnyUrl

from support_tools.domain.clock import now
from support_tools.store.mails import Fault

PROBE_SECONDS = 4.0
SEND_SECONDS = 30.0
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
"""The only hosts that get a password without TLS."""

_WANTS_LOGIN = 530


class MailDown(Exception):
    """The text is ours, and names no address: it goes to the model and to staff."""

    def __init__(self, message: str, fault: Fault = "server", *, final: bool = False) -> None:
        super().__init__(message)
        self.fault = fault
        self.final = final
        """Trying this mail again won't help."""


@dataclass(frozen=True)
class Letter:
    recipient: str
    subject: str
    body: str
    message_id: str
    """The same on every attempt, so that a mail sent twice can be recognised as one."""
    shop: str = ""
    in_reply_to: str | None = None


class Mailer(Protocol):
    support_address: str

    async def probe(self, recipient: str | None = None) -> None:
        """Raise `MailDown` unless a mail to the recipient, or to the shop itself, would be taken now."""

    async def send(self, letter: Letter) -> None: ...


class Smtp:
    def __init__(self, url: AnyUrl, support_address: str) -> None:
        self._url = url
        self.support_address = support_address

    async def probe(self, recipient: str | None = None) -> None:
        async with self._envelope(recipient or self.support_address, PROBE_SECONDS):
            pass

    async def send(self, letter: Letter) -> None:
        async with self._envelope(letter.recipient, SEND_SECONDS) as server:
            with _explaining_refusal("text", "The mail server refused the message"):
                await server.data(self._compose(letter))

    def _compose(self, letter: Letter) -> bytes:
        sender, recipient = _routable(self.support_address), _routable(letter.recipient)
        message_id = f"<{letter.message_id}@{sender.domain}>"
        utf8 = not (sender.addr_spec + recipient.addr_spec).isascii()
        message = EmailMessage(policy.SMTP.clone(utf8=utf8, cte_type="7bit", refold_source="none"))
        message["From"] = Address(" ".join(letter.shop.split()), sender.username, sender.domain)
        message["To"] = recipient
        message["Subject"] = " ".join(letter.subject.split())
        message["Date"] = format_datetime(now())
        message.set_raw("Message-ID", message_id)  # Folding would encode a long ID, and so spoil it.
        earlier = [f"<{letter.in_reply_to}>"] if letter.in_reply_to else []
        if earlier:
            message.set_raw("In-Reply-To", earlier[0])
        # Some providers replace the Message-ID. An answer repeats the References, and so still names ours.
        message.set_raw("References", " ".join([*earlier, message_id]))
        message["Auto-Submitted"] = "auto-generated"
        message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
        message.set_content(letter.body)
        return message.as_bytes()

    @asynccontextmanager
    async def _envelope(self, recipient: str, seconds: float) -> AsyncIterator[aiosmtplib.SMTP]:
        """A connection on which the server has accepted the login, the sender and the recipient."""
        server, deadline = self._client(), asyncio.timeout(seconds)
        waiting_for: Fault = "server"
        try:
            async with deadline:
                with _explaining_refusal("server", "The mail server refused the connection"):
                    await server.connect()
                    if server.is_ehlo_or_helo_needed:
                        await server.ehlo()
                with _explaining_refusal("server", "The mail server refused the shop's address as the sender"):
                    sender = _routable(self.support_address).addr_spec
                    utf8 = server.supports_extension("smtputf8") and not (sender + recipient).isascii()
                    encoding = "utf-8" if utf8 else "ascii"
                    await server.mail(sender, options=["SMTPUTF8"] if utf8 else [], encoding=encoding)
                waiting_for = "recipient"
                with _explaining_refusal("recipient", "The mail server refused the address"):
                    await server.rcpt(_routable(recipient).addr_spec, encoding=encoding)
                waiting_for = "text"
                yield server
        except (aiosmtplib.SMTPException, OSError) as error:
            if deadline.expired():
                raise MailDown("The mail server did not answer in time.", waiting_for) from None
            raise MailDown(why_unreachable(error, "The mail server")) from None
        finally:
            server.close()  # We send no QUIT, since a slow answer to it would make us send the mail again.

    def _client(self) -> aiosmtplib.SMTP:
        url = self._url
        implicit_tls = url.scheme == "smtps"
        needs_starttls = url.password and not implicit_tls and url.host not in LOOPBACK
        return aiosmtplib.SMTP(
            hostname=str(url.host).strip("[]"),
            port=url.port or (465 if implicit_tls else 587),
            username=url.username and unquote(url.username),
            password=url.password and unquote(url.password),
            use_tls=implicit_tls,
            start_tls=True if needs_starttls else None,  # None: if offered.
            local_hostname=_routable(self.support_address).domain,
        )


def why_unreachable(error: BaseException, server: str) -> str:
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in (error, error.__cause__)):
        return f"{server} has a certificate that can't be trusted."
    if isinstance(error, OSError):
        return f"{server} could not be reached."
    return f"{server} does not offer the encryption or the login that its URL asks for."


@contextmanager
def _explaining_refusal(fault: Fault, refusal: str) -> Iterator[None]:
    """Put one step's refusal into words. A fault of the server is never final, since new settings may mend it."""
    try:
        yield
    except aiosmtplib.SMTPAuthenticationError:
        raise MailDown("The mail server did not accept the shop's login.") from None
    except aiosmtplib.SMTPResponseException as error:
        if error.code == _WANTS_LOGIN:
            raise MailDown("The mail server wants a login.") from None
        raise MailDown(f"{refusal} ({error.code}).", fault, final=fault != "server" and error.code >= 500) from None
    except ValueError:
        cause = "The address has characters that the mail server can't take."
        raise MailDown(cause, fault, final=fault != "server") from None


def _routable(address: str) -> Address:
    """The address with its domain in ASCII, which every server takes."""
    mailbox, _, domain = address.rpartition("@")
    return Address(username=mailbox, domain=domain if domain.isascii() else idna.encode(domain, uts46=True).decode())
