"""A ticket, the entries of its thread, and what a chat has proved about it."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, get_args

from support_tools.domain.access import Access, Proof
from support_tools.domain.orders import order_key
from support_tools.domain.results import TicketKind

State = Literal["waiting", "answered", "closed"]
STATES: tuple[State, ...] = get_args(State)
Origin = Literal["chat", "mail", "staff"]
EntryKind = Literal["request", "chat", "mail", "withdrawal", "reply", "note", "change", "bounce"]
FROM_SHOPPER: tuple[EntryKind, ...] = ("request", "chat", "mail", "withdrawal")
FROM_STAFF: tuple[EntryKind, ...] = ("reply", "note", "change")
BEFORE_SHIPPING: tuple[TicketKind, ...] = ("cancel", "address", "change")
"""Requests that come too late once the order has shipped."""
TITLES: dict[TicketKind, str] = {
    "missing": "Missing parcel",
    "cancel": "Cancellation",
    "address": "Address change",
    "return": "Return",
    "damaged": "Damaged item",
    "wrong_item": "Wrong item",
    "refund": "Refund",
    "change": "Order change",
    "question": "Question",
    "person": "Talk to a person",
}
"""What staff read for each kind of request."""

STRENGTH: dict[Proof | None, int] = {None: 0, "postcode": 1, "email": 1, "code": 2, "token": 2}
"""A receipt shows the number, the email and the postcode. Only the customer has the mailbox or the shop's login."""


class Standing(NamedTuple):
    """Which order a shopper means, how they proved it theirs, and their address. The three only change together."""

    order_key: str | None = None
    verified_by: Proof | None = None
    email: str | None = None


@dataclass(frozen=True, kw_only=True)
class Ticket:
    id: int
    reference: str
    kind: TicketKind
    origin: Origin
    state: State
    withdrawn: bool
    order_key: str | None
    verified_by: Proof | None
    email: str | None
    item: str | None
    note: str
    """The first request, in the shopper's words."""
    language: str
    assignee: str | None
    opened_at: datetime
    state_since: datetime
    first_reply_at: datetime | None

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    @property
    def standing(self) -> Standing:
        return Standing(self.order_key, self.verified_by, self.email)

    @property
    def has_sure_address(self) -> bool:
        """Whether mail may carry a reply: the address is verified, or there is no order to give away."""
        return bool(self.email and (self.verified_by or not self.order_key))

    def proof_in(self, chat: Standing) -> Proof | None:
        """A proof counts only for this order and this customer. An order that a postcode opens has no address."""
        same_customer = chat.email == self.email or chat.verified_by == "postcode"
        return chat.verified_by if chat.order_key == self.order_key and same_customer else None

    def admits(self, proof: Proof | None) -> bool:
        """Whether a chat with this proof may read what staff reply."""
        return STRENGTH[proof] >= STRENGTH[self.verified_by]


@dataclass(frozen=True, kw_only=True)
class Entry:
    id: int
    at: datetime
    kind: EntryKind
    author: str
    """A member of staff's name, or the address that a mail claims to be from."""
    text: str
    proof: Proof | None
    """What the chat that wrote this had proved."""
    conversation_id: int | None
    turn_id: int | None
    read_at: datetime | None
    """When a reply first appeared in the shopper's chat."""
    mailed_to: str | None
    message_id: str | None
    """The Message-ID of the mail that carries a reply."""
    mailed_at: datetime | None


def standing(access: Access, kind: TicketKind, order_number: str | None, typed_email: str | None) -> Standing:
    """What a conversation has proved for one request."""
    customer, latest = access.customer, next(reversed(access.opened.values()), None)
    opened = access.open_order(order_number) if order_number else latest if kind == "person" else None
    proof: Proof | None = None
    if opened:
        proof = customer.proof if customer and customer.email == opened.email else opened.proof
    elif customer and not order_number:
        proof = customer.proof
    if kind == "address" and STRENGTH[proof] < STRENGTH["code"]:
        proof = None  # Anyone who has seen a receipt could otherwise redirect the parcel.
    known = (holder.email for holder in (opened, customer, None if order_number else latest) if holder)
    number = opened.number if opened else order_number
    return Standing(order_key(number) if number else None, proof, next(filter(None, known), typed_email))


def improved(known: Standing, new: Standing) -> Standing:
    """A ticket gains an order, a stronger proof or an address. It never loses one, and never changes its order."""
    gain = STRENGTH[new.verified_by] - STRENGTH[known.verified_by]
    if gain < 0 or known.order_key not in (None, new.order_key):
        return known
    if known.verified_by and known.email:
        return new if new.email == known.email and (gain or not known.order_key) else known
    return new._replace(email=new.email or known.email)


def folded(text: str) -> str:
    """Without case and accents, for searching."""
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(letter)
    )
