"""CSV files in which text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence


def as_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """The byte order mark tells Excel that this is UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell as a formula, or from rounding a tracking number."""
    start = cell.lstrip()
    return f"'{cell}" if start.startswith(("=", "+", "-", "@")) or start.isdecimal() else cell
