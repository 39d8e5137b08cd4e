"""Erasing a customer on request, and saying truthfully what is left."""

import time
from dataclasses import dataclass

from support_tools.store import erasing
from support_tools.store.database import Database

LONGEST_TURN = 30.0
"""The most seconds that we wait for a running turn."""


@dataclass(frozen=True)
class Forgotten:
    orders: int
    conversations: int
    tickets: int
    left: list[str]
    """A sentence for each place where the customer's data still is."""
    notes: list[str]


def forget(database: Database, email: str) -> Forgotten:
    traces = _find_after_running_turns(database, email)
    with database.writing() as db:
        tickets = erasing.erase(db, traces)
    with database.reading() as db:
        leftovers = sorted(erasing.leftovers(db, email))
    left = [f"The address still stands in the table “{table}”." for table, address in leftovers if address == email]
    if not database.flush():
        left.append(
            "Another program is reading the database, so the erased text is still in its files. "
            "Close that program, and run this again."
        )
    notes = [
        f"Kept what names {address}, which may be someone else. If it is this customer, forget that address too."
        for address in sorted({address for _, address in leftovers} - {email})
    ]
    if database.path is None:
        notes.append(
            "PostgreSQL keeps erased rows in its files until a vacuum reuses their space (VACUUM FULL does so now), "
            "and in its write-ahead log until that is recycled."
        )
    return Forgotten(len(traces.order_keys), len(traces.conversation_ids), tickets, left, notes)


def _find_after_running_turns(database: Database, email: str) -> erasing.Traces:
    """Let a running turn finish first, or it could store a scan or a mail after the erasure."""
    deadline = time.monotonic() + LONGEST_TURN
    with database.reading() as db:
        traces = erasing.find(db, email)
        if not erasing.is_answering(db, traces):
            return traces
        while erasing.is_answering(db, traces) and time.monotonic() < deadline:
            time.sleep(0.2)
        return erasing.find(db, email)
