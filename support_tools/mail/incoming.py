"""What a mail from the mailbox says. Anyone can write every part of it, so it is read in a process of its own."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from typing import Literal, NamedTuple

from imap_tools import MailAttachment, MailMessage

from support_tools.domain import apart
from support_tools.domain.text import email_key, is_email, safe_message
from support_tools.mail.plain_text import from_html, without_quotes

LARGEST_MAIL = 40_000_000
LONGEST_HEAD, LONGEST_TEXT, LONGEST_LINE = 64_000, 20_000, 200
MOST_ATTACHMENTS, MOST_REFERENCES = 12, 50
LARGEST_LOGO = 20_000
"""A picture inside the text with fewer bytes than this is taken for part of a signature."""

# Staff read these notes on the ticket.
CUT_SHORT = "[This mail is longer. The rest is in the mailbox.]"
UNREADABLE = "[This mail is too large or too odd to show here. It is in the mailbox.]"

_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_PLAIN = b"Content-Type: text/plain\r\nContent-Transfer-Encoding: 7bit"
"""These go before a mail's own headers, because the first of two headers with one name counts."""
_MESSAGE_ID = re.compile(r"<([!-;=?-~]{1,200})>")
_ROBOTS_HEADERS = ("List-Id", "List-Unsubscribe", "X-Autoreply", "X-Autorespond")


class Attachment(NamedTuple):
    name: str
    file: bytes


@dataclass(frozen=True)
class Incoming:
    kind: Literal["written", "automatic", "bounce"]
    """The shop's own mail counts as automatic."""
    fingerprint: str
    """It is the same for each copy of a mail."""
    sender: str = ""
    """Where it says that an answer should go. That proves nothing."""
    message_id: str | None = None
    answers: list[str] = field(default_factory=list)
    """The Message-IDs that it names."""
    subject: str = ""
    text: str = ""
    """For a bounce, this is the reason."""
    new_text: str = ""
    """The text without what it quotes."""
    attachments: list[Attachment] = field(default_factory=list)


async def understand(raw: bytes, our_address: str) -> Incoming:
    """A mail whose body can't be read still reaches staff by its headers, or else as a bare note."""
    head = _BLANK_LINE.split(raw[:LONGEST_HEAD], maxsplit=1)[0]
    as_note = b"\r\n".join([_PLAIN, head, b"", UNREADABLE.encode()])
    for version in (raw, as_note) if len(raw) < LARGEST_MAIL else (as_note,):
        with suppress(Exception):  # The parsers' errors are of every kind.
            return await apart.run_async(read, version, our_address)
    return unreadable(hashlib.sha256(raw).hexdigest())


def unreadable(fingerprint: str, sender: str = "") -> Incoming:
    return Incoming("written", fingerprint, sender, text=UNREADABLE, new_text=UNREADABLE)


def read(raw: bytes, our_address: str) -> Incoming:
    mail = MailMessage.from_bytes(raw)
    own_id = next(iter(_message_ids(mail.obj, "Message-ID")), None)
    answers = _message_ids(mail.obj, "References", "In-Reply-To")[-MOST_REFERENCES:]
    body = _BLANK_LINE.split(raw, maxsplit=1)[-1]
    fingerprint = hashlib.sha256(own_id.encode() + body if own_id else raw).hexdigest()
    if reason := _bounce(mail):  # It quotes the headers of the mail that failed.
        quoted = _MESSAGE_ID.findall(body[:LONGEST_HEAD].decode("latin-1"))[:MOST_REFERENCES]
        return Incoming("bounce", fingerprint, answers=answers + quoted, text=_line(reason))
    senders = [email_key(address) for address in (*mail.reply_to, mail.from_) if is_email(address)]
    sender = next((address for address in senders if address != our_address), "")
    if _is_automatic(mail) or (senders and not sender):
        return Incoming("automatic", fingerprint)
    text = mail.text.replace("\r\n", "\n").strip() or from_html(mail.html)
    attached = [part for part in mail.attachments if not _is_signature(part)][:MOST_ATTACHMENTS]
    return Incoming(
        "written",
        fingerprint,
        sender=sender,
        message_id=own_id,
        answers=answers,
        subject=_line(mail.subject),
        text=_bounded(text),
        new_text=_bounded(without_quotes(text[: 2 * LONGEST_TEXT], our_address)),
        attachments=[Attachment(_line(part.filename) or "An attachment", part.payload) for part in attached],
    )


def _bounce(mail: MailMessage) -> str | None:
    """Why a mail was not delivered. A report of a delay, or of delivery, is no bounce."""
    if mail.obj.get_content_type() == "multipart/report":
        failed = (part for part in mail.obj.walk() if _header(part, "Action") == "failed")
        return next((str(part.get("Diagnostic-Code") or part.get("Status") or "It failed.") for part in failed), None)
    return "It was returned as undeliverable." if "X-Failed-Recipients" in mail.obj else None


def _is_automatic(mail: MailMessage) -> bool:
    return (
        not re.match(r"no\b|$", _header(mail.obj, "Auto-Submitted"))
        or _header(mail.obj, "Precedence") in ("bulk", "junk", "list", "auto_reply")
        or _header(mail.obj, "Return-Path") == "<>"
        or any(name in mail.obj for name in _ROBOTS_HEADERS)
        or mail.obj.get_content_type() == "multipart/report"
        or mail.from_.lower().startswith("mailer-daemon@")
    )


def _is_signature(part: MailAttachment) -> bool:
    is_logo = bool(part.content_id) and part.content_disposition != "attachment" and part.size < LARGEST_LOGO
    return is_logo or part.content_type.endswith("-signature")


def _header(message: Message, name: str) -> str:
    return str(message.get(name, "")).strip().lower()


def _message_ids(message: Message, *headers: str) -> list[str]:
    return _MESSAGE_ID.findall(" ".join(str(message.get(name, "")) for name in headers))


def _line(text: str) -> str:
    return safe_message(" ".join(text[: 2 * LONGEST_LINE].split()))[:LONGEST_LINE]


def _bounded(text: str) -> str:
    text = safe_message(text[: 2 * LONGEST_TEXT])
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}\n\n{CUT_SHORT}"
