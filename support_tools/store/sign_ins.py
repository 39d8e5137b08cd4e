"""Who the shop says is logged in at a browser. A customer's conversation shows only while that lasts."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, select

from support_tools.domain.clock import now
from support_tools.store import tables as t
from support_tools.store.database import put

_c = t.sign_ins.c
CUSTOMER = select(_c.email).where(_c.browser == bindparam("browser"), _c.until > bindparam("now"))


def customer_at(db: Connection, browser: str) -> str | None:
    return db.execute(CUSTOMER, {"browser": browser, "now": now()}).scalar()


def add(db: Connection, browser: str, email: str, until: datetime) -> None:
    put(db, t.sign_ins, {"browser": browser, "email": email, "until": until})


def remove(db: Connection, browser: str) -> None:
    db.execute(delete(t.sign_ins).where(_c.browser == browser))
