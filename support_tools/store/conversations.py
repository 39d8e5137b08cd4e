"""Conversations: who holds one, what it remembers, and whether a person has taken it over."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, Row, bindparam, insert, or_, select, update

from support_tools.domain.access import Customer
from support_tools.domain.clock import now
from support_tools.domain.memory import Memory
from support_tools.store import sign_ins, tickets
from support_tools.store import tables as t
from support_tools.store.database import lock, put
from support_tools.store.threads import HAS_UNREAD_REPLY
from support_tools.store.tickets import HAS_OPEN_TICKET

CLOSES_AFTER = timedelta(days=1)
TAKEOVER = timedelta(minutes=15)
LONGEST_MENTION = 254


@dataclass
class Conversation:
    id: int
    secret: str
    """The API's conversation id. Staff pages and logs use `id`."""
    memory: Memory
    turn_count: int = 0
    staff_until: datetime | None = None
    has_open_ticket: bool = False
    has_unread_reply: bool = False
    customer: str | None = None
    """The logged-in customer to whom it belongs."""

    @property
    def with_staff(self) -> bool:
        return self.staff_until is not None and self.staff_until > now()


_c = t.conversations.c
_ANY = select(
    *_c["id", "secret", "turn_count", "staff_until", "customer"],
    t.memories.c.memory,
    HAS_OPEN_TICKET.label("has_open_ticket"),
    HAS_UNREAD_REPLY.label("has_unread_reply"),
).join(t.memories)
_OPEN = _ANY.where(~_c.ended, or_(_c.active_at > bindparam("since"), HAS_OPEN_TICKET, HAS_UNREAD_REPLY))
_BY_SECRET = _OPEN.where(_c.secret == bindparam("secret"))
_BY_BROWSER = (
    _OPEN.where(
        _c.browser == bindparam("browser"), _c.customer.is_not_distinct_from(sign_ins.CUSTOMER.scalar_subquery())
    )
    .order_by(_c.id.desc())
    .limit(1)
)
_RECALL = (
    select(t.memories.c.memory, _c.customer).join_from(t.memories, t.conversations).where(_c.id == bindparam("id"))
)
_REMEMBER = update(t.memories).where(t.memories.c.conversation_id == bindparam("id"))


def _conversation(row: Row[*tuple[object, ...]] | None) -> Conversation | None:
    if row is None:
        return None
    fields = row._asdict()
    return Conversation(memory=_memory(fields.pop("memory"), row.customer), **fields)


def _memory(stored: str, customer: str | None) -> Memory:
    memory = Memory.model_validate_json(stored)
    if customer and memory.access.signed_in != customer:  # They have logged in since it was stored.
        memory.access.signed_in, memory.access.customer = customer, Customer(email=customer, proof="token")
    return memory


def by_secret(db: Connection, secret: str) -> Conversation | None:
    return _conversation(db.execute(_BY_SECRET, {"secret": secret, "since": now() - CLOSES_AFTER}).first())


def by_browser(db: Connection, browser: str) -> Conversation | None:
    """The conversation of whoever is there now: the customer while their token lasts, and otherwise a guest."""
    asked = {"browser": browser, "now": now(), "since": now() - CLOSES_AFTER}
    return _conversation(db.execute(_BY_BROWSER, asked).first())


def by_id(db: Connection, conversation_id: int) -> Conversation | None:
    """For staff, who also see those that have closed."""
    return _conversation(db.execute(_ANY.where(_c.id == conversation_id)).first())


def start(db: Connection, browser: str | None = None) -> Conversation:
    customer = sign_ins.customer_at(db, browser) if browser else None
    secret, blank, moment = secrets.token_urlsafe(24), Memory().model_dump_json(), now()
    row = {"secret": secret, "browser": browser, "customer": customer, "started_at": moment, "active_at": moment}
    (conversation_id,) = db.execute(
        insert(t.conversations), row | {"ended": False, "turn_count": 0}
    ).inserted_primary_key  # type: ignore[misc]
    db.execute(insert(t.memories), {"conversation_id": conversation_id, "memory": blank})
    if customer:
        mention(db, conversation_id, {customer})
    return Conversation(conversation_id, secret, _memory(blank, customer), customer=customer)


def end(db: Connection, conversation_id: int) -> None:
    db.execute(update(t.conversations).where(_c.id == conversation_id).values(ended=True, browser=None))


def start_over(db: Connection, browser: str, *, can_mail: bool) -> None:
    """End the browser's conversation. Its customer stays signed in, and a reply that no email can carry still comes."""
    lock(db, browser)
    if present := by_browser(db, browser):
        end(db, present.id)
        if present.customer or tickets.only_in_chat(db, present.id, can_mail=can_mail):
            tickets.carry_over(db, present.id, start(db, browser).id, can_mail=can_mail)


def sign_in(db: Connection, browser: str, email: str, until: datetime) -> None:
    """The customer returns to their own conversation, or keeps the one that they began as a guest."""
    lock(db, browser)
    sign_ins.remove(db, browser)
    as_guest = by_browser(db, browser)
    sign_ins.add(db, browser, email, until)
    own = by_browser(db, browser)
    if as_guest and not (own and (own.has_open_ticket or (own.turn_count and not as_guest.has_open_ticket))):
        if own:
            end(db, own.id)
        db.execute(update(t.conversations).where(_c.id == as_guest.id).values(customer=email))
        mention(db, as_guest.id, {email})
    elif not own:
        start(db, browser)


def recall(db: Connection, conversation_id: int) -> Memory:
    return _memory(*db.execute(_RECALL, {"id": conversation_id}).one())


def remember(db: Connection, conversation: Conversation) -> None:
    db.execute(_REMEMBER, {"id": conversation.id, "memory": conversation.memory.model_dump_json()})
    opened = conversation.memory.access.opened
    mention(db, conversation.id, {*opened, *(order.email for order in opened.values() if order.email)})


def mention(db: Connection, conversation_id: int, terms: set[str]) -> None:
    """Index the conversation by email addresses and order keys, to be searched for and forgotten by."""
    rows = ({"conversation_id": conversation_id, "mention": term[:LONGEST_MENTION]} for term in terms)
    put(db, t.mentions, *rows, existing="keep")


def take_over(db: Connection, conversation_id: int) -> None:
    db.execute(update(t.conversations).where(_c.id == conversation_id).values(staff_until=now() + TAKEOVER))


def hand_back(db: Connection, conversation_id: int) -> None:
    db.execute(update(t.conversations).where(_c.id == conversation_id).values(staff_until=None))
