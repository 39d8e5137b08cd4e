"""A Shopify shop on loopback: tokens, the queries that the sync sends, their cost, and ways to fail."""

import json
import re
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

CLIENT_ID, CLIENT_SECRET = "fake-client", "fake-secret"
MAX_COST = 1000

_BUCKET = {"maximumAvailable": 2000, "currentlyAvailable": 800, "restoreRate": 1000}
THROTTLED = {
    "errors": [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}],
    "extensions": {"cost": {"requestedQueryCost": 900, "throttleStatus": _BUCKET}},
}


class FakeShopify:
    """Use as a context manager, and give `url` to the sync as its domain."""

    def __init__(self):
        self.orders = {}
        self.tokens = []
        """Those that still work."""
        self.token_seconds = 86399
        self.grants = 0
        self.script = []
        """For each coming query: a status and a body to answer with, or None to answer properly."""
        self.withheld = []
        """Order fields that count as protected customer data."""
        self.answered = []
        """Each proper answer, with its query and variables."""
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.shop = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def put(self, number, items=None, fulfillments=(), **fields):
        """Add or replace an order. Items are {name: quantity}; a fulfilment is (status, tracking numbers, items)."""
        self.orders[f"gid://shopify/Order/{number}"] = {
            "id": f"gid://shopify/Order/{number}",
            "name": f"#{number}",
            "confirmationNumber": f"QX{number}ZP",
            "test": False,
            "requiresShipping": True,
            "transactions": [],
            "email": f"Buyer{number}@example.com",
            "createdAt": "2026-12-20T03:30:00Z",
            "updatedAt": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "cancelledAt": None,
            "displayFulfillmentStatus": "FULFILLED" if fulfillments else "UNFULFILLED",
            "displayFinancialStatus": "PAID",
            "totalPriceSet": {"presentmentMoney": {"amount": "19.9", "currencyCode": "USD"}},
            "shippingAddress": {"zip": "04101"},
            "billingAddress": None,
            "lineItems": [
                {"id": name, "name": name, "quantity": units, "currentQuantity": units}
                for name, units in (items or {"Mug": 1}).items()
            ],
            "fulfillments": [
                {
                    "id": f"gid://shopify/Fulfillment/{number}-{position}",
                    "status": status,
                    "displayStatus": "FULFILLED",
                    "estimatedDeliveryAt": None,
                    "deliveredAt": None,
                    "events": [],
                    "trackingInfo": [{"number": code, "company": "UPS", "url": None} for code in codes],
                    "fulfillmentLineItems": [{"quantity": n, "lineItem": {"id": name}} for name, n in inside.items()],
                }
                for position, (status, codes, inside) in enumerate(fulfillments)
            ],
        } | fields
        return self.orders[f"gid://shopify/Order/{number}"]

    def grant(self, form):
        if form != {"grant_type": ["client_credentials"], "client_id": [CLIENT_ID], "client_secret": [CLIENT_SECRET]}:
            return 400, {"error": "invalid_client", "sent": form}
        self.grants += 1
        self.tokens.append(f"fake-token-{self.grants}")
        return 200, {"access_token": self.tokens[-1], "scope": "read_orders", "expires_in": self.token_seconds}

    def answer(self, token, query, variables):
        if token not in self.tokens:
            return 401, {"errors": "Invalid access token"}
        if self.script and (scripted := self.script.pop(0)):
            return scripted
        text = query.replace("first: $first", f"first: {variables.get('first')}")
        if cost(text) > MAX_COST:
            return 200, {"errors": [{"message": "Too costly", "extensions": {"code": "MAX_COST_EXCEEDED"}}]}
        first = {field: int(size) for field, size in re.findall(r"(\w+)\(first: (\d+)", text)}
        body = {"data": self._data(re.match(r"query (\w+)", query)[1], first, variables)}
        for position, order in enumerate(body["data"].get("orders", {}).get("nodes", ())):
            for field in self.withheld:
                order[field] = None
                error = {"path": ["orders", "nodes", position, field], "extensions": {"code": "ACCESS_DENIED"}}
                body.setdefault("errors", []).append({"message": f"Not approved to use {field}", **error})
        self.answered.append((query, variables, body))
        return 200, body

    def _data(self, operation, first, variables):
        after, wanted = variables.get("after"), variables.get("id")
        if operation == "Items":
            return {"owner": {"page": _page(self.orders[wanted]["lineItems"], first["lineItems"], after)}}
        shop = {"shop": {"ianaTimezone": "America/Denver"}}
        fulfillment = next(
            (f for order in self.orders.values() for f in order["fulfillments"] if f["id"] == wanted), None
        )
        if operation == "Fulfillments":
            whole = self.orders[wanted]["fulfillments"][: first["fulfillments"]]
            return {"order": {"fulfillments": [{k: f[k] for k in f if k != "fulfillmentLineItems"} for f in whole]}}
        if operation == "Contents":
            return {"owner": {"page": _page(fulfillment["fulfillmentLineItems"], first["fulfillmentLineItems"], after)}}
        if operation == "Tracking":
            events = fulfillment and sorted(fulfillment["events"], key=lambda event: event["happenedAt"], reverse=True)
            return shop | {
                "fulfillment": fulfillment and fulfillment | {"events": {"nodes": events[: first["events"]]}}
            }
        if operation == "Refunds":
            return shop | {"order": {"transactions": self.orders[wanted]["transactions"]}}
        if operation == "Existing":
            return {"nodes": [{"id": each} if each in self.orders else None for each in variables["ids"]]}
        since = re.fullmatch(r"updated_at:>='(.+Z)'", variables["search"])[1] if variables.get("search") else ""
        keyed = sorted((order["updatedAt"] + order["id"], order) for order in self.orders.values())
        keyed = [(key, order) for key, order in keyed if order["updatedAt"] >= since and key > (after or "")]
        shown = keyed[: first["orders"]]
        more = {"hasNextPage": len(keyed) > len(shown), "endCursor": shown[-1][0] if shown else None}
        nodes = [_cut(order, first) for _, order in shown]
        return shop | {"orders": {"nodes": nodes, "pageInfo": more}}


def cost(query):
    """The worst case: an object is 1 point, a connection 2, and `first` multiplies what is inside."""
    total, times = 0, [1]
    for field, arguments in re.findall(r"(\w+)(\([^)]*\))? \{|\}", query.partition("{")[2]):
        if not field:
            times.pop()
            continue
        size = int(found[1]) if (found := re.search(r"first: (\d+)", arguments)) else 1
        is_connection = found and field not in ("fulfillments", "refunds", "transactions")
        total += 0 if field == "pageInfo" else times[-1] * (2 if is_connection else size)
        times.append(times[-1] * size)
    return total


def _page(nodes, first, after=None):
    start = int(after or 0)
    more = {"hasNextPage": start + first < len(nodes), "endCursor": str(start + first)}
    return {"nodes": nodes[start : start + first], "pageInfo": more}


def _cut(order, first):
    fulfillments = [
        each | {"fulfillmentLineItems": _page(each["fulfillmentLineItems"], first["fulfillmentLineItems"])}
        for each in order["fulfillments"][: first["fulfillments"]]
    ]
    refunds = [{"id": "gid://shopify/Refund/1"} for each in order["transactions"] if each["kind"] == "REFUND"][:1]
    items = _page(order["lineItems"], first["lineItems"])
    return order | {"lineItems": items, "fulfillments": fulfillments, "refunds": refunds}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/admin/oauth/access_token":
            status, body = self.server.shop.grant(parse_qs(sent))
        elif re.fullmatch(r"/admin/api/\d{4}-\d\d/graphql\.json", self.path):
            status, body = self.server.shop.answer(self.headers["X-Shopify-Access-Token"], **json.loads(sent))
        else:
            status, body = 404, {"errors": "Not Found"}
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "2.0")
        self.end_headers()
        self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *words):
        pass
