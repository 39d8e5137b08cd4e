"""Collecting a table's rows into orders and shipments."""

from collections.abc import Iterator
from functools import lru_cache
from zoneinfo import ZoneInfo

from support_tools.domain.orders import OrderStatus, order_key
from support_tools.domain.records import Line, OrderRecord, Shipment, shipment
from support_tools.orders import names
from support_tools.orders.files import cells, tracking_numbers
from support_tools.orders.files.ambiguities import NO_DATE, Amounts, Days, LostDigits
from support_tools.orders.files.headers import Table
from support_tools.orders.files.questions import Field, Question, answer_key
from support_tools.orders.files.rows import Findings, Row
from support_tools.orders.files.sheets import Unreadable

MOST_LINES = 1000
"""The most items, or parcels, that one order may have."""
MOST_OWN_STATUSES = 30

_UNDER_WAY = {"processing", "partly_shipped", "shipped"}
_SHIPPED_OR_NOT: dict[str | None, OrderStatus | None] = {"yes": "shipped", "no": "processing"}
_DETAILS: tuple[Field, ...] = ("email", "currency", "confirmation", "placed_at", "total", "refunded", "postcode")
_STATUS_FIELDS: tuple[Field, ...] = ("shipping_status", "status")


class Collector:
    """Call `add` for each row, and then `finish`. The result is good if `findings` has no problem or question."""

    def __init__(self, table: Table, zone: ZoneInfo) -> None:
        self.orders: dict[str, OrderRecord] = {}
        self.shipments: dict[str, list[Shipment]] = {}
        """These are by order key, and come only from a shipment file."""
        self.voided: dict[str, set[str]] = {}
        """The tracking numbers of cancelled labels, also by order key."""
        self.findings = Findings(table)
        self._table, self._zone = table, zone
        self._days = Days(table, zone, self.findings)
        self._amounts = Amounts(self.findings)
        self._digits = LostDigits(self.findings)
        self._previous: OrderRecord | None = None
        self._previous_details: list[str | None] = []
        self._status_fields = [field for field in _STATUS_FIELDS if field in table.columns]
        own = {answer_key(name): status for name, status in table.answers.over(table.export).statuses.items()}
        self._status_named = lru_cache(256)(lambda text: own.get(answer_key(text)) or names.status(text))

    def add(self, number: int, values: list[str]) -> None:
        width = len(self._table.header)
        if values == self._table.header or not values:  # The header comes again in exports that were joined.
            return
        if any(map(str.strip, values[width:])):
            problem = "has more cells than the header. Put quotation marks around a value that holds the separator"
            self.findings.problems.append((number, f"Row {number} {problem}."))
            return
        values += [""] * (width - len(values))
        row = Row(number, values, self._table.columns, self.findings)
        if not row.texts:
            return
        if _is_sum(row, values):
            self.findings.note(number, "A row of totals was left out")
        elif self._table.holds == "shipments":
            self._add_shipment_row(row)
        elif cells.is_negative(row.texts.get("quantity", "")) or cells.is_negative(row.texts.get("total", "")):
            self.findings.note(number, "Rows with a negative quantity or total were taken for refunds, and left out")
        else:
            self._add_order_row(row, values)

    def finish(self) -> None:
        for ambiguities in (self._days, self._amounts, self._digits):
            ambiguities.settle()

    def _add_shipment_row(self, row: Row) -> None:
        shipments = self._shipments(row)
        if not shipments or not (number := row.read("order_number", cells.order_number, needed=True)):
            return
        listed = self.shipments.setdefault(order_key(number), [])
        states = [row.texts[field] for field in self._status_fields if field in row.texts]
        if self._happened(row, "cancelled_at") or any(map(self._is_void, states)):
            self.voided.setdefault(order_key(number), set()).update(each.tracking_number for each in shipments)
        else:
            _add_new(listed, shipments, row)

    def _add_order_row(self, row: Row, values: list[str]) -> None:
        if not (number := row.read("order_number", cells.order_number, needed=True)):
            return
        order = self.orders.get(key := order_key(number))
        first = order is None
        status = self._status(row, first)
        if order is None:
            order = self.orders[key] = OrderRecord(number, status or "processing", NO_DATE)
        elif status and status != order.status:
            self._combine_statuses(order, status, row)
        self._add_details(order, row, first)

        shipments = self._shipments(row)
        _add_new(order.shipments, shipments, row)
        if self._table.packed:  # The row is the whole order.
            order.lines = list(self._packed_items(row, values))
        elif line := self._line(row, shipments, first):
            _check_room(order.lines, row)
            if order is not self._previous and line in order.lines:
                row.reject("item", "repeats an earlier row of this order. Delete or merge one")
            order.lines.append(line)
        self._previous = order

    def _add_details(self, order: OrderRecord, row: Row, first: bool) -> None:
        details = [*map(row.texts.get, _DETAILS)]
        if order is self._previous and details == self._previous_details:  # Most rows repeat the one above.
            return
        self._previous_details = details
        order.email = row.agreed("email", order.email, row.read("email", cells.email))
        order.currency = row.agreed("currency", order.currency, row.read("currency", cells.currency))
        order.currency = order.currency or cells.currency_beside(row.texts.get("total", ""))
        order.confirmation = order.confirmation or row.read("confirmation", cells.order_number)
        self._days.add(order, row, first)
        self._amounts.add(order, row)
        if not order.postcode and "postcode" in row.texts:
            self._digits.add_postcode(order, row)

    def _status(self, row: Row, first: bool) -> OrderStatus | None:
        """A cancellation or refund in any column counts first, then the shipping column, then the order's status."""
        if self._happened(row, "cancelled_at"):
            return "cancelled"
        said = [self._meaning(row, row.texts[field]) for field in self._status_fields if field in row.texts]
        payment = row.texts.get("payment_status", "")
        if "cancelled" in said:
            return "cancelled"
        if "refunded" in said or (payment and names.status(payment) == "refunded"):
            return "refunded"
        if not said and self._happened(row, "shipped_at"):
            return "shipped"
        if "shipped_at" in row.texts and "shipping_status" not in row.texts and said in (["processing"], ["shipped"]):
            said = [_SHIPPED_OR_NOT.get(names.mark(row.texts["shipped_at"]), said[0])]
        if not said and first and self._status_fields:
            said = [self._meaning(row, "")]
        if said and said[0] == "processing" and ("on_hold" in said or names.mark(payment) == "void"):
            return "on_hold"
        return said[0] if said else None

    def _meaning(self, row: Row, text: str) -> OrderStatus | None:
        if status := self._status_named(text):
            return status
        name = " ".join(text.split())[:100]
        asking = f'What does the status "{name}" mean?' if name else "What does an empty status mean?"
        self.findings.ask(Question("status", f"{asking} It first appears in row {row.number}.", name))
        if len(self.findings.questions) > MOST_OWN_STATUSES:
            self.findings.questions.clear()
            raise Unreadable(
                f"There are over {MOST_OWN_STATUSES} statuses that we don't know. Is that the right column?"
            )
        return None

    def _combine_statuses(self, order: OrderRecord, status: OrderStatus, row: Row) -> None:
        if {status, order.status} <= _UNDER_WAY:
            order.status = "partly_shipped"
        elif not self.findings.questions:  # Until they are answered, the earlier row's status may be unknown.
            fields: tuple[Field, ...] = (*self._status_fields, "cancelled_at", "payment_status", "shipped_at")
            row.agreed(next(field for field in fields if field in row.texts), order.status, status)

    def _is_void(self, state: str) -> bool:
        return names.mark(state) == "void" or self._status_named(state) in ("cancelled", "refunded")

    def _happened(self, row: Row, field: Field) -> bool:
        return field in row.texts and bool(row.read(field, lambda text: cells.happened(text, self._zone)))

    def _line(self, row: Row, shipments: list[Shipment], first: bool) -> Line | None:
        if not (name := row.read("item", cells.words, needed=first or "quantity" in row.texts)):
            return None
        quantity = row.read("quantity", cells.quantity) if "quantity" in row.texts else 1
        if "quantity" in self._table.columns and "quantity" not in row.texts:
            self.findings.note(row.number, "An item without a quantity counts once")
        parcel = shipments[0].tracking_number if len(shipments) == 1 else None
        return Line(name, quantity, parcel) if quantity else None

    def _packed_items(self, row: Row, values: list[str]) -> Iterator[Line]:
        for place in self._table.packed:
            if values[place]:
                line = Row(row.number, values, {"item": [place]}, self.findings).read("item", cells.packed_item)
                if line and line.quantity:
                    yield line

    def _shipments(self, row: Row) -> list[Shipment]:
        field: Field = "tracking_number" if "tracking_number" in row.texts else "tracking_link"
        if (found := row.read(field, tracking_numbers.shipments)) is None:
            return []
        if not found and len(row.texts[field]) > 10:
            self.findings.note(row.number, "A link that shows no tracking number was left out")
        if field == "tracking_number":
            for each in found:
                self._digits.add_tracking_number(each.tracking_number, row)
        carrier = row.read("carrier", cells.words)
        link = row.texts.get("tracking_link") if len(found) == 1 else None
        return [shipment(each.tracking_number, carrier or each.carrier, each.link or link) for each in found]


def _is_sum(row: Row, values: list[str]) -> bool:
    """Whether the row begins with a word such as "Total", and has no order number beside it."""
    number = row.texts.get("order_number", "")
    if number[-1:].isdigit():
        return False
    label = next(filter(None, map(str.strip, values)))
    return number in ("", label) and names.COLUMNS.get(names.name_key(label[:100])) == "total"


def _add_new(known: list[Shipment], shipments: list[Shipment], row: Row) -> None:
    for new in shipments:
        if all(new.tracking_number != other.tracking_number for other in known):
            _check_room(known, row)
            known.append(new)


def _check_room(things: list[Line] | list[Shipment], row: Row) -> None:
    if len(things) >= MOST_LINES:
        raise Unreadable(f"The order in row {row.number} has over {MOST_LINES:,} items or parcels. Split it.")
