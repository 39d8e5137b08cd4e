"""The long chaos run. It stops at the first unanswered turn, hidden failure or leak.

python -m benchmarks.chaos [TURNS [SEED]]
"""

import tempfile
from pathlib import Path

import click

from support_tools import logs
from tests import chaos


@click.command()
@click.argument("turns", default=10_000)
@click.argument("seed", default=2027)
def main(turns, seed):
    logs.configure(quiet=True)
    with tempfile.TemporaryDirectory() as folder:
        counts = chaos.run(Path(folder), turns, seed)
    print(", ".join(f"{count:,} {what}" for what, count in counts.most_common()))


if __name__ == "__main__":
    main()
