"""A WooCommerce shop on loopback. It lists, filters and pages orders as WooCommerce's REST controllers do."""

import re
from base64 import b64encode
from datetime import UTC, datetime, timedelta

from starlette.responses import JSONResponse, Response

from tests.fakes.server import Loopback

KEY, SECRET = "ck_fake", "cs_fake"
SITE_OFFSET = timedelta(hours=9)


class FakeWooCommerce(Loopback):
    def __init__(self):
        self.orders = {}
        self.fulfillments = None
        """By order ID, or None while that feature is off."""
        self.script = []
        """For each coming request: a status and a body, a function to call first, or None."""
        self.asked = []
        super().__init__()

    def put(self, number, modified=None, meta=None, **fields):
        """Add or replace an order. Its ID is 1,000 more than its number."""
        modified = (modified or datetime.now(UTC)).replace(microsecond=0, tzinfo=None)
        self.orders[1000 + number] = {
            "id": 1000 + number,
            "number": str(number),
            "status": "processing",
            "currency": "EUR",
            "total": "19.90",
            "date_created": (modified + SITE_OFFSET).isoformat(),
            "date_modified": (modified + SITE_OFFSET).isoformat(),
            "date_modified_gmt": modified.isoformat(),
            "date_completed": None,
            "billing": {"email": f"Buyer{number}@example.com", "postcode": "10115"},
            "shipping": {"address_1": "Am Markt 1", "postcode": "01067"},
            "line_items": [{"id": 1, "name": "Salt &amp; pepper", "quantity": 3}],
            "shipping_lines": [{"method_id": "flat_rate"}],
            "refunds": [],
            "meta_data": meta_data(meta or {}),
        } | fields
        return self.orders[1000 + number]

    async def answer(self, request):
        path = request.url.path.removeprefix("/wp-json/wc/v3/")
        self.asked.append(path)
        if request.headers.get("authorization") != f"Basic {b64encode(f'{KEY}:{SECRET}'.encode()).decode()}":
            return _error(401, "woocommerce_rest_cannot_view")
        if self.script and (step := self.script.pop(0)):
            if not callable(step):
                return Response(step[1], step[0])
            step()
        if path == "orders":
            return self._list(request.query_params)
        if found := re.fullmatch(r"orders/(\d+)", path):
            order = self.orders.get(int(found[1]))
            return JSONResponse(order) if order else _error(404, "woocommerce_rest_shop_order_invalid_id")
        if (found := re.fullmatch(r"orders/(\d+)/fulfillments", path)) and self.fulfillments is not None:
            return JSONResponse(self.fulfillments.get(int(found[1]), []))
        return _error(404, "rest_no_route")

    def _list(self, query):
        size, page = int(query.get("per_page", 10)), int(query.get("page", 1))
        if size > 100:
            return _error(400, "rest_invalid_param")
        clock = "date_modified_gmt" if query.get("dates_are_gmt") == "true" else "date_modified"
        found = [
            order
            for order in self.orders.values()
            if (order["status"] == "trash") == (query.get("status") == "trash")
            and order[clock] > query.get("modified_after", "")
            and str(order["id"]) in query.get("include", str(order["id"])).split(",")
        ]
        by = "date_modified" if query.get("orderby") == "modified" else "date_created"
        found.sort(key=lambda order: (order[by], order["id"]), reverse=query.get("order") != "asc")
        fields = query["_fields"].split(",")
        return JSONResponse([{name: order[name] for name in fields} for order in found[(page - 1) * size :][:size]])


def meta_data(values):
    return [{"id": n, "key": key, "value": value} for n, (key, value) in enumerate(values.items())]


def _error(status, code):
    return JSONResponse({"code": code, "message": "upstream words", "data": {"status": status}}, status)
