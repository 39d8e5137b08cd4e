"""The owner's figures about conversations."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple

from sqlalchemy import Connection, bindparam, case, exists, func, select

from support_tools.domain.period import Period
from support_tools.domain.reading import Topic
from support_tools.store import spend
from support_tools.store import tables as t

Ending = Literal["answered", "handed_over", "unanswered"]
ENDINGS: dict[Ending, str] = {
    "answered": "Answered",
    "handed_over": "Handed to staff",
    "unanswered": "Left without an answer",
}
REASONS: dict[Topic, str] = {
    "order_status": "Where an order is",
    "return": "Returns and refunds",
    "cancel": "Cancelling",
    "address": "Changing an address",
    "human": "Asking for a person",
    "other": "Policies and other",
}

_c, _turn = t.conversations.c, t.turns.c
_ITS = _turn.conversation_id == _c.id
_WITH_TICKET = exists().where(t.ticket_chats.c.conversation_id == _c.id)
_LAST_OUTCOME = select(_turn.outcome).where(_ITS, _turn.outcome != "open").order_by(_turn.id.desc()).limit(1)
_FIRST_TOPIC = select(_turn.topic).where(_ITS, _turn.topic != "other", _turn.message != "").order_by(_turn.id).limit(1)

OPENING = select(_turn.message).where(_ITS, _turn.message != "").order_by(_turn.id).limit(1).scalar_subquery()
IS_COUNTED = (_c.turn_count > 0) & (~_WITH_TICKET | OPENING.is_not(None))
"""A conversation counts once the shopper has written. One that has a ticket can hold nothing but a staff reply."""
ENDING = case((_WITH_TICKET, "handed_over"), else_=func.coalesce(_LAST_OUTCOME.scalar_subquery(), "unanswered"))
"""How a conversation ended. One that never got past a greeting or a request for details is unanswered."""
REASON = func.coalesce(_FIRST_TOPIC.scalar_subquery(), "other")

_BEGUN = (
    select(ENDING.label("ending"), REASON.label("reason"), func.count())
    .where(_c.started_at >= bindparam("since"), _c.started_at < bindparam("until"), IS_COUNTED)
    .group_by("ending", "reason")
)


class Share(NamedTuple):
    part: int
    whole: int


class Question(NamedTuple):
    text: str
    times: int
    last_asked: datetime
    conversation_id: int
    """The latest conversation in which it was asked."""


@dataclass(frozen=True)
class Conversations:
    days: dict[date, Counter[Ending]]
    reasons: Counter[Topic]

    @property
    def endings(self) -> Counter[Ending]:
        return sum(self.days.values(), Counter())


class Replies(NamedTuple):
    helpful: Share
    """Thumbs up, out of the replies that got a thumb."""
    warned: Share
    """Replies with a warning, out of the replies to a shopper's message. What staff write is left out."""
    rejected: Share
    """Rejected first drafts, out of the turns in which Claude wrote one."""


def count(db: Connection, period: Period) -> Conversations:
    """Count the conversations that began in the period."""
    found = Conversations({day: Counter() for day in period.days}, Counter())
    for day, endings in found.days.items():
        since, until = period.bounds(day)
        for ending, reason, number in db.execute(_BEGUN, {"since": since, "until": until}):
            endings[ending] += number
            found.reasons[reason] += number
    return found


def replies(db: Connection, period: Period) -> Replies:
    counts = select(func.count(), func.count(_turn.helpful), func.count().filter(_turn.helpful))
    given, rated, helpful = db.execute(counts.where(_turn.at >= period.since, _turn.message != "")).one()
    warned = db.scalar(select(func.count(t.warnings.c.turn_id.distinct())).where(t.warnings.c.at >= period.since))
    drafts = spend.drafts_since(db, period.days[0])
    return Replies(Share(helpful, rated), Share(warned or 0, given), Share(drafts.rejected, drafts.checked))


def unanswered(db: Connection, period: Period, limit: int) -> list[Question]:
    """What a policy might have answered, the most asked first. Outages and order look-ups are left out."""
    times, last = func.count(_turn.conversation_id.distinct()), func.max(_turn.at)
    asked = select(func.max(_turn.message), times, last, func.max(_turn.conversation_id)).where(
        _turn.at >= period.since,
        _turn.outcome == "unanswered",
        _turn.topic != "order_status",
        ~exists().where(t.warnings.c.turn_id == _turn.id, t.warnings.c.source != "model"),
    )
    alike = func.rtrim(func.lower(_turn.message), " ?!.")
    return [
        Question(*row) for row in db.execute(asked.group_by(alike).order_by(times.desc(), last.desc()).limit(limit))
    ]
