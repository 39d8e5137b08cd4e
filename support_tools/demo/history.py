"""Two weeks of made-up conversations and tickets, so that the demo's admin pages have something to show.

They are stored by the same functions as real ones, with the clock set back. No showcase order is among them.
"""

import asyncio
import tomllib
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from itertools import accumulate
from random import Random

from pydantic import BaseModel
from sqlalchemy import Connection

from support_tools.demo import shop
from support_tools.demo.past_chats import Event, Script, Shopper, TicketScript
from support_tools.domain.clock import now, stopped_at
from support_tools.domain.reading import Topic
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import TicketKind, TicketOpened
from support_tools.domain.tickets import Standing
from support_tools.domain.turns import Turn
from support_tools.paths import DATA
from support_tools.staff import inbox
from support_tools.store import accounts, conversations, documents, handover, threads, turns
from support_tools.store.database import Database

DAYS = 14
OUTAGE = timedelta(hours=121), timedelta(hours=114)
"""How long ago the carrier went down, and came back."""
QUIET = timedelta(minutes=30)
"""Nothing happened this lately, so no old warning shows as a present failure."""

_TOPICS: dict[TicketKind, Topic] = {"missing": "order_status", "cancel": "cancel", "person": "human"}
_TOPICS |= dict.fromkeys(("return", "damaged", "wrong_item", "refund"), "return")

Write = Callable[[Connection], None]


class History(BaseModel):
    ends_on: date


async def write(database: Database) -> None:
    """Write it once, and again once it is all older than the overview's two weeks. Shoppers are served meanwhile."""
    with suppress(StoreDown):
        if await database.write(_claim):
            for moment, planned in await asyncio.to_thread(_planned_writes):
                with stopped_at(moment):
                    await database.write(planned)


def _claim(db: Connection) -> bool:
    written, today = documents.load(db, History), now().date()
    if written and today - written.ends_on < timedelta(days=DAYS):
        return False
    documents.save(db, History(ends_on=today))
    return True


def _planned_writes() -> list[tuple[datetime, Write]]:
    script = Script(**tomllib.loads((DATA / "demo_history.toml").read_text(encoding="utf-8")))
    random, cases = Random(4521), shop.crowd()
    random.shuffle(cases)
    writes: dict[timedelta, Write] = {timedelta(days=DAYS): partial(_add_team, names=script.team)}
    for ticket in script.tickets:
        case = next(case for case in cases if set(case.contents.values()) == {ticket.story})
        cases.remove(case)
        ago = timedelta(hours=ticket.hours_ago)
        shopper = Shopper(script, random, case, carrier_down=_in_outage(ago))
        writes[ago] = partial(_ticket, shopper=shopper, script=ticket)
    for ago in _visits(random):
        writes[ago] = partial(_chat, shopper=Shopper(script, random, cases.pop(), carrier_down=_in_outage(ago)))
    return [(now() - ago, writes[ago]) for ago in sorted(writes, reverse=True)]


def _visits(random: Random) -> list[timedelta]:
    """How long ago each shopper came. The outage brought more of them."""
    began, ended = OUTAGE
    days = (day for day in range(DAYS - 1) for _ in range(random.randint(9, 17)))
    usual = (QUIET + timedelta(days=day + random.random()) for day in days)
    return [*usual, *(ended + (began - ended) * random.random() for _ in range(14))]


def _in_outage(ago: timedelta) -> bool:
    return OUTAGE[0] >= ago >= OUTAGE[1]


def _add_team(db: Connection, names: list[str]) -> None:
    """They have no password, so nobody can log in as them."""
    for name in names:
        if not accounts.find(db, name):
            accounts.add(db, name, password_hash="")


def _chat(db: Connection, shopper: Shopper) -> None:
    chat = conversations.start(db).id
    for n, turn in enumerate(shopper.chat()):
        with stopped_at(now() + timedelta(seconds=40 * n)):
            _say(db, chat, turn)
    if shopper.random.random() < 0.3:
        turns.rate(db, chat, turn.id, helpful=turn.outcome == "answered")


def _say(db: Connection, chat: int, turn: Turn) -> None:
    begun = turns.begin(db, chat, turn.message)
    turn.id, turn.at = begun.id, begun.at
    _finish(db, turn)


def _finish(db: Connection, turn: Turn) -> None:
    """Store a turn as if its calls had run one after the other."""
    *starts, turn.duration_ms = accumulate((call.duration_ms for call in turn.calls), initial=9)
    turn.calls = [call.model_copy(update={"started_ms": ms}) for call, ms in zip(turn.calls, starts, strict=True)]
    turns.finish(db, turn)


def _ticket(db: Connection, shopper: Shopper, script: TicketScript) -> None:
    chat, case, topic = conversations.start(db).id, shopper.case, _TOPICS.get(script.kind, "other")
    asked = shopper.look_up(script.message.format(**shopper.facts))
    asked.reply, asked.topic, asked.outcome = shopper.reply("offer"), topic, "open"
    _say(db, chat, asked)

    agreed = turns.begin(db, chat, "Yes, please")
    sender = handover.Sender(chat, agreed, Standing(case.number, "email", case.email))
    ticket = handover.open_from_chat(db, script.kind, sender, asked.message, None, None)
    opened = TicketOpened(reference=ticket.reference, about=script.kind, order_number=case.number, reply_time="")
    agreed.reply = shopper.reply("opened", reference=ticket.reference)
    agreed.calls = [shopper.call("open_ticket", opened)]
    agreed.topic, agreed.outcome = topic, "handed_over"
    _finish(db, agreed)

    for event in script.events:
        with stopped_at(ticket.opened_at + timedelta(minutes=event.minutes)):
            if event.action == "write":
                turn = Turn(message=event.text, reply=shopper.reply("with_staff"), topic="human")
                _say(db, chat, turn)
                handover.follow_turn(db, turn)
            else:
                _act(db, inbox.Act(event.who, ticket.reference, threads.latest_id(db, ticket.id)), event)
                threads.chat_was_shown(db, chat)


def _act(db: Connection, act: inbox.Act, event: Event) -> None:
    match event.action:
        case "reply":
            inbox.reply(db, act, event.text, can_mail=False)
        case "note":
            inbox.note(db, act, event.text)
        case "take":
            inbox.assign(db, act, act.who)
        case "close":
            inbox.close(db, act)
