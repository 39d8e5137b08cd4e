"""The command that runs the outage drill."""

import asyncio
import json
import sys

import click

from support_tools import settings
from support_tools.cli.progress import progress_bar


@click.command("drill")
@click.option("--json", "as_json", is_flag=True, help="Print every cell with its transcript.")
@click.option("--claude", is_flag=True, help="Let Claude answer, and test its judge. It asks before it spends.")
def run_drill(as_json: bool, claude: bool) -> None:
    """Play the showcase under every outage, on a throwaway demo shop. Exits with 1 on a miss."""
    from support_tools.demo import drill, scorecards

    chosen = settings.load()
    if claude and chosen.anthropic_api_key is None:
        raise click.UsageError("--claude needs ANTHROPIC_API_KEY.")
    if claude:
        click.confirm(f"This will cost roughly ${scorecards.estimate(chosen):.2f}. Go ahead?", abort=True, err=True)
    with progress_bar("Drilling") as progress:
        scorecard = asyncio.run(scorecards.play(chosen, claude=claude, progress=progress))
    if as_json:
        click.echo(json.dumps([cell.model_dump(mode="json") for cell in scorecard.cells], indent=2))
    else:
        click.echo(drill.table(scorecard.cells))
    for share in scorecard.shares:
        click.echo(share, err=as_json)
    sys.exit(1 if any(cell.misses for cell in scorecard.cells) else 0)


COMMANDS = (run_drill,)
