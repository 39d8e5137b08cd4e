"""Making order files, and reading them."""

import csv
import io
import zipfile
from zoneinfo import ZoneInfo

import openpyxl
import pytest

from support_tools.orders.files import reading
from support_tools.orders.files.questions import Answers, BadFile
from support_tools.paths import DATA

SAMPLE = (DATA / "sample_orders.csv").read_text("utf-8")
TABLE = list(csv.reader(io.StringIO(SAMPLE)))
HEADER = TABLE[0]
USUAL = dict(
    zip(HEADER, ["", "a@example.com", "2026-12-14", "shipped", "USD", "5", "Mug", "1", "", "", ""], strict=True)
)


def read(data, **answers):
    data = data.encode() if isinstance(data, str) else data
    return reading.read("orders.csv", io.BytesIO(data), zone=ZoneInfo("America/Denver"), answers=Answers(**answers))


def orders_in(data, **answers):
    return list(read(data, **answers).orders.values())


def refusal(data, **answers):
    with pytest.raises(BadFile) as bad:
        read(data, **answers)
    return str(bad.value)


def questions(data, **answers):
    """What is asked about a file that has no problem."""
    with pytest.raises(BadFile) as bad:
        read(data, **answers)
    assert not bad.value.problems
    return [(question.about, question.subject) for question in bad.value.questions]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(*tables):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for table in tables:
        sheet = book.create_sheet()
        for row in table:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def swelling_workbook(index="0"):
    """A few kilobytes, in which 100,000 cells show one text of 32,000 letters."""
    cell = f'<c t="s"><v>{index}</v></c>'
    sheet = f"<row>{cell * 10}</row>" * 10_000
    parts = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 32_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
    }
    plain, data = zipfile.ZipFile(io.BytesIO(as_xlsx(TABLE))), io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in ({name: plain.read(name) for name in plain.namelist()} | parts).items():
            archive.writestr(name, content)
    return data.getvalue()


def table(*changes):
    """A usual order for each set of changes."""
    rows = [USUAL | {"order_number": str(number)} | change for number, change in enumerate(changes, 1)]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def order(**change):
    return orders_in(as_csv(table(change)))[0]
