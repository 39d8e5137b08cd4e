"""How long an owner waits for an import, on the command line and in Chromium, and how the chat fares meanwhile.

python -m benchmarks.uploads [--orders 100000] [--xlsx]
"""

import csv
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import openpyxl
from playwright.sync_api import Locator, sync_playwright

from benchmarks.imports import rows
from tests.browsing import log_in, settle
from tests.product import Product


def make_file(folder: str, count: int, xlsx: bool) -> Path:
    path = Path(folder, "orders.xlsx" if xlsx else "orders.csv")
    if xlsx:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in rows(count, "own"):
            sheet.append(row)
        book.save(path)
    else:
        with path.open("w", newline="", encoding="utf-8") as text:
            csv.writer(text).writerows(rows(count, "own"))
    return path


def wait_for(result: Locator, action: Callable[[], object], product: Product) -> str:
    began, slowest = time.perf_counter(), 0.0
    action()
    while not result.is_visible():
        asked = time.perf_counter()
        product.http.get("/healthz").raise_for_status()
        slowest = max(slowest, time.perf_counter() - asked)
        time.sleep(0.05)
    return f"{time.perf_counter() - began:.1f} s (the server's slowest answer meanwhile: {slowest * 1000:.0f} ms)"


@click.command(help=__doc__)
@click.option("--orders", "count", default=100_000)
@click.option("--xlsx", is_flag=True)
def main(count: int, xlsx: bool) -> None:
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other, sync_playwright() as playwright:
        path = make_file(one, count, xlsx)
        began = time.perf_counter()
        Product(one).run("import", path)
        print(f"{path.stat().st_size / 1e6:.2f} MB. Command line: {time.perf_counter() - began:.1f} s")

        with Product(other).stock("1,a@example.com,2026-12-14,shipped,,,Kite,1,,,") as product:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{product.url}/admin-orders")
            box = log_in(page).locator("input[type=file]")
            box.wait_for(state="attached")
            settle(page)
            button = page.get_by_role("button", name="Import", exact=True)
            print("Preview:", wait_for(button, lambda: box.set_input_files(path), product))
            print("Import:", wait_for(page.get_by_text("orders added"), button.click, product))


if __name__ == "__main__":
    main()
