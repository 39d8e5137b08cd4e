"""What staff do with a ticket. Each action is done once, and stops if the thread has changed since they read it.

An action returns the id of the last entry that it added, which whoever acted has thereby seen.
"""

from dataclasses import dataclass

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.clock import now
from support_tools.domain.people import Person
from support_tools.domain.text import printable
from support_tools.domain.tickets import EntryKind, Ticket
from support_tools.domain.words.from_staff import REPLIED_ELSEWHERE
from support_tools.store import conversations, letters, orders, threads, tickets, turns, waiting

LONGEST_REPLY = 4000
PLACEHOLDERS = ("order", "items", "carrier", "tracking_number", "tracking_link", "reference")
"""What a saved reply may have in braces."""


class Stopped(Exception):
    """Nothing was done. The text tells staff why."""


class ThreadChanged(Stopped):
    """The shopper or a colleague has added something that the one who acts has not read."""


class AlreadyDone(Stopped):
    """The same action has just been done, as by the first half of a double click."""


@dataclass(frozen=True)
class Act:
    """Who acts on which ticket, and the id of the last entry that they have read."""

    who: str
    reference: str
    seen: int


def reply(db: Connection, act: Act, text: str, *, can_mail: bool, in_full: bool = False, close: bool = False) -> int:
    """Answer in the ticket's chats and by email. `in_full` mails the words even to an address not on the order."""
    text = written(text)
    if unfilled := next((name for name in PLACEHOLDERS if f"{{{name}}}" in text), None):
        raise Stopped(f"Replace {{{unfilled}}} first.")
    ticket = _begin(db, act, "reply", text)
    mailed = text if can_mail and ticket.email and (in_full or may_mail_in_full(db, ticket)) else None
    if not (mailed or _reached_chats(db, ticket)):
        raise Stopped("This reply would reach nobody, in a chat or by email. Keep it as a note.")
    first_name, letter = Person(act.who).first_name, {}
    if can_mail and ticket.email:
        letter = {"mailed_to": ticket.email, "message_id": letters.reply(db, ticket, mailed, first_name)}
    entry_id = threads.add(db, ticket.id, "reply", text, author=act.who, **letter)
    _tell_chats(db, ticket, entry_id, text, first_name)
    first_reply_at, assignee = ticket.first_reply_at or now(), ticket.assignee or act.who
    ticket = tickets.change(db, ticket, state="answered", first_reply_at=first_reply_at, assignee=assignee)
    return _close(db, ticket, act.who) if close else entry_id


def note(db: Connection, act: Act, text: str) -> int:
    """Add a note that only staff see."""
    text = written(text)
    return threads.add(db, _begin(db, act, "note", text).id, "note", text, author=act.who)


def assign(db: Connection, act: Act, name: str | None) -> int:
    change = "Unassigned" if name is None else "Taken" if name == act.who else f"Assigned to {name}"
    ticket = _begin(db, act, "change", change)
    if ticket.assignee == name:
        raise AlreadyDone
    tickets.change(db, ticket, assignee=name)
    return threads.add(db, ticket.id, "change", change, author=act.who)


def close(db: Connection, act: Act) -> int:
    ticket = _begin(db, act, "change", "Closed")
    if ticket.state == "closed":
        raise AlreadyDone
    return _close(db, ticket, act.who)


def reopen(db: Connection, act: Act) -> int:
    ticket = _begin(db, act, "change", "Reopened")
    if ticket.state != "closed":
        raise AlreadyDone
    tickets.change(db, ticket, state="waiting")
    return threads.add(db, ticket.id, "change", "Reopened", author=act.who)


def take_over(db: Connection, ticket: Ticket) -> None:
    """Keep the assistant quiet in the chats that a reply would reach."""
    for conversation_id in _reached_chats(db, ticket):
        conversations.take_over(db, conversation_id)


def hand_back(db: Connection, ticket: Ticket) -> None:
    for conversation_id in tickets.chats(db, ticket.id):
        conversations.hand_back(db, conversation_id)


def may_mail_in_full(db: Connection, ticket: Ticket) -> bool:
    """Mail about an order goes only to the address on it, or to one left by a shopper who proved an order with none."""
    if ticket.order_key is None:
        return True
    order = orders.find(db, ticket.order_key)
    return order is not None and (order.email == ticket.email if order.email else ticket.verified_by is not None)


def arriving(db: Connection, ticket: Ticket) -> list[str]:
    """Messages that have been sent and are not yet on the thread, because their turns have not ended."""
    messages = []
    for conversation_id in tickets.chats(db, ticket.id):
        queued = waiting.messages(db, conversation_id)  # First, so that one which starts just now isn't missed.
        messages += [turn.message for turn in turns.latest(db, conversation_id, 5) if not turn.reply] + queued
    return messages


def written(text: str) -> str:
    """What staff typed, as it is stored. Raises `Stopped` if it is empty or too long."""
    if not (text := printable(text)):
        raise Stopped("The box is empty. Write something first.")
    if len(text) > LONGEST_REPLY:
        raise Stopped(f"That is too long: it has {len(text):,} characters, and the limit is {LONGEST_REPLY:,}.")
    return text


def _begin(db: Connection, act: Act, kind: EntryKind, text: str) -> Ticket:
    """Lock the ticket and return it, unless there is news. `kind` and `text` are of the entry about to be added."""
    tickets.hold(db)
    if not (ticket := tickets.find(db, act.reference)):
        raise Stopped("This ticket has been erased.")
    news = threads.entries(db, ticket.id, after=act.seen)
    if any((entry.author, entry.kind, entry.text) == (act.who, kind, text) for entry in news):
        raise AlreadyDone
    if news or arriving(db, ticket):
        raise ThreadChanged("Nothing was sent or changed, because there is something new to read first.")
    return ticket


def _reached_chats(db: Connection, ticket: Ticket) -> list[int]:
    return [chat for chat, proof in tickets.present_chats(db, ticket.id).items() if ticket.admits(proof)]


def _tell_chats(db: Connection, ticket: Ticket, entry_id: int, text: str, first_name: str) -> None:
    for conversation_id, proof in tickets.present_chats(db, ticket.id).items():
        if ticket.admits(proof):
            turns.add_staff_reply(db, conversation_id, text, first_name)
            threads.await_reading(db, entry_id, conversation_id)
        else:
            with words.speaking(ticket.language):
                turns.add_staff_reply(db, conversation_id, REPLIED_ELSEWHERE(reference=ticket.reference))
    take_over(db, ticket)


def _close(db: Connection, ticket: Ticket, who: str) -> int:
    tickets.change(db, ticket, state="closed")
    hand_back(db, ticket)
    return threads.add(db, ticket.id, "change", "Closed", author=who)
