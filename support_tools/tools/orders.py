"""Finding orders, and deciding who may see them."""

from contextlib import suppress

from sqlalchemy import Connection

from support_tools.domain import words
from support_tools.domain.access import Access, Opened, Proof
from support_tools.domain.numbers import bare, best_fits, digits_of, may_be_a_tracking_number
from support_tools.domain.orders import order_key
from support_tools.domain.records import Feed, OrderRecord, postcode_key
from support_tools.domain.resilience import StoreDown
from support_tools.domain.results import Declined, Failure, NoMatch, OrderFound, OrderList, Result, SeveralFit, Tracked
from support_tools.domain.text import email_key
from support_tools.orders.book import for_shopper, old_since
from support_tools.store import guesses, orders
from support_tools.tools.tool import Word, tool
from support_tools.tools.visit import Visit

WRONG_PROOFS = 5
"""In `guesses.WINDOW`: for one order number, one email, or one postcode."""
WRONG_PROOFS_PER_CLIENT = 20


@tool(source="orders", step=words.LOOKING_UP)
async def lookup_order(
    visit: Visit, order_number: Word, email: Word | None = None, postcode: Word | None = None
) -> Result:
    """Find an order by its number as the shopper typed it, or by its confirmation or tracking number. Give the email
    that they typed, or the postcode if they ordered without one. Neither is needed for an order already open, or for
    a verified customer. A tracking number with neither gives the parcel alone."""
    access, database = visit.access, visit.services.database
    exact, feeds = await visit.services.orders.find(order_number)
    if exact and (proof := _earlier_proof(access, exact)):
        return _open(visit, [exact], proof, feeds)
    if access.customer:
        theirs = await database.read(orders.of_customer, access.customer.email)
        if fits := best_fits(order_number, theirs):
            return _open(visit, fits, access.customer.proof, feeds)

    proofs: dict[Proof, str] = {"email": email_key(email or ""), "postcode": postcode_key(postcode)}
    admitted = []
    for proof, value in proofs.items():
        if value:  # Each has its own limit, so that a paused postcode doesn't stop a right email.
            if exact and exact.proof(**{"email": None, "postcode": None, proof: value}):
                fits = [exact]
            else:
                opens = orders.of_customer if proof == "email" else orders.of_postcode
                fits = best_fits(order_number, await database.read(opens, value))
            guess = None if fits else f"{bare(order_number)} {proofs}"
            admitted.append(await database.write(_admit, visit.client, order_number, f"{proof} {value}", guess))
            if fits and admitted[-1]:
                return _open(visit, fits, proof, feeds)

    if parcel := await _parcel_alone(visit, order_number):
        return parcel
    if admitted and not any(admitted):
        return Declined(reason="paused")
    if not (email or postcode or access.customer):
        return Declined(reason="needs_proof")
    if feeds and not any(feed.updated_at for feed in feeds):  # We can't say "no such order" of half a shop.
        return Failure(source="orders", message="The shop's orders have not finished loading.")
    return NoMatch(number=order_number, records_from=old_since(feeds))


@tool(source="orders", step=words.LOOKING_UP)
async def list_orders(visit: Visit) -> Result:
    """List the latest orders of a customer who is signed in to the shop, or has entered an emailed code."""
    if visit.access.customer is None:
        return Declined(reason="needs_email")
    return await orders_of(visit, visit.access.customer.email)


async def orders_of(visit: Visit, email: str) -> OrderList:
    records, feeds = await visit.services.orders.of_customer(email)
    return OrderList(
        orders=tuple(for_shopper(record).model_copy(update={"parcels": ()}) for record in records),
        records_from=old_since(feeds),
    )


async def close_changed_orders(visit: Visit) -> None:
    """An order stays open only while it has the email that it was opened with. Each turn begins with this."""
    access, present = visit.access, {}
    if access.opened:
        with suppress(StoreDown):  # What can't be checked is closed, and the next look-up opens it again.
            present = await visit.services.database.read(orders.by_key, list(access.opened))
        access.opened = {
            key: opened
            for key, opened in access.opened.items()
            if key in present and present[key].email == opened.email
        }


def _earlier_proof(access: Access, record: OrderRecord) -> Proof | None:
    if access.customer and access.customer.email == record.email:
        return access.customer.proof
    opened = access.open_order(record.number)
    return opened.proof if opened and opened.email == record.email else None


def _open(visit: Visit, fits: list[OrderRecord], proof: Proof, feeds: list[Feed]) -> OrderFound | SeveralFit:
    order, *others = (for_shopper(record, old_since(feeds)) for record in fits)
    if others:
        return SeveralFit(numbers=tuple(each.number for each in (order, *others[:4])))
    visit.access.opened[order_key(order.number)] = Opened(order=order, proof=proof, email=fits[0].email)
    visit.show(order)
    return OrderFound(order=order)


def _admit(db: Connection, client: str, number: str, proof: str, wrong: str | None) -> bool:
    """A right proof takes the typos that led up to it off the count of its network, which others may share."""
    limits = {f"order {digits_of(number)}": WRONG_PROOFS, proof: WRONG_PROOFS}
    admitted = guesses.admit(db, limits | {f"client {client}": WRONG_PROOFS_PER_CLIENT}, wrong=wrong)
    if admitted and wrong is None:
        guesses.forgive(db, f"client {client}", limits)
    return admitted


async def _parcel_alone(visit: Visit, typed: str) -> Tracked | None:
    """One of the shop's parcels, if the shopper gave its number. It shows what the carrier's own page would."""
    number, access = bare(typed), visit.access
    is_theirs = number in bare(visit.turn.message) or number in access.parcels
    if not (may_be_a_tracking_number(number) and is_theirs):
        return None
    holders = await visit.services.database.read(orders.holding, number)
    limit = {f"tracking numbers from {visit.client}": WRONG_PROOFS_PER_CLIENT}
    if not (await visit.services.database.write(guesses.admit, limit, wrong=None if holders else number) and holders):
        return None
    access.parcels[number] = next(each for each in for_shopper(holders[0]).parcels if each.tracking_number == number)
    return Tracked(parcel=access.parcels[number])
