"""Commands that look after a running shop."""

import asyncio
import re
import sys
from pathlib import Path

import click

from support_tools import settings
from support_tools.domain.resilience import StoreDown


@click.command("doctor")
def run_doctor() -> None:
    """Try the database and each service, and say what to do about any that fails.

    Exits with 1 on a problem."""
    from support_tools.staff.health import doctor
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
        click.echo(f"{finding.part:13}{state}{finding.detail} {finding.next_step}".rstrip())
    sys.exit(1 if any(finding.state == "problem" for finding in findings) else 0)


@click.command()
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


@click.command()
@click.argument("email")
def forget(email: str) -> None:
    """Erase a customer's orders, conversations, tickets and mail. This can't be undone.

    Exits with 1 if something is left, and says what.
    """
    from support_tools.domain.text import email_key
    from support_tools.staff import forgetting
    from support_tools.wiring import served_database

    if not re.fullmatch(r"[^@\s]+@[^@\s]+", email := email_key(email)):
        raise click.BadParameter("that is not an email address.", param_hint="EMAIL")
    with served_database(chosen := settings.load()) as database:
        gone = forgetting.forget(database, email)
    counts = f"{gone.orders:,} order(s) and {gone.conversations:,} conversation(s), with {gone.tickets:,} ticket(s)"
    click.echo(f"Erased {counts}.")
    for sentence in (*gone.left, *gone.notes):
        click.echo(sentence)
    if chosen.imap_url:
        click.echo("Their mail is still in the support mailbox, which Parcel Desk never changes.")
    sys.exit(1 if gone.left else 0)


COMMANDS = (run_doctor, backup, forget)
