"""Notes and tickets about a parcel in trouble. Staff see each note before it goes, and none goes twice."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, func, insert, select

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.orders import Order
from support_tools.domain.parcels import Parcel
from support_tools.domain.results import TicketKind
from support_tools.domain.shop import Profile
from support_tools.domain.text import printable
from support_tools.orders.book import for_shopper
from support_tools.staff import inbox
from support_tools.staff.parcels import board
from support_tools.staff.parcels.board import Troubled
from support_tools.store import conversations, documents, mails, orders, threads, tickets
from support_tools.store import tables as t
from support_tools.tracking.situations import NEEDS_STAFF, tracked


@dataclass(frozen=True)
class Note:
    parcel: Troubled
    language: str
    subject: str
    text: str


def prepare(
    db: Connection, parcels: Iterable[Troubled], language: str | None = None, *, has_mailbox: bool
) -> list[Note]:
    """Each in its shopper's language, unless one is given. A parcel that its order no longer has gets none."""
    shop, prepared = documents.profile(db), []
    for parcel in parcels:
        if record := orders.find(db, parcel.order_key):
            with words.speaking(language or _language(db, parcel.order_key, shop)):
                order = for_shopper(record)
                held = (each for each in order.parcels if each.tracking_number == parcel.tracking_number)
                prepared += [_note(parcel, shipped, order, shop, has_mailbox) for shipped in held]
    return prepared


def send(db: Connection, who: str, notes: Iterable[Note]) -> list[str]:
    """Queue the notes. Returns a sentence about each that was held back, because things changed since its preview."""
    tickets.hold(db)  # Two who send at once take turns, too.
    shop, held_back = documents.profile(db), []
    for note in notes:
        seen, text = note.parcel, printable(note.text)
        parcel = board.find(db, shop, seen.order_key, seen.tracking_number)
        if parcel is None or parcel.trouble != seen.trouble:
            held_back.append(f"Order {seen.order_number}: the carrier has newer news of the parcel.")
        elif parcel.emailed_at:
            held_back.append(f"Order {seen.order_number}: the shopper has already been emailed about this.")
        elif not parcel.email or parcel.email != seen.email:
            held_back.append(f"Order {seen.order_number}: its email address has changed.")
        elif not text:
            held_back.append(f"Order {seen.order_number}: the note is empty.")
        else:
            about = {"order_key": seen.order_key, "tracking_number": seen.tracking_number, "trouble": seen.trouble}
            db.execute(insert(t.parcel_notes), about | {"sent_at": now(), "sent_by": who, "text": text})
            with words.speaking(note.language):
                mails.queue_mail(db, parcel.email, note.subject, text)
            if parcel.ticket:
                _copy_to_thread(db, parcel.ticket, parcel.order_key)
    return held_back


def open_ticket(db: Connection, who: str, parcel: Troubled) -> str:
    """The reference of the order's open ticket, which is a new one if it has none."""
    kind: TicketKind = "damaged" if parcel.trouble == "damaged" else "missing"
    note = f"{parcel.label}: {parcel.carrier} {parcel.tracking_number}. {words.scan_line(parcel.last_scan)}"
    language = _language(db, parcel.order_key, documents.profile(db))
    tickets.hold(db)
    reference = parcel.ticket or inbox.open_about_order(db, who, parcel.order_key, kind, note, language)
    _copy_to_thread(db, reference, parcel.order_key)
    return reference


def _copy_to_thread(db: Connection, reference: str, order_key: str) -> None:
    """Put the order's notes on the ticket, unless they are there, so that colleagues see what was promised."""
    if ticket := tickets.find(db, reference):
        copied = {entry.at for entry in threads.entries(db, ticket.id) if entry.kind == "note"}
        for sent in db.execute(select(t.parcel_notes).where(t.parcel_notes.c.order_key == order_key)).all():
            if sent.sent_at not in copied:
                text = f"Emailed to the shopper from the Parcels page:\n\n{sent.text}"
                threads.add(db, ticket.id, "note", text, author=sent.sent_by, at=sent.sent_at)


def _note(parcel: Troubled, shipped: Parcel, order: Order, shop: Profile, has_mailbox: bool) -> Note:
    news = tracked(shipped, parcel.tracking, shop, stale=parcel.is_old, placed_on=order.placed_on)
    answer = words.ANSWER_BY_MAIL if has_mailbox else words.ANSWER_IN_CHAT
    closing = f"{words.NOTE_APOLOGY} {answer}" if parcel.trouble in NEEDS_STAFF else answer()
    text = words.NOTE(number=order.number, news=words.parcel_in_mail(news, order), closing=closing, shop=shop.name)
    return Note(parcel, words.language(), words.NOTE_SUBJECT(shop=shop.name, number=order.number), text)


def _language(db: Connection, order_key: str, shop: Profile) -> str:
    """That of the latest chat about the order, or else the shop's."""
    chats = select(func.max(t.mentions.c.conversation_id)).where(t.mentions.c.mention == order_key)
    latest = db.scalar(chats)
    chat = conversations.by_id(db, latest) if latest else None
    return (chat.memory.language if chat else None) or shop.language
