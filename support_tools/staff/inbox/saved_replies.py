"""Replies that the team writes once. Names in braces are filled in from the ticket and its order."""

import re

from sqlalchemy import Connection, delete, select

from support_tools.domain.text import printable
from support_tools.orders.book import for_shopper
from support_tools.staff.inbox.actions import PLACEHOLDERS, Stopped, written
from support_tools.staff.inbox.cases import Case
from support_tools.store import tables as t
from support_tools.store.database import put

MOST, LONGEST_TITLE = 50, 60

_IN_BRACES = re.compile(r"\{(\w+)\}")


def by_title(db: Connection) -> dict[str, str]:
    return dict(db.execute(select(t.saved_replies).order_by(t.saved_replies.c.title)).all())


def save(db: Connection, title: str, text: str, *, replacing: str | None = None) -> None:
    """`replacing` is the title that an edited reply had before."""
    title, text = printable(title), written(text)
    others = {other: saved for other, saved in by_title(db).items() if other != replacing}
    if not 0 < len(title) <= LONGEST_TITLE:
        raise Stopped(f"Give it a title of at most {LONGEST_TITLE} characters.")
    if others.pop(title, text) != text:
        raise Stopped("Another saved reply has that title.")
    if unknown := [name for name in _IN_BRACES.findall(text) if name not in PLACEHOLDERS]:
        raise Stopped(f"There is no placeholder {{{unknown[0]}}}.")
    if len(others) >= MOST:
        raise Stopped(f"There is room for {MOST} saved replies. Delete one first.")
    if replacing:
        remove(db, replacing)
    put(db, t.saved_replies, {"title": title, "text": text})


def remove(db: Connection, title: str) -> None:
    db.execute(delete(t.saved_replies).where(t.saved_replies.c.title == title))


def filled(text: str, case: Case) -> str:
    """What the ticket doesn't tell stays in its braces, for staff to write in."""
    facts: dict[str, list[str | None]] = {"reference": [case.ticket.reference], "order": [case.ticket.order_key]}
    if case.order:
        order = for_shopper(case.order)
        facts |= {
            "order": [order.number],
            "items": [item.name for item in order.items],
            "carrier": [parcel.carrier for parcel in order.parcels],
            "tracking_number": [parcel.tracking_number for parcel in order.parcels],
            "tracking_link": [parcel.link for parcel in order.parcels],
        }
    known = {name: ", ".join(dict.fromkeys(filter(None, values))) for name, values in facts.items()}
    return _IN_BRACES.sub(lambda found: known.get(found[1]) or found[0], text)
