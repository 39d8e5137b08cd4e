"""What the model has cost on each of the shop's days, in millionths of a dollar."""

from datetime import date

from sqlalchemy import Connection, bindparam, select

from support_tools.store import tables as t
from support_tools.store.database import upsert

_SPENT = select(t.spend.c.micro_usd).where(t.spend.c.day == bindparam("day"))


def on(db: Connection, day: date) -> int:
    return db.scalar(_SPENT, {"day": day}) or 0


def add(db: Connection, day: date, micro_usd: int) -> None:
    insert = upsert(db, t.spend)
    total = {"micro_usd": t.spend.c.micro_usd + insert.excluded.micro_usd}
    db.execute(insert.on_conflict_do_update(index_elements=["day"], set_=total), {"day": day, "micro_usd": micro_usd})
