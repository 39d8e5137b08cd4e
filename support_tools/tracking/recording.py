"""The one way that news of a parcel is stored, from a push or from a call."""

from collections.abc import Sequence
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from support_tools.domain.parcels import Tracking
from support_tools.domain.resilience import LONGEST_REST
from support_tools.store import documents, scans, watches
from support_tools.store.database import lock
from support_tools.tracking.carriers import name_and_link
from support_tools.tracking.situations import against_estimate, reported, silent_days
from support_tools.tracking.source import CarrierDown, LeftAlone, NotFollowed, ParcelRejected

_NO_MORE_SCANS = ("delivered", "returned", "cancelled")


def quiet_after(tracking: Tracking) -> timedelta:
    """How long a report counts as current. After that, a push may have been lost."""
    return timedelta(hours=1 if tracking.status == "out_for_delivery" else 6)


def supersedes(news: Tracking, known: Tracking) -> bool:
    """Whether the news replaces what is known. A report that says nothing never replaces one that says something."""
    if news.is_blank != known.is_blank:
        return known.is_blank
    if news.updated_at and known.updated_at and news.updated_at != known.updated_at:
        return news.updated_at > known.updated_at
    # Carriers count in whole seconds. Of two reports from one second, the later has no fewer scans.
    if news.updated_at and known.updated_at and len(news.scans) != len(known.scans):
        return len(news.scans) > len(known.scans)
    return news.checked_at >= known.checked_at


def record(db: Connection, reports: Sequence[tuple[str, Tracking]]) -> None:
    """Keep each report unless a newer one is known, and wake the mails that were promised about its parcel."""
    lock(db, "scans")
    known = scans.last_known_of(db, (number for number, _ in reports))
    newest, changed = {}, []
    for number, news in reports:
        before = known.get(number)
        if before is None or supersedes(news, before):
            first_estimate = (before and before.first_estimate) or news.estimated_delivery
            known[number] = newest[number] = news.model_copy(update={"first_estimate": first_estimate})
            if before is None or news.pushed or reported(news) != reported(before):
                changed.append(number)
    zone = documents.profile(db).zone
    scans.save(db, [_entry(db, number, news, zone) for number, news in newest.items()])
    if changed:
        watches.wake(db, changed)


def record_call(db: Connection, number: str, answer: Tracking | CarrierDown) -> None:
    """Store a call's answer, and note whether the service works. One refused number doesn't show that it is down."""
    if isinstance(answer, Tracking):
        record(db, [(number, answer)])
        scans.note_call(db)
    elif type(answer) not in (ParcelRejected, NotFollowed, LeftAlone):
        scans.note_call(db, str(answer), min(answer.rest, LONGEST_REST))


def _entry(db: Connection, number: str, news: Tracking, zone: ZoneInfo) -> scans.Entry:
    today, last = news.checked_at.astimezone(zone).date(), news.scanned_on
    situation, estimate = against_estimate(news, today), news.first_estimate
    return scans.Entry(
        number,
        news,
        situation,
        carrier=name_and_link(news.carrier, number)[0],
        scanned_on=last,
        silent_days=silent_days(news, today, None if last else scans.placed_on(db, number)),
        days_in_transit=(last - news.picked_up_on).days if last and news.picked_up_on else None,
        days_late=(last - estimate).days if last and estimate else None,
        ask_at=None if situation in _NO_MORE_SCANS else news.checked_at + quiet_after(news),
    )
