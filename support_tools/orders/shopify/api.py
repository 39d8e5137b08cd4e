"""Requests to Shopify's GraphQL Admin API: the token, retries, throttling, and failures in our own words."""

import asyncio
import re
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import httpx2

from support_tools.orders.source import Client, SyncFailed, throttled, unexpected

Node = dict[str, Any]

VERSION = "2026-10"
TITLE = "Shopify"

_NO_ACCESS = (
    "Shopify won't show the app orders with their email. In the Dev Dashboard, give it the read_orders scope and "
    "access to protected customer data, release that version, and approve it in the shop."
)
_NO_SHOP = "Shopify has no such shop. Set PARCELDESK_SHOPIFY_DOMAIN to the shop's address that ends in myshopify.com."
_REFUSED = (
    "Shopify refused the app's credentials. Check PARCELDESK_SHOPIFY_CLIENT_ID and _CLIENT_SECRET, and that the app "
    "is installed in this shop and belongs to the shop's organisation."
)
_CLOSED = "Shopify says that the shop is frozen or locked. Its admin pages say what to do."
_BLOCKED = (
    "Shopify's security has turned this server's requests away (HTTP 430). That usually passes, and the next sync "
    "tries again. If it doesn't, ask Shopify's support about this server's address."
)
_BY_STATUS = {400: _REFUSED, 401: _REFUSED, 402: _CLOSED, 403: _NO_ACCESS, 404: _NO_SHOP, 423: _CLOSED, 430: _BLOCKED}


def shop_url(domain: str) -> str | None:
    """Only Shopify's own hosts, and loopback for tests, are sent the secret."""
    typed = domain.strip().lower()
    if local := re.fullmatch(r"(http://127\.0\.0\.1:\d+)/?", typed):
        return local[1]
    shop = re.fullmatch(r"(?:https?://)?(?:admin\.shopify\.com/store/)?([\w-]+)(?:\.myshopify\.com)?(?:[/?].*)?", typed)
    return f"https://{shop[1]}.myshopify.com" if shop else None


class Api:
    def __init__(self, domain: str, client_id: str, client_secret: str) -> None:
        self.url = shop_url(domain)
        self.client = Client(TITLE)
        self._grant = {"grant_type": "client_credentials", "client_id": client_id, "client_secret": client_secret}
        self._token = ""
        self._token_until = 0.0
        self._one_grant = asyncio.Lock()

    async def query(self, query: str, on_retry: Callable[[], None] = lambda: None, **variables: object) -> Any:
        """The answer's `data`. Raises `SyncFailed`."""
        return await self.client.with_retries(lambda: self._ask({"query": query, "variables": variables}), on_retry)

    async def _ask(self, request: dict[str, object]) -> Any:
        path = f"/admin/api/{VERSION}/graphql.json"
        response = await self._post(path, json=request, headers=await self._authorization())
        if response.status_code == 401:  # The token was revoked before it expired.
            self._token_until = 0
            response = await self._post(path, json=request, headers=await self._authorization())
        try:
            return _data(response)
        except SyncFailed as error:
            if error.args == (_NO_ACCESS,):  # Only a new token will have the scope that the owner adds.
                self._token_until = 0
            raise

    async def _authorization(self) -> dict[str, str]:
        async with self._one_grant:
            if time.time() >= self._token_until:
                grant = _body(await self._post("/admin/oauth/access_token", data=self._grant))
                self._token, self._token_until = grant["access_token"], time.time() + grant["expires_in"] - 300
        return {"X-Shopify-Access-Token": self._token}

    async def _post(self, path: str, **request: Any) -> httpx2.Response:
        if not self.url:
            raise SyncFailed(_NO_SHOP)
        return await self.client.send("POST", self.url + path, **request)


def zone_of(data: Node) -> ZoneInfo:
    return ZoneInfo(data["shop"]["ianaTimezone"])


def local_time(moment: str, zone: ZoneInfo) -> datetime:
    """The result has no zone. The shop's gives the likeliest day, but a scan may have been made in another."""
    return datetime.fromisoformat(moment).astimezone(zone).replace(tzinfo=None)


def _body(response: httpx2.Response) -> Any:
    if response.status_code == 429:
        raise _throttled(response)
    if problem := _BY_STATUS.get(response.status_code, response.is_redirect and _NO_SHOP):
        raise SyncFailed(problem)
    if not response.is_success:
        raise unexpected(TITLE)
    return response.json()


def _data(response: httpx2.Response) -> Any:
    body = _body(response)
    # We can do without a postcode. A withheld email must stop us: the order would open with its postcode alone.
    errors = [e for e in body.get("errors") or () if not {"shippingAddress", "billingAddress"} & {*e.get("path", ())}]
    codes = {error.get("extensions", {}).get("code") for error in errors}
    if "THROTTLED" in codes:
        raise _throttled(response)
    if "ACCESS_DENIED" in codes or any("not approved" in error.get("message", "") for error in errors):
        raise SyncFailed(_NO_ACCESS)
    if "INTERNAL_SERVER_ERROR" in codes:
        raise SyncFailed("Shopify is having trouble. The next sync carries on from here.", passing=True)
    if errors:
        raise unexpected(TITLE)
    return body["data"]


def _throttled(response: httpx2.Response) -> SyncFailed:
    try:
        cost = response.json()["extensions"]["cost"]
        bucket = cost["throttleStatus"]
        wait = (cost["requestedQueryCost"] - bucket["currentlyAvailable"]) / bucket["restoreRate"]
    except (LookupError, TypeError, ValueError):
        wait = float(response.headers.get("Retry-After", 1))
    return throttled(TITLE, float(wait))
