"""What the model has cost on each of the shop's days, in millionths of a dollar."""

from datetime import date

from sqlalchemy import Connection, bindparam, select

from support_tools.store import tables as t
from support_tools.store.database import put

_SPENT = select(t.spend.c.micro_usd).where(t.spend.c.day == bindparam("day"))


def on(db: Connection, day: date) -> int:
    return db.scalar(_SPENT, {"day": day}) or 0


def add(db: Connection, day: date, micro_usd: int) -> None:
    put(db, t.spend, {"day": day, "micro_usd": micro_usd}, existing="add")
