"""Keeps the store's orders current from a Shopify shop."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from email.utils import parsedate_to_datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from support_tools.domain.clock import now
from support_tools.domain.orders import OrderStatus
from support_tools.domain.records import Feed, Line, OrderRecord, Shipment
from support_tools.orders.layouts import STATUSES, plain
from support_tools.orders.shopify_api import UNEXPECTED, Api, SyncFailed
from support_tools.store import orders
from support_tools.store.database import Database

__all__ = ["Shopify", "SyncFailed"]

Node = dict[str, Any]

OVERLAP = timedelta(minutes=5)
"""Shopify's search can lag behind a change, so each sync reads this much again."""
PROBE_SECONDS = 10.0

# A query may cost 1,000 points, and nested page sizes multiply. So ORDERS has room for a usual order, and a
# larger one is completed by the queries below it.
_FEW_FULFILLMENTS = 3
_MORE = "pageInfo { hasNextPage endCursor }"
_ITEMS = f"nodes {{ id name quantity currentQuantity }} {_MORE}"
_CONTENTS = f"nodes {{ quantity lineItem {{ id }} }} {_MORE}"
_FULFILLMENT = "id status trackingInfo { number company }"
ORDERS = f"""query Orders($first: Int!, $search: String, $after: String) {{
  shop {{ ianaTimezone }}
  orders(first: $first, query: $search, after: $after, sortKey: UPDATED_AT) {{
    nodes {{
      id name email createdAt updatedAt cancelledAt displayFulfillmentStatus displayFinancialStatus
      totalPriceSet {{ presentmentMoney {{ amount currencyCode }} }}
      shippingAddress {{ zip }}
      billingAddress {{ zip }}
      lineItems(first: 10) {{ {_ITEMS} }}
      fulfillments(first: {_FEW_FULFILLMENTS}) {{ {_FULFILLMENT} fulfillmentLineItems(first: 5) {{ {_CONTENTS} }} }}
    }}
    {_MORE}
  }}
}}"""
ITEMS = f"""query Items($id: ID!, $after: String) {{
  owner: order(id: $id) {{ page: lineItems(first: 250, after: $after) {{ {_ITEMS} }} }}
}}"""
FULFILLMENTS = f"""query Fulfillments($id: ID!) {{
  order(id: $id) {{ fulfillments(first: 250) {{ {_FULFILLMENT} }} }}
}}"""
CONTENTS = f"""query Contents($id: ID!, $after: String) {{
  owner: fulfillment(id: $id) {{ page: fulfillmentLineItems(first: 100, after: $after) {{ {_CONTENTS} }} }}
}}"""
PAGE = 15


class Shopify:
    def __init__(self, domain: str, client_id: str, client_secret: str) -> None:
        self._api = Api(domain, client_id, client_secret)

    async def sync(self, database: Database) -> int:
        """Save the orders that changed since the last sync, and return how many. Raises `SyncFailed`."""
        try:
            with _expecting_the_schema():
                return await self._sync(database)
        except SyncFailed as error:
            await database.write(_note_problem, str(error))
            raise

    async def probe(self) -> None:
        """Raises `SyncFailed` unless the credentials let us read an order."""
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                await self._api.query(ORDERS, first=1)
        except TimeoutError:
            raise SyncFailed("Shopify did not answer in time. Check this server's connection.") from None

    async def close(self) -> None:
        await self._api.close()

    async def _sync(self, database: Database) -> int:
        feed = await database.read(orders.feed, "shopify")
        shop, _, since = (feed.cursor or "").partition(" ")
        # With ">=", orders that share the cursor's second are read again and never skipped.
        search = f"updated_at:>='{since}'" if shop == self._api.url else None
        saved, after, settled = 0, None, None
        while True:
            data = await self._api.query(ORDERS, first=PAGE, search=search, after=after)
            settled = settled or (parsedate_to_datetime(self._api.date) if self._api.date else now()) - OVERLAP
            nodes, more = data["orders"]["nodes"], data["orders"]["pageInfo"]
            zone = ZoneInfo(data["shop"]["ianaTimezone"])
            records = [_record(await self._completed(node), zone) for node in nodes]
            if more["hasNextPage"]:
                reached = min(settled, datetime.fromisoformat(nodes[-1]["updatedAt"]))
            else:
                reached, feed = settled, Feed("shopify", updated_at=now())
            feed = replace(feed, cursor=f"{self._api.url} {reached.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}")
            await database.write(_save_page, records, feed)
            saved += len(records)
            if not more["hasNextPage"]:
                return saved
            after = more["endCursor"]

    async def _completed(self, order: Node) -> Node:
        """The order with plain lists of all its items, and of the fulfilments that still stand."""
        fulfillments = order["fulfillments"]
        if len(fulfillments) >= _FEW_FULFILLMENTS:
            fulfillments = (await self._api.query(FULFILLMENTS, id=order["id"]))["order"]["fulfillments"]
        standing = [
            each | {"contents": await self._all(CONTENTS, each["id"], each.get("fulfillmentLineItems"))}
            for each in fulfillments
            if each["status"] not in ("CANCELLED", "ERROR", "FAILURE")
        ]
        return order | {"lineItems": await self._all(ITEMS, order["id"], order["lineItems"]), "fulfillments": standing}

    async def _all(self, query: str, owner: str, page: Node | None) -> list[Node]:
        """Every node of a connection, given its first page if we have that."""
        nodes = list(page["nodes"]) if page else []
        while page is None or page["pageInfo"]["hasNextPage"]:
            after = page["pageInfo"]["endCursor"] if page else None
            page = (await self._api.query(query, id=owner, after=after))["owner"]["page"]
            nodes += page["nodes"]
        return nodes


@contextmanager
def _expecting_the_schema() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise SyncFailed(UNEXPECTED) from error


def _save_page(db: Connection, records: list[OrderRecord], feed: Feed) -> None:
    orders.save(db, records, keep_parcels=False)
    orders.save_feed(db, feed)


def _note_problem(db: Connection, problem: str) -> None:
    orders.save_feed(db, replace(orders.feed(db, "shopify"), problem=problem))


def _record(order: Node, zone: ZoneInfo) -> OrderRecord:
    price = order["totalPriceSet"]["presentmentMoney"]
    return OrderRecord(
        number=order["name"].lstrip("#"),
        status=_status(order),
        placed_on=datetime.fromisoformat(order["createdAt"]).astimezone(zone).date(),
        email=(order["email"] or "").strip().lower() or None,
        postcode=(order["shippingAddress"] or order["billingAddress"] or {}).get("zip"),
        currency=price["currencyCode"],
        total=Decimal(price["amount"]),
        lines=list(_lines(order)),
        shipments=[shipment for fulfillment in order["fulfillments"] for shipment in _shipments(fulfillment)],
    )


def _status(order: Node) -> OrderStatus:
    if order["cancelledAt"]:
        return "cancelled"
    if order["displayFinancialStatus"] == "REFUNDED":
        return "refunded"
    return STATUSES.get(plain(order["displayFulfillmentStatus"]), "processing")


def _shipments(fulfillment: Node) -> list[Shipment]:
    numbers = (("".join((info["number"] or "").split()), info["company"]) for info in fulfillment["trackingInfo"])
    return [Shipment(number.upper(), company) for number, company in numbers if number]


def _lines(order: Node) -> Iterator[Line]:
    """An item that went out in several parcels gets a line for each, and one for what is left."""
    packed: dict[str, Counter[str]] = {item["id"]: Counter() for item in order["lineItems"]}
    for fulfillment in order["fulfillments"]:
        if len(parcels := _shipments(fulfillment)) == 1:  # With more, nothing says which holds what.
            for content in fulfillment["contents"]:
                if (item := content["lineItem"]["id"]) in packed:
                    packed[item][parcels[0].tracking_number] += content["quantity"] or 0
    # An item removed from a live order is gone. A cancelled or refunded order still shows what it was for.
    count = "quantity" if _status(order) in ("cancelled", "refunded") else "currentQuantity"
    for item in order["lineItems"]:
        yield from (Line(item["name"], units, parcel) for parcel, units in packed[item["id"]].items() if units)
        if (rest := item[count] - packed[item["id"]].total()) > 0:
            yield Line(item["name"], rest)
