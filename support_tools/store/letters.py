"""Each kind of mail that a shopper gets, put into words and queued."""

import secrets
from datetime import timedelta

from sqlalchemy import Connection

from support_tools.domain import photos, words
from support_tools.domain.tickets import Ticket
from support_tools.store import documents, guesses, mails, message_ids, orders

UNASKED_MAILS = 6
"""The most receipts and updates for one address in `guesses.WINDOW`, so that nobody can flood a customer."""


def code(db: Connection, email: str, digits: str, valid: timedelta) -> None:
    """The mail is in the language of the current turn."""
    facts = {"shop": documents.profile(db).name, "code": digits, "minutes": valid // timedelta(minutes=1)}
    subject, body = (part(**facts) for part in words.CODE_MAIL)
    mails.queue_mail(db, email, subject, body, purpose="code", keep_trying=valid)


def update(db: Connection, email: str, subject: str, body: str, order_key: str) -> bool:
    """News of an order, which the shopper asked for. False if the address has had its share for now."""
    if room := _has_room(db, email):
        mails.queue_mail(db, email, subject, body, purpose="update", order_key=order_key)
    return room


def reply(db: Connection, ticket: Ticket, text: str | None, author: str) -> str:
    """A staff reply, or without `text` only the news that one waits in the chat. Returns its Message-ID."""
    shop = documents.profile(db).name
    with words.speaking(ticket.language):
        signature = f"{author}, {shop}" if author else shop
        body = f"{text}\n\n{signature}" if text else words.REPLY_WAITING()
        return _queue(db, ticket, "reply", words.REPLY_SUBJECT, body)


def receipt(db: Connection, ticket: Ticket) -> None:
    """It repeats nothing that was typed, so nobody can have the shop mail their own words to a customer."""
    if ticket.email and _has_room(db, ticket.email):
        order = orders.find(db, ticket.order_key) if ticket.order_key else None
        with words.speaking(ticket.language):
            body = words.RECEIPT_FOR_ORDER if order else words.RECEIPT
            facts = {"reference": ticket.reference, "number": order and order.number}
            _queue(db, ticket, "receipt", words.RECEIPT_SUBJECT, body(**facts))


def refusal(db: Connection, ticket: Ticket, reasons: list[photos.Reason]) -> None:
    """Why attachments were not kept. A ticket gets only one, so that no robot can be drawn into an exchange."""
    if all(known.purpose != "refusal" for known in message_ids.of_ticket(db, ticket.id)):
        with words.speaking(ticket.language):
            body = "\n\n".join([words.ATTACHMENT_REFUSED(), *map(photos.explain, dict.fromkeys(reasons))])
            _queue(db, ticket, "refusal", words.REFUSAL_SUBJECT, body)


def _queue(db: Connection, ticket: Ticket, purpose: mails.Purpose, subject: words.Phrase, body: str) -> str:
    assert ticket.email
    title = subject(shop=documents.profile(db).name, reference=ticket.reference)
    message_id = mails.queue_mail(db, ticket.email, title, body, purpose=purpose, ticket_id=ticket.id)
    message_ids.add(db, message_ids.Known(ticket.id, message_id, ticket.email, purpose))
    return message_id


def _has_room(db: Connection, email: str) -> bool:
    return guesses.admit(db, {f"mail to {email}": UNASKED_MAILS}, wrong=secrets.token_hex())
