"""Shopify's orders as our records."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from typing import Literal
from zoneinfo import ZoneInfo

from support_tools.domain.orders import OrderStatus, Refund
from support_tools.domain.records import FeedName, Line, OrderRecord, Shipment, lines_by_parcel, shipment
from support_tools.orders import names
from support_tools.orders.shopify.api import TITLE, Api, Node, local_time, zone_of
from support_tools.orders.source import Page

# A query may cost 1,000 points, and nested page sizes multiply. So ORDERS has room for a usual order, and a
# larger one is completed by the queries below it.
_FEW_FULFILLMENTS = 3
_MORE = "pageInfo { hasNextPage endCursor }"
_ITEMS = f"nodes {{ id name quantity currentQuantity }} {_MORE}"
_CONTENTS = f"nodes {{ quantity lineItem {{ id }} }} {_MORE}"
_FULFILLMENT = "id status displayStatus trackingInfo { number company url }"
ORDERS = f"""query Orders($first: Int!, $search: String, $after: String) {{
  shop {{ ianaTimezone }}
  orders(first: $first, query: $search, after: $after, sortKey: UPDATED_AT) {{
    nodes {{
      id name confirmationNumber test email createdAt updatedAt cancelledAt requiresShipping
      displayFulfillmentStatus displayFinancialStatus
      refunds(first: 1) {{ id }}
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
REFUNDS = """query Refunds($id: ID!) {
  shop { ianaTimezone }
  order(id: $id) { transactions(first: 100) { kind status createdAt amountSet { presentmentMoney { amount } } } }
}"""
EXISTING = "query Existing($ids: [ID!]!) { nodes(ids: $ids) { id } }"
PAGE = 15

_REFUND_STATES: dict[str, Literal["issued", "failed"]] = {"SUCCESS": "issued", "FAILURE": "failed", "ERROR": "failed"}


class Shopify:
    name: FeedName = "shopify"
    title = TITLE
    settings = "PARCELDESK_SHOPIFY_DOMAIN, _CLIENT_ID and _CLIENT_SECRET"

    def __init__(self, domain: str, client_id: str, client_secret: str) -> None:
        self.api = Api(domain, client_id, client_secret)
        self.url = self.api.url or ""

    async def changes(self, since: datetime | None) -> AsyncIterator[Page]:
        # With ">=", orders that share the cursor's second are read again and never skipped.
        search = since and f"updated_at:>='{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}'"
        after, complete_until, has_more = None, None, True
        while has_more:
            data = await self.api.query(ORDERS, first=PAGE, search=search, after=after)
            nodes, position = data["orders"]["nodes"], data["orders"]["pageInfo"]
            after, has_more, zone = position["endCursor"], position["hasNextPage"], zone_of(data)
            complete_until = complete_until or self.api.client.complete_until
            yield Page(
                orders=[await self._record(node, zone) for node in nodes if not node["test"]],
                gone={node["id"]: node["name"] for node in nodes if node["test"]},
                reached=min(complete_until, datetime.fromisoformat(nodes[-1]["updatedAt"]))
                if has_more
                else complete_until,
            )

    async def review(self, orders: list[OrderRecord]) -> Page:
        """A deleted order is simply no longer there, and a refund may go through without the order changing."""
        nodes = (await self.api.query(EXISTING, ids=[order.source_id for order in orders]))["nodes"]
        page = Page()
        for order, node in zip(orders, nodes, strict=True):
            if node is None:
                page.gone[str(order.source_id)] = order.number
            elif any(refund.state == "pending" for refund in order.refunds):
                page.orders.append(replace(order, refunds=await self._refunds(node["id"])))
        return page

    async def probe(self) -> None:
        await self.api.query(ORDERS, first=1)

    async def close(self) -> None:
        await self.api.client.close()

    async def _record(self, node: Node, zone: ZoneInfo) -> OrderRecord:
        order = await self._completed(node)
        price = order["totalPriceSet"]["presentmentMoney"]
        return OrderRecord(
            number=order["name"],
            status=_status(order),
            placed_on=local_time(order["createdAt"], zone).date(),
            email=order["email"],
            postcode=(order["shippingAddress"] or order["billingAddress"] or {}).get("zip"),
            currency=price["currencyCode"],
            total=Decimal(price["amount"]),
            lines=_lines(order),
            shipments=[each for fulfillment in order["fulfillments"] for each in shipments_of(fulfillment)],
            refunds=await self._refunds(order["id"]) if order["refunds"] else (),
            confirmation=order["confirmationNumber"],
            source_id=order["id"],
            admin_link=f"{self.url}/admin/orders/{order['id'].rpartition('/')[2]}",
        )

    async def _refunds(self, order: str) -> tuple[Refund, ...]:
        """Only a transaction says whether money has moved."""
        data = await self.api.query(REFUNDS, id=order)
        refunds = [
            Refund(
                amount=Decimal(each["amountSet"]["presentmentMoney"]["amount"]),
                on=local_time(each["createdAt"], zone_of(data)).date(),
                state=_REFUND_STATES.get(each["status"], "pending"),
            )
            for each in sorted(data["order"]["transactions"], key=lambda each: each["createdAt"])
            if each["kind"] == "REFUND"
        ]
        return tuple(
            refund
            for place, refund in enumerate(refunds, 1)
            if refund.state != "failed" or all(retry.amount != refund.amount for retry in refunds[place:])
        )

    async def _completed(self, order: Node) -> Node:
        """The order with plain lists of all its items, and of the fulfilments that still stand."""
        fulfillments = order["fulfillments"]
        if len(fulfillments) >= _FEW_FULFILLMENTS:
            fulfillments = (await self.api.query(FULFILLMENTS, id=order["id"]))["order"]["fulfillments"]
        standing = [
            each | {"contents": await self._all(CONTENTS, each["id"], each.get("fulfillmentLineItems"))}
            for each in fulfillments
            if each["status"] not in ("CANCELLED", "ERROR", "FAILURE") and each["displayStatus"] != "LABEL_VOIDED"
        ]
        return order | {"lineItems": await self._all(ITEMS, order["id"], order["lineItems"]), "fulfillments": standing}

    async def _all(self, query: str, owner: str, page: Node | None) -> list[Node]:
        """Every node of a connection, given its first page if we have that."""
        nodes = list(page["nodes"]) if page else []
        while page is None or page["pageInfo"]["hasNextPage"]:
            after = page["pageInfo"]["endCursor"] if page else None
            page = (await self.api.query(query, id=owner, after=after))["owner"]["page"]
            nodes += page["nodes"]
        return nodes


def shipments_of(fulfillment: Node) -> list[Shipment]:
    listed = [info for info in fulfillment["trackingInfo"] if (info["number"] or "").strip()]
    # A fulfilment has one status, so with several parcels nothing says whose it is.
    source_id = fulfillment["id"] if len(listed) == 1 else None
    return [shipment(info["number"], info["company"], info["url"])._replace(source_id=source_id) for info in listed]


def _status(order: Node) -> OrderStatus:
    if order["cancelledAt"]:
        return "cancelled"
    if order["displayFinancialStatus"] == "REFUNDED":
        return "refunded"
    status = names.status(order["displayFulfillmentStatus"]) or "processing"
    has_parcels = any(map(shipments_of, order["fulfillments"]))
    progress = {each["displayStatus"] for each in order["fulfillments"]}
    if not has_parcels and "READY_FOR_PICKUP" in progress:
        return "ready_for_pickup"
    if not has_parcels and status == "shipped" and (progress == {"PICKED_UP"} or not order["requiresShipping"]):
        return "nothing_to_ship"
    if status in ("processing", "on_hold") and has_parcels:  # The status speaks only of what is left.
        return "partly_shipped"
    is_unpaid = names.mark(order["displayFinancialStatus"] or "") == "void"
    return "on_hold" if status == "processing" and is_unpaid else status


def _lines(order: Node) -> list[Line]:
    # An item removed from a live order is gone. A cancelled or refunded order still shows what it was for.
    count = "quantity" if _status(order) in ("cancelled", "refunded") else "currentQuantity"
    packed = [
        (content["lineItem"]["id"], parcels[0], content["quantity"] or 0)
        for fulfillment in order["fulfillments"]
        if len(parcels := shipments_of(fulfillment)) == 1  # With more, nothing says which holds what.
        for content in fulfillment["contents"]
    ]
    return lines_by_parcel({item["id"]: Line(item["name"], item[count]) for item in order["lineItems"]}, packed)
