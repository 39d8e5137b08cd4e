"""Commands for the demo's outage switches."""

import click

from support_tools import settings
from support_tools.demo import outages
from support_tools.store.database import open_database


@click.group()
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


COMMANDS = (outage,)
