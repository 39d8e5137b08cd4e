"""The support mailbox. It is opened read-only, so nothing in it is deleted, moved or marked as read."""

import asyncio
import imaplib
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import NamedTuple, TypeVar
from urllib.parse import unquote

import imap_tools
from imap_tools import AND, U
from pydantic import AnyUrl

from support_tools.domain.clock import now
from support_tools.mail.smtp import LOOPBACK, MailDown, why_unreachable

T = TypeVar("T")

SILENCE = 10.0
"""Seconds for which the server may say nothing."""
BACKLOG = timedelta(days=7)
WITHHELD = "The mailbox lists a mail that it does not hand over."


class Numbering(NamedTuple):
    """A folder gives its mail rising numbers. When its validity changes, the numbering has started again."""

    validity: int
    next_uid: int


class Mailbox:
    def __init__(self, url: AnyUrl) -> None:
        self._url = url
        self._user = unquote(url.username or "")
        self.folder = unquote(url.path or "").strip("/") or "INBOX"
        self.name = f"{self._user}@{url.host}/{self.folder}"

    @asynccontextmanager
    async def open(self) -> AsyncIterator["Folder"]:
        connection = await _ask(self._connect)
        try:
            await _ask(lambda: self._log_in(connection))
            yield Folder(connection, self.folder)
        finally:
            with suppress(OSError):  # This also ends a read that a thread is still waiting on.
                connection.client.sock.shutdown(socket.SHUT_RDWR)
            connection.client.sock.close()

    def _connect(self) -> imap_tools.BaseMailBox:
        url, host = self._url, str(self._url.host).strip("[]")
        if url.scheme == "imaps":
            return imap_tools.MailBox(host, url.port or 993, SILENCE, ssl_context=ssl.create_default_context())
        if url.host in LOOPBACK:
            return imap_tools.MailBoxUnencrypted(host, url.port or 143, SILENCE)
        return imap_tools.MailBoxStartTls(host, url.port or 143, SILENCE, ssl.create_default_context())

    def _log_in(self, connection: imap_tools.BaseMailBox) -> None:
        password = unquote(self._url.password or "")
        log_in = connection.login if (self._user + password).isascii() else connection.login_utf8
        try:
            log_in(self._user, password, initial_folder=None)
        except (imap_tools.MailboxLoginError, imaplib.IMAP4.error):
            raise MailDown("The mailbox did not accept the shop's login.") from None


class Folder:
    def __init__(self, connection: imap_tools.BaseMailBox, name: str) -> None:
        self._connection, self._name = connection, name

    async def numbering(self) -> Numbering:
        """Opens the folder anew, with whatever has arrived."""

        def examine() -> Numbering:
            self._connection.folder.set(self._name, readonly=True)
            said = self._connection.client.response
            return Numbering(*(int(said(name)[1][-1]) for name in ("UIDVALIDITY", "UIDNEXT")))

        return await _ask(examine)

    async def uids(self, *, after: int, first_new: int) -> list[int]:
        """The oldest comes first. Mail from before `first_new` is listed only if it is recent and unread."""
        start, recent = max(first_new, after + 1), (now() - BACKLOG).date()
        backlog = await self._search(AND(seen=False, date_gte=recent)) if after + 1 < first_new else []
        new = await self._search(AND(uid=U(str(start), "*")))  # A range with "*" always holds the newest mail.
        return sorted({uid for uid in backlog if after < uid < start} | {uid for uid in new if uid >= start})

    async def _search(self, criteria: AND) -> list[int]:
        return [int(uid) for uid in await _ask(lambda: self._connection.uids(criteria))]

    async def fetch(self, uid: int, most_bytes: int) -> bytes | None:
        """Returns None if someone has just moved or deleted it."""
        state, parts = await _ask(
            lambda: self._connection.client.uid("FETCH", str(uid), f"BODY.PEEK[]<0.{most_bytes}>")
        )
        if state != "OK":
            raise MailDown(WITHHELD)
        return next((part[1] for part in parts if isinstance(part, tuple)), None)


async def _ask(question: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(question)
    except imap_tools.MailboxFolderSelectError:
        raise MailDown("The mailbox has no folder of that name.") from None
    except (imap_tools.ImapToolsError, imaplib.IMAP4.error):
        raise MailDown("The mailbox broke off, or does not offer encryption.") from None
    except OSError as error:
        raise MailDown(why_unreachable(error, "The mailbox")) from None
