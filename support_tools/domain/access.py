"""What a conversation may see. Only tools change it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from support_tools.domain.clock import now
from support_tools.domain.orders import Order, order_key
from support_tools.domain.parcels import Parcel

Proof = Literal["email", "postcode", "code", "token"]


class Opened(BaseModel, frozen=True):
    """An order that the shopper has proved to be theirs. The proof holds only while the order has this address."""

    order: Order
    proof: Proof
    email: str | None

    @property
    def number(self) -> str:
        return self.order.number


class Customer(BaseModel, frozen=True):
    """Someone who has shown that an address is theirs, and may see all of its orders."""

    email: str
    proof: Literal["code", "token"]


class PendingCode(BaseModel, frozen=True):
    email: str
    digest: str
    expires_at: datetime


class Access(BaseModel):
    opened: dict[str, Opened] = {}
    """By order key."""
    parcels: dict[str, Parcel] = {}
    """By tracking number: the shop's parcels whose number the shopper typed. They open nothing of their orders."""
    customer: Customer | None = None
    signed_in: str | None = None
    """Who the shop said was there when the conversation began."""
    code: PendingCode | None = None
    code_failed: bool = False
    """A code could not be sent, so an address change goes ahead as unverified."""

    def open_order(self, number: str) -> Opened | None:
        return self.opened.get(order_key(number))

    @property
    def awaits_code(self) -> bool:
        return self.code is not None and self.code.expires_at > now()
