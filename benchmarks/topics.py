"""How well and how fast messages are read: `python -m benchmarks.topics [--misses] [FILE...]`."""

import argparse
import json
import statistics
import subprocess
import sys
import timeit
from functools import partial
from pathlib import Path

from support_tools.agent.reading import read

FOLDER = Path(__file__).parent.parent / "tests/cases"
CASES = sorted(FOLDER.glob("topics_[0-9]*.jsonl"), key=lambda path: int(path.stem.removeprefix("topics_")))
AWKWARD = ("where is my parcel ", "wehre pacrel qzxvbn ", "order 4521, ", "4521 and ", "1", "a", "a@", "a.", "1-", "#")
COLD_START = """
import time
import support_tools.domain.reading
start = time.process_time()
from support_tools.agent.reading import read
read("wheres my pakage 4521")
print(time.process_time() - start)
"""


def milliseconds(message: str) -> float:
    return 1000 * min(timeit.repeat(partial(read, message), number=1, repeat=3))


def score(path: Path, *, show_misses: bool) -> None:
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    print(f"{path.name}: median {statistics.median(milliseconds(case['message']) for case in cases):.2f} ms")
    for label, is_other in (("requests understood", False), ("other subjects left alone", True)):
        group = [case for case in cases if (case["topic"] == "other") == is_other]
        misses = [case for case in group if read(case["message"]).topic != case["topic"]]
        print(f"  {label}: {len(group) - len(misses)} of {len(group)}")
        for case in misses if show_misses else ():
            print(f"    {case['topic']} read as {read(case['message']).topic}: {case['message']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=CASES)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    for path in options.files:
        score(path, show_misses=options.misses)
    slowest, piece = max((milliseconds((piece * 2000)[:2000]), piece) for piece in AWKWARD)
    print(f"slowest 2,000 characters: {slowest:.0f} ms ({piece!r} repeated)")
    cold = float(subprocess.check_output([sys.executable, "-c", COLD_START]))
    print(f"import and first call: {1000 * cold:.0f} ms of CPU")


if __name__ == "__main__":
    main()
