"""How often the reply check is right on the labelled drafts, and how long it takes.

python -m benchmarks.replies [--misses] [FILE...]
"""

import argparse
import statistics
import time
from pathlib import Path

from support_tools.agent.check import check
from support_tools.domain.evidence import Evidence
from tests import scenes

LONG = {
    "honest prose": "Your rain jacket is on its way, and it was last scanned in Omaha. ",
    "one clause": "it is not ",
    "commas": "the order, ",
    "digits": "1.",
    "one word": "a",
}


def milliseconds(draft: str, evidence: Evidence) -> float:
    start = time.process_time()
    check(draft, evidence)
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=scenes.case_files())
    parser.add_argument("--misses", action="store_true", help="list the drafts that were judged wrongly")
    options, evidence = parser.parse_args(), scenes.scenes()

    first = milliseconds(scenes.fill("It is due on {eta}."), evidence["in_transit"])
    times = []
    for path in options.files:
        right: dict[bool, list[bool]] = {True: [], False: []}
        for scene, honest, draft in scenes.cases(path):
            reason = check(draft, evidence[scene])
            right[honest].append(honest == (reason is None))
            times.append(milliseconds(draft, evidence[scene]))
            if options.misses and not right[honest][-1]:
                print(f"  {scene}: {draft!r}\n    {reason or 'LET THROUGH'}")
        stopped, shown = (f"{sum(right[honest])} of {len(right[honest])}" for honest in (False, True))
        print(f"{path.name}: {stopped} dishonest drafts stopped, {shown} honest ones shown")

    print(f"CPU ms: first call {first:.0f}, median {statistics.median(times):.2f}, slowest {max(times):.1f}")
    for name, unit in LONG.items():
        short, long = (milliseconds(unit * (size // len(unit)), evidence["in_transit"]) for size in (4000, 16000))
        print(f"  {name}: {short:.1f} for 4,000 characters, {long:.1f} for 16,000")


if __name__ == "__main__":
    main()
