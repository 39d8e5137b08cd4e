"""Rows into orders and shipments, with a note of everything that is wrong with them."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from typing import TypeVar
from zoneinfo import ZoneInfo

from babel.numbers import get_currency_precision

from support_tools.domain.orders import OrderStatus, order_key
from support_tools.domain.records import Line, OrderRecord, Shipment
from support_tools.orders import cells
from support_tools.orders.layouts import Field, Layout, plain
from support_tools.orders.sheets import Typed

T = TypeVar("T")

_UNDER_WAY = {"processing", "partly_shipped", "shipped"}
_NO_DATE = date.min


class Row:
    """The filled cells of one row, by field."""

    __slots__ = ("number", "places", "texts")

    def __init__(self, number: int, values: list[str], columns: Mapping[Field, list[int]]) -> None:
        self.number = number
        self.texts: dict[Field, str] = {}
        self.places: dict[Field, int] = {}
        for field, places in columns.items():
            for place in places:
                if text := values[place].strip():
                    self.texts[field] = values[place] if isinstance(values[place], Typed) else text
                    self.places[field] = place
                    break


Cell = tuple[int, int, str]
"""Row number, column index and text."""


class Spelling(dict[str, int]):
    """Which way a column is written: each way that some value allows alone, with the first row to show it."""

    def note(self, row: int, readings: Mapping[str, object]) -> None:
        if len(readings) == 1:
            self.setdefault(next(iter(readings)), row)

    @property
    def way(self) -> str | None:
        return next(iter(self)) if len(self) == 1 else None


class Collector:
    """Takes a table's rows through `add`. After `finish`, the result stands if there are no `problems`."""

    def __init__(self, layout: Layout, header: list[str], zone: ZoneInfo, dates: str | None) -> None:
        self.orders: dict[str, OrderRecord] = {}
        self.shipments: dict[str, list[Shipment]] = {}
        """By order number, from a file that holds no orders."""
        self.problems: list[tuple[int, str]] = []
        self._layout, self._header, self._zone, self._dates = layout, header, zone, dates
        self._columns = layout.locate(header)
        self._previous: OrderRecord | None = None
        # Some values can be judged only once the whole file has been seen.
        self._day_order, self._decimal_mark = Spelling(), Spelling()
        self._open_days: list[tuple[OrderRecord, Cell]] = []
        self._typed_days: list[Cell] = []
        self._open_totals: list[tuple[OrderRecord, Cell]] = []
        self._short_postcodes: list[tuple[OrderRecord, Cell]] = []
        self._zero_ended: list[Cell] = []
        self._has_whole_long_number = False

    def add(self, number: int, values: list[str]) -> None:
        width = len(self._header)
        if values == self._header:  # Exports that were joined into one file.
            return
        if any(map(str.strip, values[width:])):
            problem = "has more cells than the header. Put quotation marks around a value that holds the separator"
            self.problems.append((number, f"Row {number} {problem}."))
            return
        values += [""] * (width - len(values))
        row = Row(number, values, self._columns)
        if not row.texts:
            return
        if self._layout.holds_orders:
            self._add_order_row(row, values)
        elif plain(row.texts.get("shipment_status", "")) not in ("cancelled", "error", "failure"):
            shipments = self._shipments(row)
            if shipments and (order := self._read(row, "number", cells.order_number, needed=True)):
                _add_new(self.shipments.setdefault(order_key(order), []), shipments)

    def finish(self) -> None:
        self._settle_days()
        self._check_typed_days()
        self._settle_totals()
        for order, cell in self._short_postcodes:
            if not order.email and order.currency in (None, "USD", "EUR", "MXN"):
                self._reject(
                    cell,
                    "may have lost a leading zero, and it is this order's only proof, as there is no email. "
                    "Restore the zero, or give the two-letter country in a country column",
                )
        if not self._has_whole_long_number:
            for cell in self._zero_ended:
                self._reject(cell, cells.ROUNDED)

    def _add_order_row(self, row: Row, values: list[str]) -> None:
        number = self._read(row, "number", cells.order_number, needed=True)
        if not number:
            return
        order = self.orders.get(key := order_key(number))
        first = order is None
        status = self._status(row, needed=first)
        if order is None:
            order = self.orders[key] = OrderRecord(number, status or "processing", _NO_DATE)
        elif status and status != order.status and {status, order.status} <= _UNDER_WAY:
            order.status = "partly_shipped"
        else:
            self._agree(row, "status", order.status, status)
        self._add_details(order, row, first)

        shipments = self._shipments(row)
        _add_new(order.shipments, shipments)
        if "packed_item" in self._columns:  # The row is the whole order.
            order.lines = list(self._packed_items(row, values))
        elif line := self._line(row, shipments, needed=first):
            if order is not self._previous and line in order.lines:
                self._reject(self._cell(row, "item"), "repeats an earlier row of this order. Delete or merge one")
            order.lines.append(line)
        self._previous = order

    def _add_details(self, order: OrderRecord, row: Row, first: bool) -> None:
        """An order's later rows may repeat these or leave them out."""
        order.email = self._agree(row, "email", order.email, self._read(row, "email", cells.email))
        order.currency = self._agree(row, "currency", order.currency, self._read(row, "currency", cells.currency))

        if days := self._read(row, "placed", lambda text: cells.days(text, self._zone), needed=first):
            self._day_order.note(row.number, days)
            if isinstance(row.texts["placed"], Typed):
                self._typed_days.append(self._cell(row, "placed"))
            if self._dates and self._dates not in days:
                self._reject(self._cell(row, "placed"), f"can't be {self._dates}. Correct it, or the choice of dates")
            elif order.placed_on == _NO_DATE:
                order.placed_on = min(days.values())
                if len(set(days.values())) > 1:
                    self._open_days.append((order, self._cell(row, "placed")))
            else:
                self._agree(row, "placed", order.placed_on, min(days.values()))

        if totals := self._read(row, "total", cells.amounts):
            if isinstance(row.texts["total"], Typed):
                totals = {"point": totals["point"]}
            else:
                self._decimal_mark.note(row.number, totals)
            if order.total is None and len(set(totals.values())) > 1:
                self._open_totals.append((order, self._cell(row, "total")))
            order.total = self._agree(row, "total", order.total, min(totals.values()))

        if not order.postcode:
            country = row.texts.get("country", "")
            order.postcode = self._read(row, "postcode", lambda text: cells.postcode(text, country))
            if not order.email and len(country) != 2 and re.fullmatch(r"[1-9]\d{2,3}", order.postcode or ""):
                self._short_postcodes.append((order, self._cell(row, "postcode")))

    def _status(self, row: Row, needed: bool) -> OrderStatus | None:
        if self._read(row, "cancelled", lambda text: cells.days(text, self._zone)):
            return "cancelled"
        if "payment" in row.texts and plain(row.texts["payment"]) == "refunded":
            return "refunded"
        return self._read(row, "status", cells.status, needed=needed)

    def _line(self, row: Row, shipments: list[Shipment], needed: bool) -> Line | None:
        name = self._read(row, "item", cells.words, needed=needed or "quantity" in row.texts)
        quantity = self._read(row, "quantity", cells.quantity, needed=bool(name))
        parcel = shipments[0].tracking_number if len(shipments) == 1 else None
        return Line(name, quantity, parcel) if name and quantity else None

    def _packed_items(self, row: Row, values: list[str]) -> Iterator[Line]:
        for place in self._columns["packed_item"]:
            item = Row(row.number, values, {"packed_item": [place]})
            if (line := self._read(item, "packed_item", cells.packed_item)) and line.quantity:
                yield line

    def _shipments(self, row: Row) -> list[Shipment]:
        numbers = self._read(row, "tracking", cells.tracking_numbers) or []
        for number in numbers:
            if len(number) >= 18 and number.isdigit():  # A spreadsheet turns the digits after the 15th into zeros.
                if number[15:].strip("0"):
                    self._has_whole_long_number = True
                else:
                    self._zero_ended.append(self._cell(row, "tracking"))
        return [Shipment(number, self._read(row, "carrier", cells.words) or None) for number in numbers]

    def _settle_days(self) -> None:
        cause = "could be day first or month first"
        if len(self._day_order) > 1:
            cause += ", and the file has both: " + ", ".join(f"row {n} is {way}" for way, n in self._day_order.items())
        known = self._layout.day_first if not self._day_order else None
        for order, cell in self._open_days:
            way = self._dates or self._day_order.way or (known and re.match(known, cell[2]) and "day-first")
            if way:
                order.placed_on = cells.days(cell[2], self._zone)[way]
            elif self._day_order:
                self._reject(cell, f"{cause}. Write the dates like 2026-12-31")
            else:
                options = "--dates day-first or --dates month-first"
                self._reject(cell, f'{cause}. Say which with {options}, or under "Dates" on the upload page')

    def _check_typed_days(self) -> None:
        """A spreadsheet set to the other order turns 03/12 into a wrong date, and leaves 23/12 as text."""
        if self._day_order and not self._open_days and all(cell[2][8:10] <= "12" for cell in self._typed_days):
            for cell in self._typed_days:
                self._reject(
                    cell,
                    "may have had its day and month swapped by the spreadsheet, which left other dates as text. "
                    "Import the original CSV, or write all dates the same way",
                )

    def _settle_totals(self) -> None:
        for order, cell in self._open_totals:
            readings: Mapping[str, Decimal] = cells.amounts(cell[2])
            small, large = sorted(readings.values())
            decimals = get_currency_precision(order.currency or "")
            if mark := self._decimal_mark.way:
                order.total = readings[mark]
            elif decimals in (0, 3):  # Yen have no decimals, and dinars have three.
                order.total = small if decimals else large
            else:
                self._reject(cell, f"could have a thousands mark or decimals. Write {large} or {small:.2f}")

    def _read(self, row: Row, field: Field, meaning: Callable[[str], T], *, needed: bool = False) -> T | None:
        if field in row.texts:
            try:
                return meaning(row.texts[field])
            except cells.BadCell as error:
                self._reject(self._cell(row, field), str(error))
        elif needed:
            self._reject(self._cell(row, field), "is empty. Fill it in, or delete the row if it is no order")
        return None

    def _agree(self, row: Row, field: Field, known: T | None, new: T | None) -> T | None:
        if known is not None and new is not None and new != known:
            problem = "differs from an earlier row of this order. Make its rows agree, or leave later ones empty"
            self._reject(self._cell(row, field), problem)
        return new if known is None else known

    def _cell(self, row: Row, field: Field) -> Cell:
        return row.number, row.places.get(field, self._columns[field][0]), row.texts.get(field, "")

    def _reject(self, cell: Cell, problem: str) -> None:
        row, place, text = cell
        value = repr(text if len(text) <= 60 else text[:60] + "…") if text else "the cell"
        self.problems.append((row, f"Row {row}, column {self._header[place].strip()}: {value} {problem}."))


def _add_new(known: list[Shipment], shipments: list[Shipment]) -> None:
    for shipment in shipments:
        if all(shipment.tracking_number != other.tracking_number for other in known):
            known.append(shipment)
