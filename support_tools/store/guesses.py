"""Limits on guessing: wrong proofs, codes and passwords. They hold across processes."""

import hashlib
import ipaddress
from collections.abc import Iterable, Mapping
from datetime import timedelta

from sqlalchemy import Connection, bindparam, delete, func, select

from support_tools.domain.clock import now
from support_tools.store import tables as t
from support_tools.store.database import lock, put

WINDOW = timedelta(minutes=15)

_c = t.wrong_guesses.c
_COUNTS = (
    select(_c.subject, func.count())
    .where(_c.subject.in_(bindparam("subjects", expanding=True)), _c.at > bindparam("since"))
    .group_by(_c.subject)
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
    lock(db, "guesses")
    allowed = {digest(subject): limit for subject, limit in limits.items()}
    counts = db.execute(_COUNTS, {"subjects": list(allowed), "since": now() - WINDOW}).all()
    if any(count >= allowed[subject] for subject, count in counts):
        return False
    if wrong is not None:
        put(db, t.wrong_guesses, *({"subject": subject, "guess": digest(wrong), "at": now()} for subject in allowed))
    return True


def forgive(db: Connection, guesser: str, proved: Iterable[str]) -> None:
    """Stop counting against the subject `guesser` those wrong guesses that also counted against one of `proved`.

    They were typos for what it has now got right. Its guesses at anything else stand.
    """
    typos = select(_c.guess).where(_c.subject.in_([digest(subject) for subject in proved]))
    db.execute(delete(t.wrong_guesses).where(_c.subject == digest(guesser), _c.guess.in_(typos)))
