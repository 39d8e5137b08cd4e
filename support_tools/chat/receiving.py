"""Bringing mail from the support mailbox to the tickets. The assistant never answers it."""

import asyncio
from dataclasses import dataclass, field

from sqlalchemy import Connection

from support_tools import logs
from support_tools.domain import words
from support_tools.domain.photos import PER_CHAT_OR_MAIL, BadPhoto, Photo, Reason, explain, from_file
from support_tools.domain.resilience import StoreDown
from support_tools.domain.text import email_key
from support_tools.domain.tickets import Ticket
from support_tools.mail.imap import Folder
from support_tools.mail.incoming import LARGEST_MAIL, Incoming, understand, unreadable
from support_tools.mail.smtp import MailDown
from support_tools.store import documents, handover, letters, mailboxes, message_ids, photos, tickets
from support_tools.store.message_ids import Known
from support_tools.wiring import Setup

EVERY = 3.0
"""Seconds between looks at the mailbox."""
LANGUAGE_SAMPLE = 600
"""A mail's language is judged by this many characters from its start."""
OPEN_TICKETS = 5
"""Once a sender has this many open, further mail from them joins the latest."""


@dataclass
class Arrival:
    mail: Incoming
    language: str | None
    photos: list[tuple[str, Photo]] = field(default_factory=list)
    refused: list[tuple[str, Reason]] = field(default_factory=list)
    """In both lists, each entry begins with the name of its file."""


async def receive_mail(setup: Setup) -> None:
    """Stays connected, and returns only when the mailbox fails. Every process may do this at once."""
    if setup.mailbox is None:
        return
    try:
        async with setup.mailbox.open() as folder:
            while True:
                await collect(setup, setup.mailbox.name, folder)
                if await setup.database.read(mailboxes.problem):
                    await setup.database.write(mailboxes.note_problem, None)
                await asyncio.sleep(EVERY)
    except MailDown as down:
        await setup.database.write(mailboxes.note_problem, str(down))


async def collect(setup: Setup, name: str, folder: Folder) -> None:
    database, (validity, next_uid) = setup.database, await folder.numbering()
    place = await database.read(mailboxes.bookmark, name, validity)
    if place is None:
        place = await database.write(mailboxes.begin, name, validity, next_uid)
    for uid in await folder.uids(after=place.last_uid, first_new=place.first_new_uid):
        if raw := await folder.fetch(uid, LARGEST_MAIL):
            mail = await understand(raw, email_key(setup.settings.support_email or ""))
            try:
                await database.write(_take, place, uid, await _unpack(setup, mail))
            except StoreDown:
                raise
            except Exception as error:  # One odd mail must not hold up those behind it.
                logs.bug("taking a mail", error)
                await database.write(_take, place, uid, Arrival(unreadable(mail.fingerprint, mail.sender), None))


async def _unpack(setup: Setup, mail: Incoming) -> Arrival:
    services, _ = await setup.parts()
    reading = await services.reader.read(mail.new_text[:LANGUAGE_SAMPLE] or mail.subject)
    arrival = Arrival(mail, None if reading.language == "other" else reading.language)
    for name, file in mail.attachments:
        try:
            if len(arrival.photos) == PER_CHAT_OR_MAIL:
                raise BadPhoto("too_many")
            arrival.photos.append((name, await from_file(file)))
        except BadPhoto as bad:
            arrival.refused.append((name, bad.reason))
    return arrival


def _take(db: Connection, place: mailboxes.Bookmark, uid: int, arrival: Arrival) -> None:
    mail = arrival.mail
    if not mailboxes.take(db, place, uid, mail.fingerprint):
        return
    tickets.hold(db)
    named = message_ids.among(db, mail.answers)
    ours = next((known for known in named if known.purpose), None)
    if mail.kind == "bounce" and ours:
        handover.add_bounce(db, ours.ticket_id, ours.address, mail.text)
    elif mail.kind == "written":
        answered = ours or next((known for known in named if known.address == mail.sender), None)
        ticket = _put_on_ticket(db, arrival, tickets.by_id(db, answered.ticket_id) if answered else None)
        # Only someone who has had our mail is written to. Any other sender may be forged.
        if arrival.refused and ours and mail.sender == ours.address == ticket.email:
            letters.refusal(db, ticket, [reason for _, reason in arrival.refused])


def _put_on_ticket(db: Connection, arrival: Arrival, answered: Ticket | None) -> Ticket:
    mail = arrival.mail
    ticket = answered or _latest_of_too_many(db, mail.sender)
    if ticket:
        _drop_surplus_photos(db, arrival, ticket)
    with words.speaking("en"):
        notes = [f"[Not kept, and still in the mailbox: {name}. {explain(why)}]" for name, why in arrival.refused]
    if ticket:
        text = _paragraphs(*([mail.new_text] if answered else [mail.subject, mail.text]), *notes)
        entry_id = handover.add_mail(db, ticket.id, mail.sender, text)
    else:
        text, language = _paragraphs(mail.text, *notes), arrival.language or documents.profile(db).language
        ticket, entry_id = handover.open_from_mail(db, mail.sender, mail.subject, text, language)
    assert entry_id
    for _, photo in arrival.photos:
        photos.add(db, photo, ticket.id, entry_id)
    if mail.message_id:
        message_ids.add(db, Known(ticket.id, mail.message_id, mail.sender, None))
    return ticket


def _latest_of_too_many(db: Connection, sender: str) -> Ticket | None:
    theirs = tickets.of_customer(db, [], sender)
    still_open = [ticket for ticket in theirs if ticket.origin == "mail" and ticket.state != "closed"]
    return still_open[0] if len(still_open) >= OPEN_TICKETS else None


def _drop_surplus_photos(db: Connection, arrival: Arrival, ticket: Ticket) -> None:
    """Some mail programs attach the photos of the mail that they quote."""
    fresh = [(name, photo) for name, photo in arrival.photos if not photos.has(db, photo, ticket.id)]
    room = photos.room(db, ticket.id)
    arrival.photos = fresh[:room]
    arrival.refused += [(name, "too_many") for name, _ in fresh[room:]]


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))
