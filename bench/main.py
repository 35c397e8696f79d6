"""The benchmark. Every run is capped, every answer is checked, and every figure is a ratio within one run.

INSTANCES is a folder with the subfolders competition, small, planted, impossible, frontier and hard.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import counting
import differential
import refuting
import solving
import stalls
import sweep
from harness import Bench

SUITES = {
    "answers": solving.answers,
    "peers": solving.peers,
    "hard": refuting.run,
    "tails": solving.tails,
    "scale": solving.scale,
    "construct": solving.construct,
    "count": counting.quick,
    "sweep": sweep.run,
    "stalls": stalls.run,
    "differential": differential.run,
    "count-large": counting.large,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("instances", type=Path)
    parser.add_argument(
        "suites", nargs="*", metavar="SUITE", help=f"of {', '.join(SUITES)}; all but the last by default"
    )
    parser.add_argument("--cap", type=float, default=60, help="seconds after which a run is stopped")
    parser.add_argument("--only", default="", help="a regular expression for the instances or searches to run")
    parser.add_argument("--cases", type=int, default=3000, help="the number of problems in differential and stalls")
    parser.add_argument("--seed", type=int, default=1, help="decides the problems of differential and stalls")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            arguments.instances, Path(scratch), arguments.cap, arguments.only, arguments.cases, arguments.seed
        )
        for name in arguments.suites or list(SUITES)[:-1]:
            print(f"\n## {name}\n", flush=True)
            SUITES[name](bench)
    return 0


if __name__ == "__main__":
    sys.exit(main())
