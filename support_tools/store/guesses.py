"""Limits on guessing: wrong proofs, codes and passwords. They hold across processes."""

import hashlib
import ipaddress
from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import Connection, bindparam, func, select

from support_tools.domain.clock import now
from support_tools.store import tables as t
from support_tools.store.database import lock, put

WINDOW = timedelta(minutes=15)

_COUNTS = (
    select(t.strikes.c.subject, func.count())
    .where(t.strikes.c.subject.in_(bindparam("subjects", expanding=True)), t.strikes.c.at > bindparam("since"))
    .group_by(t.strikes.c.subject)
)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def network(client: str) -> str:
    """What limits count by. One IPv6 household holds a whole /64."""
    try:
        address = ipaddress.IPv6Address(client)
    except ValueError:
        return client
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def admit(db: Connection, limits: Mapping[str, int], *, wrong: str | None) -> bool:
    """Whether every subject is under its limit. If so, a `wrong` guess counts against each, once.

    Right and wrong guesses pass through the same lock, so a burst of them gets no more tries than a queue would.
    """
    lock(db, "strikes")
    allowed = {digest(subject): limit for subject, limit in limits.items()}
    counts = db.execute(_COUNTS, {"subjects": list(allowed), "since": now() - WINDOW}).all()
    if any(count >= allowed[subject] for subject, count in counts):
        return False
    if wrong is not None:
        put(db, t.strikes, *({"subject": subject, "guess": digest(wrong), "at": now()} for subject in allowed))
    return True
