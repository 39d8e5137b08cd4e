"""Where in a file the table starts, and which layout it has."""

from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain, islice
from typing import NamedTuple

from support_tools.orders.layouts import LAYOUTS, Layout, plain
from support_tools.orders.sheets import BadQuote, Sheet, Unreadable

HEADER_WITHIN = 30
"""Rows from the top."""


class Table(NamedTuple):
    """A row that could be the header of a layout."""

    sheet: Sheet
    row: int
    header: list[str]
    layout: Layout
    places: set[int]
    missing: list[str]
    score: int


def find_table(candidates: list[Sheet]) -> Table:
    """The header tells the sheet, the separator and the layout."""
    closest = [max(tables, key=_fit) for sheet in candidates if (tables := list(_tables(sheet)))]
    if not closest:
        raise Unreadable(
            f"None of the first {HEADER_WITHIN} rows is a header that we know. Use an export from Shopify, "
            "WooCommerce, ShipStation or Matrixify, or these columns: order_number, email, placed_at, status, "
            "currency, total, item, quantity, postcode, carrier, tracking_number."
        )
    whole = [table for table in closest if not table.missing]
    if len(whole) > 1:
        names = " and ".join(f'"{table.sheet.name}"' for table in whole)
        raise Unreadable(f"The sheets {names} each have a table to import. Save each as a file of its own.")
    table = max(closest, key=_fit)
    if table.missing:
        raise Unreadable(
            f"Row {table.row} looks like the header of {table.layout.name}, but has no column "
            f"{' or '.join(table.missing)}. Add or rename it, or export again with it."
        )
    titles = [plain(title) for title in table.header]
    for place in table.places:
        if titles.count(titles[place]) > 1:
            raise Unreadable(f"Row {table.row} has the column {table.header[place]} twice. Rename or delete one.")
    return table


def _tables(sheet: Sheet) -> Iterator[Table]:
    with closing(sheet.rows(lambda share: None)) as rows, suppress(BadQuote):  # As with the wrong separator.
        for row, header in enumerate(islice(rows, HEADER_WITHIN), 1):
            tables = [_as_header(sheet, row, header, layout) for layout in LAYOUTS]
            for table in tables:
                # An order file that lacks a column must not pass for the shipment file that it also contains.
                outdone = any(table.places < other.places and table.score < other.score for other in tables)
                if table.score > 0 and not outdone:
                    yield table


def _as_header(sheet: Sheet, row: int, header: list[str], layout: Layout) -> Table:
    places = layout.locate(header)
    missing = [names.split("|")[0] for field, names in layout.required.items() if field not in places]
    return Table(sheet, row, header, layout, set(chain(*places.values())), missing, len(places) - len(missing))


def _fit(table: Table) -> tuple[bool, int]:
    return not table.missing, table.score
