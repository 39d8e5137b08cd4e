"""One row's cells by field, and the record of what is wrong with them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from support_tools.orders.files import cells
from support_tools.orders.files.headers import Table
from support_tools.orders.files.questions import Field, Question
from support_tools.orders.files.sheets import Typed

T = TypeVar("T")


class Cell(NamedTuple):
    row: int
    column: int
    text: str


class Findings:
    """What stops the import, what the owner has to say, and what they should know."""

    def __init__(self, table: Table) -> None:
        self.problems: list[tuple[int, str]] = []
        self.questions: dict[tuple[str, str], Question] = {}
        self._noted: dict[str, list[int]] = {}
        self._header = table.header

    def reject(self, cell: Cell, problem: str) -> None:
        value = repr(cell.text if len(cell.text) <= 60 else cell.text[:60] + "…") if cell.text else "the cell"
        column = self._header[cell.column].strip()
        self.problems.append((cell.row, f"Row {cell.row}, column {column}: {value} {problem}."))

    def ask(self, question: Question) -> None:
        self.questions.setdefault((question.about, question.subject.casefold()), question)

    def note(self, row: int, remark: str) -> None:
        self._noted.setdefault(remark, []).append(row)

    @property
    def notes(self) -> list[str]:
        return [f"{remark} (row{'s' * (len(rows) > 1)} {first_few(rows)})." for remark, rows in self._noted.items()]


class Row:
    """The filled cells of one row."""

    __slots__ = ("_columns", "_findings", "_places", "number", "texts")

    def __init__(self, number: int, values: list[str], columns: Mapping[Field, list[int]], findings: Findings) -> None:
        self.number, self._columns, self._findings = number, columns, findings
        self.texts: dict[Field, str] = {}
        self._places: dict[Field, int] = {}
        for field, places in columns.items():
            for place in places:
                if text := values[place].strip():
                    self.texts[field] = values[place] if isinstance(values[place], Typed) else text
                    self._places[field] = place
                    break

    def read(self, field: Field, meaning: Callable[[str], T], *, needed: bool = False) -> T | None:
        """Returns None for an empty cell. A bad cell also gives None, and is added to the problems."""
        if text := self.texts.get(field):
            try:
                if len(text) > cells.LONGEST:
                    raise cells.BadCell(f"has more than {cells.LONGEST:,} characters. Shorten it")
                return meaning(text)
            except cells.BadCell as error:
                self.reject(field, str(error))
        elif needed and field in self._columns:
            self.reject(field, "is empty. Fill it in, or delete the row if it is no order")
        return None

    def agreed(self, field: Field, known: T | None, new: T | None) -> T | None:
        """An order's later rows may repeat a value or leave it out."""
        if known is not None and new is not None and new != known:
            self.reject(
                field, "differs from an earlier row of this order. Make its rows agree, or leave later ones empty"
            )
        return new if known is None else known

    def cell(self, field: Field) -> Cell:
        return Cell(self.number, self._places.get(field, self._columns[field][0]), self.texts.get(field, ""))

    def reject(self, field: Field, problem: str) -> None:
        self._findings.reject(self.cell(field), problem)


def first_few(things: list[T], most: int = 10) -> str:
    return ", ".join(map(str, things[:most])) + (", …" if len(things) > most else "")
