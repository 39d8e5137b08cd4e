"""Commands that bring orders in."""

import asyncio
from pathlib import Path
from typing import Literal

import click

from support_tools import settings
from support_tools.cli.progress import progress_bar


@click.command("import")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--dates", type=click.Choice(["day-first", "month-first"]), help="For a file whose dates could be either."
)
def import_files(paths: tuple[Path, ...], dates: Literal["day-first", "month-first"] | None) -> None:
    """Import orders or shipments from CSV or XLSX files. If any file is bad, nothing changes."""
    from support_tools.orders.files import BadFile
    from support_tools.orders.importing import read_file, write_file

    chosen, files = settings.load(), []
    for path in paths:
        try:
            with path.open("rb") as data, progress_bar(f"Checking {path.name}") as progress:
                files.append(read_file(chosen, path.name, data, dates, progress))
        except BadFile as bad:
            raise click.ClickException(str(bad)) from None
    for file in sorted(files, key=lambda file: not file.order_count):  # Orders before the shipments that name them.
        with progress_bar(f"Importing {file.name}") as progress:
            summary = write_file(chosen, file, progress)
        click.echo(summary)


@click.command()
def sync() -> None:
    """Fetch new and changed orders from Shopify."""
    from support_tools.orders.shopify import SyncFailed
    from support_tools.wiring import set_up

    async def run() -> int:
        async with set_up(settings.load()) as setup:
            if setup.shopify is None:
                raise SyncFailed("Set PARCELDESK_SHOPIFY_DOMAIN, _CLIENT_ID and _CLIENT_SECRET first.")
            return await setup.shopify.sync(setup.database)

    try:
        click.echo(f"Orders brought up to date: {asyncio.run(run()):,}.")
    except SyncFailed as failure:
        raise click.ClickException(str(failure)) from None


COMMANDS = (import_files, sync)
