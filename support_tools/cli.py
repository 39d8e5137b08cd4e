"""The `parceldesk` command. Each command imports what it needs, so that the small ones start quickly."""

import asyncio
import json
import os
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import click

from support_tools import logs, settings
from support_tools.demo import outages
from support_tools.paths import ROOT
from support_tools.store.database import StoreDown, open_database


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (settings.BadSetting, StoreDown, OSError) as problem:
            raise click.ClickException(str(problem)) from None


@click.group(cls=Commands)
@click.version_option(package_name="parceldesk")
def main() -> None:
    """A support chat for online shops. Settings come from the environment or a .env file."""
    logs.configure(quiet=True)


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", type=click.IntRange(1, 65535), default=8501, show_default=True)
@click.option("--demo", is_flag=True, help="Serve the demo shop even if there is a real one.")
@click.option("--open", "open_browser", is_flag=True, help="Open the chat in a browser.")
def serve(host: str, port: int, demo: bool, open_browser: bool) -> None:
    """Serve the chat, the admin pages and the API."""
    from streamlit.web import cli as streamlit

    settings.load()
    if demo:
        os.environ["PARCELDESK_DEMO"] = "true"
    if open_browser:
        threading.Timer(3, webbrowser.open, [f"http://{host}:{port}"]).start()
    streamlit.main(["run", str(ROOT / "app.py"), f"--server.address={host}", f"--server.port={port}"])


@main.command("import")
@click.argument(
    "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--dates", type=click.Choice(["day-first", "month-first"]), help="For a file whose dates could be either."
)
def import_files(paths: tuple[Path, ...], dates: Literal["day-first", "month-first"] | None) -> None:
    """Import orders or shipments from CSV or XLSX files. If any file is bad, nothing changes."""
    from support_tools.importing import read_file, write_file
    from support_tools.sources.files import BadFile

    chosen, files = settings.load(), []
    for path in paths:
        try:
            with path.open("rb") as data, _progress(f"Checking {path.name}") as progress:
                files.append(read_file(chosen, path.name, data, dates, progress))
        except BadFile as bad:
            raise click.ClickException(str(bad)) from None
    for file in sorted(files, key=lambda file: not file.order_count):  # Orders before the shipments that name them.
        with _progress(f"Importing {file.name}") as progress:
            summary = write_file(chosen, file, progress)
        click.echo(summary)


@main.command()
def sync() -> None:
    """Fetch new and changed orders from Shopify."""
    from support_tools.sources.shopify import SyncFailed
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


@main.group()
def outage() -> None:
    """Switch the demo shop's simulated outages. A real shop is never affected."""


@outage.command("set")
@click.argument("target", type=click.Choice(list(outages.MODES)))
@click.argument("mode")
@click.option("--rate", type=click.FloatRange(0, 1), help="The share of requests that fail while the carrier is flaky.")
def set_outage(target: str, mode: str, rate: float | None) -> None:
    """Put TARGET into MODE. `outage list` shows the modes."""
    if mode not in outages.MODES[target]:
        raise click.BadParameter(f"choose from {', '.join(outages.MODES[target])}.", param_hint="MODE")
    _switch({target: mode}, rate)


@outage.command("clear")
def clear_outages() -> None:
    """Make everything healthy."""
    _switch(outages.ALL_HEALTHY)


@outage.command("list")
def list_outages() -> None:
    """Show each target's mode."""
    _switch({})


def _switch(modes: dict[str, str], rate: float | None = None) -> None:
    with open_database(settings.load().demo_database) as database, database.writing() as db:
        switches = outages.switch(db, modes, rate) if modes else outages.current(db)
    for target, mode in switches.modes.items():
        state = f"flaky, {switches.failure_rate:.0%}" if mode == "flaky" else mode
        click.echo(f"{target:9}{state:13}({', '.join(outages.MODES[target])})")


@main.command("drill")
@click.option("--json", "as_json", is_flag=True, help="Print every cell with its transcript.")
@click.option("--claude", is_flag=True, help="Let Claude answer. This costs money, so it asks first.")
def run_drill(as_json: bool, claude: bool) -> None:
    """Play the showcase under every outage, on a throwaway demo shop. Exits with 1 on a miss."""
    from support_tools import drill

    chosen = settings.load()
    if claude and chosen.anthropic_api_key is None:
        raise click.UsageError("--claude needs ANTHROPIC_API_KEY.")
    if claude:
        click.confirm(f"This will cost roughly ${drill.estimate(chosen):.2f}. Go ahead?", abort=True, err=True)
    with _progress("Drilling") as progress:
        cells = asyncio.run(drill.run(chosen, claude=claude, progress=progress))
    click.echo(
        json.dumps([cell.model_dump(mode="json") for cell in cells], indent=2) if as_json else drill.table(cells)
    )
    sys.exit(1 if any(cell.misses for cell in cells) else 0)


@main.command("doctor")
def run_doctor() -> None:
    """Check the database, orders, model, carrier, mail and Shopify. Exits with 1 on a problem."""
    from support_tools import doctor
    from support_tools.wiring import set_up

    async def examine() -> list[doctor.Finding]:
        try:
            async with set_up(settings.load()) as setup:
                return await doctor.examine(setup)
        except StoreDown as down:
            return [doctor.database_down(down)]

    findings = asyncio.run(examine())
    for finding in findings:
        state = click.style(f"{finding.state:9}", fg={"ok": "green", "off": "yellow", "problem": "red"}[finding.state])
        click.echo(f"{finding.part:10}{state}{finding.detail} {finding.next_step}".rstrip())
    sys.exit(1 if any(finding.state == "problem" for finding in findings) else 0)


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the database to a new FILE. The server can keep running."""
    from support_tools.store.backup import back_up
    from support_tools.wiring import served_database

    if file.exists() or not file.parent.is_dir():
        raise click.BadParameter("name a new file, in a folder that exists.", param_hint="FILE")
    with served_database(settings.load()) as database:
        back_up(database, file)
    click.echo(f"Backed up {database.path or 'the PostgreSQL database'} to {file}.")


@main.command()
@click.argument("email")
def forget(email: str) -> None:
    """Erase a customer's orders, conversations, tickets and mail. This can't be undone."""
    from support_tools.domain.text import EMAIL
    from support_tools.store import erasing
    from support_tools.wiring import served_database

    if not EMAIL.fullmatch(email := email.strip().lower()):
        raise click.BadParameter("that is not an email address.", param_hint="EMAIL")
    with served_database(settings.load()) as database:
        with database.writing() as db:
            orders, conversations = erasing.forget(db, email)
        database.flush()
    click.echo(f"Erased {orders:,} order(s) and {conversations:,} conversation(s).")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda share: bar.update(round(share * 100) - bar.pos)
