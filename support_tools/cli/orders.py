"""Commands that bring orders in."""

import asyncio
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import click

from support_tools import settings
from support_tools.cli.progress import progress_bar
from support_tools.domain.orders import OrderStatus
from support_tools.orders.files.questions import ESSENTIAL, FIELDS, Answers, BadFile, Choices, Question

STATUSES = get_args(OrderStatus)


def _columns(context: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    split = [pair.partition("=") for pair in pairs]
    if not all(equals and field.strip() in FIELDS for field, equals, _ in split):
        raise click.BadParameter(f"write FIELD=HEADER, where FIELD is one of {', '.join(FIELDS)}.")
    return {field.strip(): title.strip() for field, _, title in split}


def _statuses(context: click.Context, option: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    from support_tools.orders import names

    split = [pair.rpartition("=") for pair in pairs]
    meanings = {theirs.strip(): meaning for theirs, equals, ours in split if equals and (meaning := names.status(ours))}
    if len(meanings) < len(set(pairs)):
        raise click.BadParameter(f"write THEIRS=OURS once for each, where OURS is one of {', '.join(STATUSES)}.")
    return dict(meanings)


status_option = click.option(
    "--status", "statuses", metavar="THEIRS=OURS", multiple=True, callback=_statuses, help="What a status means."
)


@click.command("import")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--column", "columns", metavar="FIELD=HEADER", multiple=True, callback=_columns, help="Which column holds a field."
)
@status_option
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="For dates that could be either.")
@click.option("--holds", type=click.Choice(["orders", "shipments"]), help="For a file that could list either.")
@click.option("--parcels", type=click.Choice(["add", "replace"]), help="For a new number on an order that has one.")
@click.option("--allow-backwards", is_flag=True, help="Let orders go back to an earlier status.")
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
def import_files(paths: Sequence[Path], parcels: Any, allow_backwards: bool, dry_run: bool, **answers: Any) -> None:
    """Import orders or shipments from CSV or XLSX files. If any file is bad, nothing changes.

    Columns, statuses and dates are remembered for the next file with the same header.
    """
    from support_tools.orders.files.importing import Importer, collect_garbage_rarely

    collect_garbage_rarely()
    choices, files = Choices(parcels, allow_backwards), []
    with Importer(settings.load().shop_database) as importer:
        try:
            for path in paths:
                with path.open("rb") as data, progress_bar(f"Checking {path.name}") as progress:
                    files.append(importer.read(path.name, data, Answers(**answers), progress))
            files.sort(key=lambda file: not file.orders)  # Orders before the shipments that name them.
            importer.require_orders(files[0])
            for place, file in enumerate(files):
                may_ask = file.shipments and not dry_run
                if may_ask and (question := importer.compare(file, choices, after=files[:place]).question):
                    raise BadFile(file.name, questions=[question])
        except BadFile as bad:
            raise click.ClickException("\n".join([str(bad), *_asking(bad)])) from None
        for place, file in enumerate(files):
            if dry_run:
                click.echo(importer.compare(file, choices, files[:place]).in_full())
                continue
            with progress_bar(f"Importing {file.name}") as progress:
                changes = importer.write(file, choices, progress)
            click.echo(changes)
            if changes.behind and not allow_backwards:
                click.echo("If the file is right, import it again with --allow-backwards.")


def _asking(bad: BadFile) -> list[str]:
    lines = [f"{question.text} Say {_flag(question)}." for question in bad.questions]
    subjects = {question.about for question in bad.questions}
    if "column" in subjects and bad.layout:
        lines.append(f"The columns are: {', '.join(filter(None, bad.layout.header))}.")
    if "status" in subjects:
        lines.append(f"OURS is one of {', '.join(STATUSES)}.")
    return lines


def _flag(question: Question) -> str:
    subject = question.subject
    none = "" if subject in ESSENTIAL else f", or --column {subject}= if there is none"
    return {
        "column": f'--column "{subject}=HEADER"{none}',
        "status": f"--status {shlex.quote(f'{subject}=OURS')}",
        "dates": "--dates day-first or --dates month-first",
        "holds": "--holds orders or --holds shipments",
        "parcels": "--parcels add or --parcels replace",
    }[question.about]


@click.command("sync")
@status_option
def sync_orders(statuses: dict[str, OrderStatus]) -> None:
    """Fetch new and changed orders from Shopify or WooCommerce."""
    from support_tools.orders import sync
    from support_tools.orders.shopify import Shopify
    from support_tools.orders.source import SyncFailed
    from support_tools.orders.woocommerce import WooCommerce
    from support_tools.wiring import set_up

    async def run() -> None:
        async with set_up(settings.load()) as setup:
            if setup.order_source is None:
                raise SyncFailed(f"Set {Shopify.settings}, or {WooCommerce.settings}.")
            if statuses:
                await setup.database.write(sync.explain, setup.order_source, statuses)
            click.echo(f"Orders brought up to date: {await sync.sync(setup.order_source, setup.database):,}.")
            for name in (await setup.database.read(sync.own_statuses)).unexplained:
                click.echo(f'What does the status "{name}" mean? Say {_flag(Question("status", "", name))}.')

    try:
        asyncio.run(run())
    except SyncFailed as failure:
        raise click.ClickException(str(failure)) from None


COMMANDS = (import_files, sync_orders)
