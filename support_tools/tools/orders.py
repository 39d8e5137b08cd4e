"""Finding orders, and deciding who may see them."""

from support_tools.domain import words
from support_tools.domain.access import Opened, Proof
from support_tools.domain.memory import Memory
from support_tools.domain.orders import order_key
from support_tools.domain.records import OrderRecord, postcode_key
from support_tools.domain.results import Declined, Failure, NoMatch, OrderFound, OrderList, Result
from support_tools.orders.book import for_shopper, old_since
from support_tools.store import guesses
from support_tools.tools.tool import Word, tool
from support_tools.tools.visit import Visit

WRONG_PROOFS = 5
WRONG_PROOFS_PER_CLIENT = 20


@tool(source="orders", step=words.LOOKING_UP)
async def lookup_order(
    visit: Visit, order_number: Word, email: Word | None = None, postcode: Word | None = None
) -> Result:
    """Find an order, with its items and tracking numbers. Give the email that the shopper typed, or the postcode if
    they ordered without an email. Neither is needed for an order already open, or for a verified customer."""
    record, feeds = await visit.services.orders.find(order_number)
    proof = record and _earlier_proof(visit.memory, record)
    if not proof and (email or postcode):
        proof = record and record.proof(email, postcode)
        if not await _admit(visit, order_number, email, postcode, wrong=not proof):
            return Declined(reason="paused")
    elif not proof and not visit.memory.customer:
        return Declined(reason="needs_proof")
    if not (record and proof):
        if feeds and not any(feed.updated_at for feed in feeds):  # We can't say "no such order" of half a shop.
            return Failure(source="orders", message="The shop's orders have not finished loading.")
        return NoMatch(number=order_number, records_from=old_since(feeds))
    order = for_shopper(record, old_since(feeds))
    visit.memory.opened[order_key(order.number)] = Opened(order=order, proof=proof, email=record.email)
    visit.show(order)
    return OrderFound(order=order)


@tool(source="orders", step=words.LOOKING_UP)
async def list_orders(visit: Visit) -> Result:
    """List the latest orders of a customer who is signed in to the shop, or has entered an emailed code."""
    if visit.memory.customer is None:
        return Declined(reason="needs_email")
    return await orders_of(visit, visit.memory.customer.email)


async def orders_of(visit: Visit, email: str) -> OrderList:
    records, feeds = await visit.services.orders.of_customer(email)
    return OrderList(
        orders=tuple(for_shopper(record).model_copy(update={"parcels": ()}) for record in records),
        records_from=old_since(feeds),
    )


def _earlier_proof(memory: Memory, record: OrderRecord) -> Proof | None:
    if memory.customer and memory.customer.email == record.email:
        return memory.customer.proof
    opened = memory.open_order(record.number)
    return opened.proof if opened and opened.email == record.email else None


async def _admit(visit: Visit, number: str, email: str | None, postcode: str | None, *, wrong: bool) -> bool:
    guess = {"order": order_key(number), "email": (email or "").lower(), "postcode": postcode_key(postcode)}
    limits = {f"{name} {value}": WRONG_PROOFS for name, value in guess.items() if value}
    limits |= {f"conversation {visit.conversation.id}": WRONG_PROOFS, f"client {visit.client}": WRONG_PROOFS_PER_CLIENT}
    return await visit.services.database.write(guesses.admit, limits, wrong=str(guess) if wrong else None)
