"""A CSV or XLSX file as rows of text."""

import codecs
import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from typing import BinaryIO, NamedTuple

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook, CellError

MAX_CSV_BYTES = 1_000_000_000
MAX_XLSX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000
MAX_TEXT_BYTES = 400_000_000

Rows = Generator[list[str], None, None]

_BLOCK = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAVE_AGAIN = 'Save it again as "CSV UTF-8".'


class Unreadable(Exception):
    """The file as a whole can't be read. The text names the cause and the remedy."""


class BadQuote(Unreadable):
    pass


class Typed(str):
    """A cell that the workbook holds as a number or a date, so the spelling is ours."""


class Sheet(NamedTuple):
    """One way to see the file as a table: a workbook's sheet, or text cut at one of the separators."""

    name: str
    rows: Callable[[Callable[[float], None]], Rows]
    """Yields the rows from the top, and now and then calls its argument with the share that has been read."""
    note: str | None = None


def sheets(data: BinaryIO) -> list[Sheet]:
    size = data.seek(0, io.SEEK_END)
    data.seek(0)
    start = data.read(4)
    if not start:
        raise Unreadable("It is empty. Export it again.")
    if start == b"\xd0\xcf\x11\xe0":
        raise Unreadable(f"This is an old .xls workbook, or one with a password. {_SAVE_AGAIN}")
    if start == b"PK\x03\x04":
        _check_size(size, MAX_XLSX_BYTES, "XLSX", _SAVE_AGAIN)
        return _workbook(data)
    _check_size(size, MAX_CSV_BYTES, "CSV", "Export a shorter period at a time.")
    encoding = _encoding(data)
    # Other one-byte encodings can't be told from this one.
    note = f"Read as Windows-1252. Do item names look wrong? {_SAVE_AGAIN}" if encoding == "cp1252" else None
    return [Sheet(separator, partial(_text_rows, data, size, encoding, separator), note) for separator in ",;\t|"]


def _check_size(size: int, limit: int, kind: str, way_out: str) -> None:
    if size > limit:
        raise Unreadable(f"It is {size / 1e6:,.1f} MB, and the limit for {kind} is {limit / 1e6:,.0f} MB. {way_out}")


def _encoding(data: BinaryIO) -> str:
    # The first block that isn't ASCII stands for the file, which may not fit in memory as text.
    data.seek(0)
    sample = next((block for block in iter(partial(data.read, _BLOCK), b"") if not block.isascii()), b"")
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    if len(sample) == _BLOCK:
        sample = sample.rstrip(bytes(range(128, 256)))  # It may end in half a character.
    matches = charset_normalizer.from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise Unreadable(f"It isn't text in UTF-8, UTF-16 or Windows-1252, nor an XLSX workbook. {_SAVE_AGAIN}")
    # The best match for a short UTF-8 file can be cp1252, which makes three characters of a euro sign.
    return "utf_8" if any(match.encoding == "utf_8" for match in matches) else matches[0].encoding


def _text_rows(data: BinaryIO, size: int, encoding: str, separator: str, progress: Callable[[float], None]) -> Rows:
    data.seek(0)
    text = io.TextIOWrapper(data, "utf_8_sig" if encoding == "utf_8" else encoding, newline="")
    row = 0
    try:
        for row, cells in enumerate(csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True), 1):
            if row % 5000 == 0:
                progress(data.tell() / size)
            yield cells
    except csv.Error:
        raise BadQuote(
            f"Row {row + 1} has a quotation mark that isn't closed where its cell ends. "
            "Close it, and double any quotation mark inside the cell."
        ) from None
    except UnicodeError:
        raise Unreadable(f"The text changes its encoding somewhere after row {row}. {_SAVE_AGAIN}") from None
    finally:
        text.detach()  # The caller's file stays open.


def _workbook(data: BinaryIO) -> list[Sheet]:
    try:
        _check_workbook(zipfile.ZipFile(data))
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unreadable(f"This workbook is damaged. {_SAVE_AGAIN}") from None
    several = len(book.sheet_names) > 1
    return [
        Sheet(name, partial(_workbook_rows, book, name), f'Only the sheet "{name}" was read.' if several else None)
        for name in book.sheet_names
    ]


def _check_workbook(archive: zipfile.ZipFile) -> None:
    """A small file can unpack to gigabytes, and so can one stray cell: a sheet is loaded as a full rectangle."""
    if "xl/workbook.xml" not in archive.namelist():
        raise Unreadable("This is a ZIP archive and no XLSX workbook. Unpack it, or save it as CSV or XLSX.")
    _check_size(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES, "XLSX unpacked", _SAVE_AGAIN)
    lengths: list[int] = []
    uses: Counter[bytes] = Counter()
    for part in archive.infolist():
        with archive.open(part) as packed:
            xml = packed.read(part.file_size)
        _check_span(xml)
        if part.filename.lower().endswith("sharedstrings.xml"):
            lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", xml)[1:]]
        uses.update(cell[1] for cell in re.finditer(rb"""t=["']s["'][^<>]{0,99}>\s*<(?:\w+:)?v>(\d+)<""", xml))
    # A text is stored once, and loaded once for each cell that shows it.
    text = sum(length * uses[b"%d" % index] for index, length in enumerate(lengths))
    _check_size(text, MAX_TEXT_BYTES, "text in an XLSX workbook", _SAVE_AGAIN)


def _check_span(xml: bytes) -> None:
    columns = set(re.findall(rb' r="([A-Z]+)\d+"[^<>/]*>', xml))
    width = max((_column_number(letters) for letters in columns), default=0)
    height = max((int(row[1]) for row in re.finditer(rb' r="[A-Z]+(\d+)"[^<>/]*>', xml)), default=0)
    if width * height > MAX_CELLS:
        raise Unreadable(
            f"A sheet spans {height:,} rows and {width:,} columns, and the limit for XLSX is {MAX_CELLS:,} cells. "
            "Delete any stray cell far from the table, or save the sheet as CSV."
        )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * pow(26, place) for place, letter in enumerate(reversed(letters)))


def _workbook_rows(book: CalamineWorkbook, name: str, progress: Callable[[float], None]) -> Rows:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows: Iterable[Sequence[object]] = sheet.iter_rows(preserve_errors=True) if sheet.end else ()
        for row, cells in enumerate(rows, 1):
            if row % 5000 == 0:
                progress(row / (sheet.total_height + 1))
            yield [cell if isinstance(cell, str) else _text(cell) for cell in cells]
    except BaseException as error:
        # An absurd date makes calamine panic, and that exception has no class to import.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise Unreadable(f'The sheet "{name}" is damaged. {_SAVE_AGAIN}') from None
        raise


def _text(cell: object) -> str:
    if isinstance(cell, float | int) and not isinstance(cell, bool):
        return Typed(f"{cell:.15G}")  # A workbook keeps 15 digits, so a longer number comes out as 9.4001E+21.
    return cell.value if isinstance(cell, CellError) else Typed(cell)
