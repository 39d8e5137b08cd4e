"""Orders from WooCommerce's REST API, version 3."""

import html
from collections.abc import AsyncIterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

import httpx2

from support_tools.domain.clock import now
from support_tools.domain.orders import OrderStatus, Refund
from support_tools.domain.records import FeedName, Line, OrderRecord, Shipment, lines_by_parcel, shipment
from support_tools.domain.resilience import retry_after
from support_tools.orders import names
from support_tools.orders.source import Client, Page, SyncFailed, throttled

Json = dict[str, Any]

PAGE = 100
SECOND = timedelta(seconds=1)
TRACKING_COMES_WITHIN = timedelta(days=30)
FIELDS = (
    "id,number,status,currency,total,date_created,date_modified_gmt,date_completed,billing,shipping,line_items,"
    "shipping_lines,refunds,meta_data"
)

_NO_ORDER = ("trash", "checkout-draft", "auto-draft")
_PICKUP = ("local_pickup", "pickup_location")
_NO_API = (
    "What answers at PARCELDESK_WOOCOMMERCE_URL is not WooCommerce's API. Give the site's address exactly as WordPress "
    'has it, with no redirect, and choose any permalinks but "Plain".'
)
_REFUSED = (
    "WooCommerce refused the key. Check PARCELDESK_WOOCOMMERCE_KEY and _SECRET, that the key may read and belongs to a "
    "shop manager, and that no firewall blocks this server or drops the Authorization header."
)


class WooCommerce:
    name: FeedName = "woocommerce"
    title = "WooCommerce"
    settings = "PARCELDESK_WOOCOMMERCE_URL, _KEY and _SECRET"

    def __init__(self, url: str, key: str, secret: str) -> None:
        self.url = url.partition("/wp-json")[0].partition("/wp-admin")[0].rstrip("/")
        self._client = Client(self.title, auth=(key, secret))
        self._has_fulfillments = True

    async def changes(self, since: datetime | None) -> AsyncIterator[Page]:
        self._has_fulfillments, complete_until = True, None
        for status in ("trash", "any"):  # "Any" leaves out the trash.
            async for listed, reached in self._changed(status, since or datetime(1971, 1, 1, tzinfo=UTC)):
                complete_until = complete_until or self._client.complete_until
                page = await self._page(listed)
                page.reached = min(reached, complete_until) if status == "any" else None
                yield page
        yield Page(reached=complete_until)

    async def review(self, orders: list[OrderRecord]) -> Page:
        """An order can be deleted outright, and a plugin can add a tracking number without marking it as changed."""
        numbers = {str(order.source_id): order.number for order in orders}
        listed = await self._list(include=",".join(numbers), _fields="id")
        waiting = ",".join(str(order.source_id) for order in orders if _awaits_tracking(order))
        again = await self._list(include=waiting) if waiting else []
        gone = {}
        for missing in numbers.keys() - {str(order["id"]) for order in listed}:
            response = await self._get(f"orders/{missing}", _fields=FIELDS)
            if response.status_code != 404:
                again.append(response.json())
            elif response.json()["code"].endswith("invalid_id"):
                gone[missing] = numbers[missing]
        page = await self._page(again)
        page.gone |= gone
        return page

    async def probe(self) -> None:
        await self._list(per_page=1)

    async def close(self) -> None:
        await self._client.close()

    async def _changed(self, status: str, since: datetime) -> AsyncIterator[tuple[list[Json], datetime]]:
        """Orders, and the time before which all have been read.

        Numbered pages shift when an order changes, so we move on by time. Only when more than a page of orders share
        one second do we turn pages, and then we go through them again until nothing new shows.
        """
        seen: set[tuple[int, str]] = set()
        page, found_any = 1, False
        while True:
            after = f"{(since - SECOND).astimezone(UTC):%Y-%m-%dT%H:%M:%S}"  # With a "Z", WordPress would convert it.
            listed = await self._list(
                status=status, modified_after=after, dates_are_gmt="true", orderby="modified", order="asc", page=page
            )
            new = [order for order in listed if (order["id"], order["date_modified_gmt"]) not in seen]
            seen.update((order["id"], order["date_modified_gmt"]) for order in new)
            found_any = found_any or bool(new)
            yield new, since
            is_full = len(listed) == PAGE
            if is_full and _modified(listed[-1]) <= since:
                page += 1
                continue
            if page == 1 or not found_any:
                if not is_full:
                    return
                since = _modified(listed[-1])
            page, found_any = 1, False

    async def _page(self, listed: list[Json]) -> Page:
        page = Page()
        for order in listed:
            if order["status"] in _NO_ORDER:
                page.gone[str(order["id"])] = str(order.get("number", ""))
                continue
            record = _record(order, await self._fulfillments(order))
            record.admin_link = f"{self.url}/wp-admin/post.php?post={order['id']}&action=edit"
            page.orders.append(record)
            if names.status(order["status"]) is None:
                page.own_statuses[record.number] = order["status"]
        return page

    async def _fulfillments(self, order: Json) -> list[Json]:
        """WooCommerce's own tracking costs a request per order, so old orders are asked about only if marked."""
        meta = _meta(order)
        is_recent = now() - _modified(order) < TRACKING_COMES_WITHIN
        may_have_some = is_recent and order["status"] in ("processing", "completed") and not _from_plugins(meta)
        if not (self._has_fulfillments and ("_fulfillment_status" in meta or may_have_some)):
            return []
        response = await self._get(f"orders/{order['id']}/fulfillments")
        if response.status_code == 404:  # The feature is off, unless the order has just been deleted.
            self._has_fulfillments = "invalid_id" in response.text
            return []
        listed = response.json()
        listed = listed["fulfillments"] if isinstance(listed, dict) else listed
        return [_meta(each) for each in listed if each["is_fulfilled"] and not each.get("date_deleted")]

    async def _list(self, **query: str | int) -> list[Json]:
        query = {"per_page": PAGE, "_fields": FIELDS, **query}
        response = await self._get("orders", **query)
        if response.status_code == 404 or not isinstance(listed := response.json(), list):
            raise SyncFailed(_NO_API)
        return listed

    async def _get(self, path: str, **query: str | int) -> httpx2.Response:
        """Returns a successful response with JSON in it, or a 404."""
        address = httpx2.URL(self.url)
        if address.scheme != "https" and address.host not in ("127.0.0.1", "localhost"):
            raise SyncFailed(
                "PARCELDESK_WOOCOMMERCE_URL must begin with https://, or the key would travel unprotected."
            )

        async def ask() -> httpx2.Response:
            response = await self._client.send("GET", f"{self.url}/wp-json/wc/v3/{path}", params=query)
            if response.status_code == 429:
                raise throttled(self.title, retry_after(response.headers) or 2)
            if response.status_code in (401, 403):
                raise SyncFailed(_REFUSED)
            is_json = response.text.lstrip("\ufeff \t\r\n").startswith(("[", "{"))
            if response.status_code != 404 and not (response.is_success and is_json):
                raise SyncFailed(_NO_API)
            return response

        return await self._client.with_retries(ask)


def _record(order: Json, fulfillments: list[Json]) -> OrderRecord:
    meta = _meta(order)
    from_core = [(_from_core(each), each.get("_items") or ()) for each in fulfillments if each.get("_tracking_number")]
    items = {str(item["id"]): Line(html.unescape(item["name"]), item["quantity"]) for item in order["line_items"]}
    packed = [(str(item["item_id"]), parcel, float(item["qty"])) for parcel, inside in from_core for item in inside]
    shipments = [parcel for parcel, _ in from_core] + _from_plugins(meta)
    refunded = [abs(Decimal(refund["total"])) for refund in order.get("refunds", ())]
    return OrderRecord(
        number=str(order["number"]),
        status=_status(order, meta, bool(shipments)),
        placed_on=datetime.fromisoformat(order["date_created"]).date(),  # In the site's own time zone.
        email=order["billing"].get("email"),
        postcode=order["shipping"].get("postcode") or order["billing"].get("postcode"),
        currency=order["currency"],
        total=Decimal(order["total"]),
        lines=lines_by_parcel(items, packed),
        shipments=shipments,
        refunds=tuple(Refund(amount=amount) for amount in refunded if amount),
        source_id=str(order["id"]),
    )


def _status(order: Json, meta: Json, has_parcels: bool) -> OrderStatus:
    if order["status"] == "pending":  # In WooCommerce this means that the payment is pending.
        return "on_hold"
    status = names.status(order["status"]) or ("shipped" if order.get("date_completed") else "processing")
    if status in ("processing", "on_hold"):
        by_core: dict[str, OrderStatus] = {"fulfilled": "shipped", "partially_fulfilled": "partly_shipped"}
        return by_core.get(meta.get("_fulfillment_status", ""), status)
    methods = [line["method_id"] for line in order.get("shipping_lines", ())]
    has_address = order["shipping"].get("address_1") or order["shipping"].get("postcode")
    is_sent = any(method not in _PICKUP for method in methods) if methods else has_address
    return "nothing_to_ship" if order["status"] == "completed" and not (has_parcels or is_sent) else status


def _from_core(meta: Json) -> Shipment:
    provider = meta.get("_shipment_provider")
    carrier = meta.get("_provider_name") if provider == "other" else provider
    return shipment(str(meta["_tracking_number"]), carrier, meta.get("_tracking_url"))


def _from_plugins(meta: Json) -> list[Shipment]:
    """Shipment Tracking and Advanced Shipment Tracking keep the same list. With a gap in it, PHP sends an object."""
    items = meta.get("_wc_shipment_tracking_items") or []
    return [
        shipment(
            str(item["tracking_number"]),
            item.get("custom_tracking_provider") or item.get("tracking_provider"),
            item.get("custom_tracking_link"),
        )
        for item in (items.values() if isinstance(items, dict) else items)
        if isinstance(item, dict) and item.get("tracking_number")
    ]


def _awaits_tracking(order: OrderRecord) -> bool:
    is_recent = now().date() - order.placed_on < TRACKING_COMES_WITHIN
    has_all = order.shipments and order.current_status != "partly_shipped"
    return is_recent and not has_all and order.status in ("processing", "partly_shipped", "shipped")


def _meta(owner: Json) -> Json:
    return {entry["key"]: entry["value"] for entry in owner.get("meta_data", ())}


def _modified(order: Json) -> datetime:
    return datetime.fromisoformat(order["date_modified_gmt"]).replace(tzinfo=UTC)
