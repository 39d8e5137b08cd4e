"""Where in a file the table starts, and which column holds what."""

import re
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from pydantic import BaseModel

from support_tools.orders.files.questions import ESSENTIAL, Answers, Field, Holds, Layout, Question, answer_key
from support_tools.orders.files.sheets import BadQuote, Sheet, Unreadable
from support_tools.orders.names import COLUMNS, NAMES, name_key

HEADER_WITHIN = 30
"""The header must be within this many rows of the top."""
MOST_COLUMNS = 2000
ROWS_SHOWN = 5

_ASKING: dict[Field, str] = {
    "order_number": "Which column has the order number?",
    "email": "Which column has the customer's email?",
    "placed_at": "Which column has the day of the order?",
    "status": "Which column has the order's status?",
    "item": "Which column has the item's name?",
    "tracking_number": "Which column has the tracking number?",
}
_WITH_FALLBACKS = ("email", "postcode", "country")
"""A row's first filled column counts, so that the billing address stands in for a missing shipping address."""
_OF_SHIPMENTS = (
    "order_number", "tracking_number", "tracking_link", "carrier", "status", "shipping_status", "cancelled_at",
)  # fmt: skip
_ADDRESS = re.compile(r"\w@[\w-]{1,63}\.")
_RANK = {name: rank for rank, name in enumerate(COLUMNS)}


class Export(Answers, frozen=True):
    """The answers for a well-known export, and what else is peculiar to it."""

    name: str = ""
    has: tuple[str, ...] = ()
    packed_items: str | None = None
    """The title of its numbered columns, each of which holds a whole item."""
    day_first: str | None = None
    """A pattern for the dates that it writes day first."""


class RememberedAnswers(BaseModel):
    by_header: dict[str, Answers] = {}


_EXPORTS = [Export(**export) for export in NAMES["exports"]]


@dataclass
class Table:
    """A row that could be the header, and what its titles mean."""

    sheet: Sheet
    row: int
    header: list[str]
    first_rows: list[list[str]]
    given: Answers
    remembered: Answers

    def __post_init__(self) -> None:
        titles = {name_key(title) for title in self.header}
        self.export = next((each for each in _EXPORTS if {*map(name_key, each.has)} <= titles), Export())
        self.answers = self.given.over(self.remembered)
        self.packed = self._packed_items()
        self.columns = self._columns()
        self.holds = self.answers.holds or self.export.holds or self._evidently_holds()
        if self.holds == "shipments":
            self.columns = {field: places for field, places in self.columns.items() if field in _OF_SHIPMENTS}

    @property
    def unread(self) -> list[str]:
        used = {place for places in self.columns.values() for place in places} | {*self.packed}
        return [title.strip() for place, title in enumerate(self.header) if title.strip() and place not in used]

    def questions(self) -> list[Question]:
        if self.holds is None:
            return [Question("holds", "It has no items. Does it list whole orders, or only their shipments?")]
        needed = ("order_number", "tracking_number") if self.holds == "shipments" else list(_ASKING)[:-1]
        return [
            Question("column", text, field)
            for field, text in _ASKING.items()
            if field in needed and not self.has(field)
            if field in ESSENTIAL or (field not in self.answers.columns and (self.unread or field == "status"))
        ]

    def problems(self) -> Iterator[str]:
        titles = [answer_key(title) for title in self.header]
        for title in self.given.columns.values():
            if title and answer_key(title) not in titles:
                yield f"Row {self.row} has no column {title}."
        for title in dict.fromkeys(titles[place] for places in self.columns.values() for place in places):
            if titles.count(title) > 1:
                yield f"Row {self.row} has the column {self.header[titles.index(title)]} twice. Rename or delete one."
        if self.holds == "orders" and not (self.questions() or self.has("email") or self.has("postcode")):
            yield "It has no column for an email or a postcode, so no shopper could open these orders. Add one."

    def layout(self) -> Layout:
        columns = {field: self.header[places[0]].strip() for field, places in self.columns.items()}
        rows = [[cell[:80] for cell in (row + [""] * len(self.header))[: len(self.header)]] for row in self.first_rows]
        return Layout([title.strip() for title in self.header], rows, columns, self.holds or "orders", self.answers)

    def _columns(self) -> dict[Field, list[int]]:
        chosen = self.export.columns | self.answers.columns
        spelling = {field: answer_key if field in self.answers.columns else name_key for field in chosen}
        columns = {
            field: [place for place, title in enumerate(self.header) if spelling[field](title) == spelling[field](name)]
            for field, name in chosen.items()
            if name
        }
        taken = {place for places in columns.values() for place in places}
        named = [(name, place) for place, name in enumerate(map(name_key, self.header)) if name in COLUMNS]
        for name, place in sorted(named, key=lambda each: _RANK[each[0]]):
            field = COLUMNS[name]
            if field not in chosen and place not in taken and (field not in columns or field in _WITH_FALLBACKS):
                columns.setdefault(field, []).append(place)
        return {field: places for field, places in columns.items() if places}

    def _packed_items(self) -> list[int]:
        if not (stem := self.export.packed_items) or "item" in self.answers.columns:
            return []
        titles = [(name_key(title).removeprefix(name_key(stem)), place) for place, title in enumerate(self.header)]
        return [place for _, place in sorted((int(rest), place) for rest, place in titles if rest.isdecimal())]

    def has(self, field: Field) -> bool:
        substitutes = {"status": "shipping_status", "tracking_number": "tracking_link"}
        return field in self.columns or substitutes.get(field) in self.columns or bool(field == "item" and self.packed)

    def _evidently_holds(self) -> Holds | None:
        if not self.has("tracking_number"):
            return "orders"
        signs = (self.has("item"), self.has("placed_at"), self.has("email") or self.has("postcode"))
        return "shipments" if sum(signs) < 2 else "orders" if self.has("item") else None


def header_key(header: list[str]) -> str:
    """A key that is the same for the same titles in any order."""
    return sha256(repr(sorted(filter(None, map(answer_key, header)))).encode()).hexdigest()[:32]


def find_table(candidates: list[Sheet], given: Answers, remembered: Mapping[str, Answers]) -> Table:
    """Find the row that is most like a header. That also decides which sheet or separator is used."""
    best = [
        max(tables, key=_likeness_to_a_header)
        for sheet in candidates
        if (tables := list(_tables(sheet, given, remembered)))
    ]
    if not best:
        raise Unreadable(
            f"None of the first {HEADER_WITHIN} rows is a header. Put a row of column names above the orders, "
            "such as: order_number, email, placed_at, status, item, quantity, tracking_number."
        )
    complete = [table for table in best if not table.questions()]
    if len(complete) > 1:
        names = " and ".join(f'"{table.sheet.name}"' for table in complete)
        raise Unreadable(f"The sheets {names} each have a table to import. Save each as a file of its own.")
    return max(best, key=_likeness_to_a_header)


def _tables(sheet: Sheet, given: Answers, remembered: Mapping[str, Answers]) -> Iterator[Table]:
    top: list[list[str]] = []
    with closing(sheet.rows(lambda share: None)) as rows, suppress(BadQuote):  # A wrong separator causes it.
        top.extend(islice(rows, HEADER_WITHIN + ROWS_SHOWN))
    for row, header in enumerate(top[:HEADER_WITHIN], 1):
        # A row with an address in it is an order, which must not be lost by serving as the header.
        if len(header) <= MOST_COLUMNS and _titles(header) > 1 and not any(map(_ADDRESS.search, header)):
            below = [cells for cells in top[row:] if any(cells)][:ROWS_SHOWN]
            yield Table(sheet, row, header, below, given, remembered.get(header_key(header), Answers()))


def _titles(header: list[str]) -> int:
    return sum(cell.strip()[:1].isalpha() and len(cell) <= 200 for cell in header)


def _likeness_to_a_header(table: Table) -> tuple[bool, int, int]:
    """A lone known name, as in a title that says "Date", counts for nothing."""
    return not table.questions(), len(table.columns) if len(table.columns) > 1 else 0, _titles(table.header)
