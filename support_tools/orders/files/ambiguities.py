"""Values that can be judged only once the whole file has been seen."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from babel.numbers import get_currency_precision

from support_tools.domain.clock import now
from support_tools.domain.orders import Refund
from support_tools.domain.records import OrderRecord
from support_tools.orders.files import cells
from support_tools.orders.files.headers import Table
from support_tools.orders.files.questions import Field, Question
from support_tools.orders.files.rows import Cell, Findings, Row
from support_tools.orders.files.sheets import Typed

NO_DATE = date.min


class Notation(dict[str, int]):
    """How a column is written. It maps each way of writing to the first row that can be read in that way only."""

    def note(self, row: int, readings: Mapping[str, object]) -> None:
        if len(readings) == 1:
            self.setdefault(next(iter(readings)), row)

    @property
    def way(self) -> str | None:
        return next(iter(self)) if len(self) == 1 else None


class Days:
    """03/12 is settled by the owner, by the file's other dates, or by what is known of such files."""

    def __init__(self, table: Table, zone: ZoneInfo, findings: Findings) -> None:
        self._table, self._zone, self._findings = table, zone, findings
        self._notation = Notation()
        self._undecided: list[tuple[OrderRecord, Cell]] = []
        self._typed: list[Cell] = []
        self._latest_day = now().date() + timedelta(days=366)

    def add(self, order: OrderRecord, row: Row, first: bool) -> None:
        if not (days := row.read("placed_at", self._readings, needed=first)):
            return
        self._notation.note(row.number, days)
        if isinstance(row.texts["placed_at"], Typed):
            self._typed.append(row.cell("placed_at"))
        if (told := self._table.given.dates) and told not in days:
            row.reject("placed_at", f"can't be {told}. Correct it, or the choice of dates")
        elif min(days.values()) > self._latest_day:
            row.reject("placed_at", "is more than a year in the future. Correct it")
        elif order.placed_on == NO_DATE:
            order.placed_on = min(days.values())
            if len(set(days.values())) > 1:
                self._undecided.append((order, row.cell("placed_at")))
        else:
            row.agreed("placed_at", order.placed_on, min(days.values()))

    def settle(self) -> None:
        for order, cell in self._undecided:
            if way := self._table.given.dates or self._notation.way or self._usual_way(cell):
                order.placed_on = self._readings(cell.text)[way]
            elif self._notation:
                both = ", ".join(f"row {row} is {way}" for way, row in self._notation.items())
                cause = f"could be day first or month first, and the file has both: {both}"
                self._findings.reject(cell, f"{cause}. Write the dates like 2026-12-31")
            else:
                text = f"Are the dates day first or month first? Row {cell.row} has {cell.text}."
                self._findings.ask(Question("dates", text))
                break
        # A spreadsheet set to the other order turns 03/12 into a wrong date, and leaves 23/12 as text.
        if self._notation and not self._undecided and all(cell.text[8:10] <= "12" for cell in self._typed):
            for cell in self._typed:
                self._findings.reject(
                    cell,
                    "may have had its day and month swapped by the spreadsheet, which left other dates as text. "
                    "Import the original CSV, or write all dates the same way",
                )

    def _usual_way(self, cell: Cell) -> str | None:
        if self._notation:
            return None
        pattern = self._table.export.day_first
        return self._table.remembered.dates or ("day-first" if pattern and re.match(pattern, cell.text) else None)

    def _readings(self, text: str) -> dict[str, date]:
        return cells.days(text, self._zone)


class Amounts:
    """1.234 is settled by the file's other amounts, or by the currency."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._notation = Notation()
        self._undecided: list[tuple[OrderRecord, Field, Cell]] = []

    def add(self, order: OrderRecord, row: Row) -> None:
        if "total" in row.texts:
            order.total = self._read(order, row, "total", order.total)
        if "refunded" in row.texts:
            amount = self._read(order, row, "refunded", order.refunds[0].amount if order.refunds else None)
            order.refunds = (Refund(amount=amount),) if amount else ()

    def settle(self) -> None:
        for order, field, cell in self._undecided:
            readings = cells.amounts(cell.text)
            small, large = sorted(readings.values())
            decimals = get_currency_precision(order.currency or "")
            if mark := self._notation.way:
                amount = readings[mark]
            elif decimals in (0, 3):  # Yen have no decimals, and dinars have three.
                amount = small if decimals else large
            else:
                self._findings.reject(cell, f"could have a thousands mark or decimals. Write {large} or {small:.2f}")
                continue
            if field == "total":
                order.total = amount
            else:
                order.refunds = (Refund(amount=amount),)

    def _read(self, order: OrderRecord, row: Row, field: Field, known: Decimal | None) -> Decimal | None:
        readings = row.read(field, cells.amounts)
        if not readings:
            return known
        if isinstance(row.texts[field], Typed):
            readings = {"point": readings["point"]}
        else:
            self._notation.note(row.number, readings)
        if known is None and len(set(readings.values())) > 1:
            self._undecided.append((order, field, row.cell(field)))
        return row.agreed(field, known, min(readings.values()))


class LostDigits:
    """A spreadsheet drops a postcode's leading zero, and turns the digits after a number's 15th into zeros."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._short_postcodes: list[tuple[OrderRecord, Cell]] = []
        self._zero_ended: list[Cell] = []
        self._has_whole_long_number = False

    def add_postcode(self, order: OrderRecord, row: Row) -> None:
        country = cells.country(row.texts.get("country", "")[:100])
        order.postcode = row.read("postcode", lambda text: cells.postcode(text, country))
        if not (order.email or country) and re.fullmatch(r"[1-9]\d{2,3}", order.postcode or ""):
            self._short_postcodes.append((order, row.cell("postcode")))

    def add_tracking_number(self, number: str, row: Row) -> None:
        if len(number) >= 18 and number.isdigit():
            if number[15:].strip("0"):
                self._has_whole_long_number = True
            elif row.texts["tracking_number"].lstrip("'")[:1].isdigit():
                self._zero_ended.append(row.cell("tracking_number"))

    def settle(self) -> None:
        for order, cell in self._short_postcodes:
            if not order.email and order.currency in (None, "USD", "EUR", "MXN"):
                self._findings.reject(
                    cell,
                    "may have lost a leading zero, and it is this order's only proof, as there is no email. "
                    "Restore the zero, or give the country in a country column",
                )
        if not self._has_whole_long_number:
            for cell in self._zero_ended:
                self._findings.reject(cell, cells.ROUNDED)
