"""The long chaos run. It stops at the first unanswered turn, hidden failure or leak.

python -m benchmarks.chaos [--pushes] [TURNS [SEED]]
"""

import tempfile
from pathlib import Path

import click

from support_tools import logs
from tests import chaos


@click.command()
@click.argument("turns", default=10_000)
@click.argument("seed", default=2027)
@click.option("--pushes", is_flag=True, help="The carrier also pushes scans, some of them late or forged.")
def main(turns, seed, pushes):
    logs.configure(quiet=True)
    with tempfile.TemporaryDirectory() as folder:
        counts = chaos.run(Path(folder), turns, seed, pushes=pushes)
    print(", ".join(f"{count:,} {what}" for what, count in counts.most_common()))


if __name__ == "__main__":
    main()
