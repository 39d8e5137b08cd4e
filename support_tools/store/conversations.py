"""Conversations: who holds one, what it remembers, and whether a person has taken it over."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, Row, bindparam, exists, insert, or_, select, update

from support_tools.domain.access import Access, Customer
from support_tools.domain.clock import now
from support_tools.domain.memory import Memory
from support_tools.store import tables as t
from support_tools.store.database import lock, put

CLOSES_AFTER = timedelta(days=1)
TAKEOVER = timedelta(minutes=15)


@dataclass
class Conversation:
    id: int
    secret: str
    """The API's conversation id. Staff pages and logs use `id`."""
    memory: Memory
    turn_count: int = 0
    staff_until: datetime | None = None
    has_open_ticket: bool = False

    @property
    def with_staff(self) -> bool:
        return self.staff_until is not None and self.staff_until > now()


_c = t.conversations.c
HAS_OPEN_TICKET = exists().where(t.tickets.c.conversation_id == _c.id, t.tickets.c.state != "closed")
_ANY = select(_c.id, _c.secret, t.memories.c.memory, _c.turn_count, _c.staff_until, HAS_OPEN_TICKET).join(t.memories)
_OPEN = _ANY.where(~_c.ended, or_(_c.active_at > bindparam("since"), HAS_OPEN_TICKET))
_BY_SECRET = _OPEN.where(_c.secret == bindparam("secret"))
_BY_BROWSER = _OPEN.where(_c.browser == bindparam("browser")).order_by(_c.id.desc()).limit(1)
_RECALL = select(t.memories.c.memory).where(t.memories.c.conversation_id == bindparam("id"))
_REMEMBER = update(t.memories).where(t.memories.c.conversation_id == bindparam("id"))


def _conversation(row: Row[*tuple[object, ...]] | None) -> Conversation | None:
    if row is None:
        return None
    memory = Memory.model_validate_json(row.memory)
    return Conversation(row.id, row.secret, memory, row.turn_count, row.staff_until, bool(row[-1]))


def by_secret(db: Connection, secret: str) -> Conversation | None:
    return _conversation(db.execute(_BY_SECRET, {"secret": secret, "since": now() - CLOSES_AFTER}).first())


def by_browser(db: Connection, browser: str) -> Conversation | None:
    return _conversation(db.execute(_BY_BROWSER, {"browser": browser, "since": now() - CLOSES_AFTER}).first())


def by_id(db: Connection, conversation_id: int) -> Conversation | None:
    """For staff, who also see those that have closed."""
    return _conversation(db.execute(_ANY.where(_c.id == conversation_id)).first())


def start(db: Connection, browser: str | None = None, signed_in: str | None = None) -> Conversation:
    customer = Customer(email=signed_in, proof="token") if signed_in else None
    secret, memory, moment = secrets.token_urlsafe(24), Memory.of(Access(customer=customer, signed_in=signed_in)), now()
    row = {"secret": secret, "browser": browser, "started_at": moment, "active_at": moment}
    (conversation_id,) = db.execute(
        insert(t.conversations), row | {"ended": False, "turn_count": 0}
    ).inserted_primary_key  # type: ignore[misc]
    db.execute(insert(t.memories), {"conversation_id": conversation_id, "memory": memory.model_dump_json()})
    if customer:
        mention(db, conversation_id, {customer.email})
    return Conversation(conversation_id, secret, memory)


def end(db: Connection, browser: str) -> None:
    db.execute(update(t.conversations).where(_c.browser == browser).values(ended=True, browser=None))


def start_over(db: Connection, browser: str) -> None:
    """End the browser's conversation. A customer whom the shop signed in stays signed in."""
    present = by_browser(db, browser)
    end(db, browser)
    if present and present.memory.signed_in:
        start(db, browser, present.memory.signed_in)


def sign_in(db: Connection, browser: str, email: str | None) -> None:
    """Start afresh unless the conversation belongs to whoever the shop says is there now."""
    lock(db, browser)
    present = by_browser(db, browser)
    if present and present.memory.signed_in == email:
        return
    end(db, browser)
    if email:
        start(db, browser, email)


def recall(db: Connection, conversation_id: int) -> Memory:
    return Memory.model_validate_json(db.execute(_RECALL, {"id": conversation_id}).scalar_one())


def remember(db: Connection, conversation: Conversation) -> None:
    db.execute(_REMEMBER, {"id": conversation.id, "memory": conversation.memory.model_dump_json()})
    opened = conversation.memory.opened
    mention(db, conversation.id, {*opened, *(order.email for order in opened.values() if order.email)})


def mention(db: Connection, conversation_id: int, terms: set[str]) -> None:
    """Index the conversation by email addresses and order keys, to be searched for and forgotten by."""
    put(db, t.mentions, *({"conversation_id": conversation_id, "mention": term} for term in terms), existing="keep")


def take_over(db: Connection, conversation_id: int) -> None:
    db.execute(update(t.conversations).where(_c.id == conversation_id).values(staff_until=now() + TAKEOVER))


def hand_back(db: Connection, conversation_id: int) -> None:
    db.execute(update(t.conversations).where(_c.id == conversation_id).values(staff_until=None))
