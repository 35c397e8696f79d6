"""Counting and listing, against published values and against Graphillion and clingo."""

import re
import statistics
import sys

from harness import HERE, Bench, duration, heading, require, row

# From the OEIS: A001230, A169764, A175855, A175881, A193054, A169696, A079137, A083386, A306281 and A389760.
# The giraffe's count is a published one too, though not from that list.
QUICK = {"6x8": 55_488_142, "6x7 --open": 389_969_466, "7x8": 34_524_432_316}
LARGE = {
    "6x8 --open": 24_964_893_804,
    "7x12": 38_350_427_205_194_670_084,
    "8x8": 13_267_364_410_532,
    "7x8 --open": 20_666_425_060_328,
    "10 --leaper giraffe": 1_018_865_516_976,
}


def published(bench: Bench, counts: dict[str, int], cap: float) -> None:
    heading("Board", "Tours", "Time", "Peak memory")
    for problem, expected in counts.items():
        if not re.search(bench.only, problem):
            continue
        run, peak = bench.measured("count", *problem.split(), "--memory", "16G", cap=cap)
        require(run.code == 3 or int(run.output.read_text()) == expected, f"{problem}: {run}")
        row(
            f"`{problem}`",
            f"{expected:,}" if run.code == 0 else "gave up",
            duration(run.seconds),
            f"{peak / 2**20:,.0f} MiB",
        )


def race(bench: Bench, job: str, peer: str) -> tuple[float, float]:
    """Our time on 6x6 and then the peer's, so that both meet the machine in the same state."""
    ours = bench.median(job, 6)
    lines = (bench.scratch / "output").read_text().splitlines()
    require(lines == ["9862"] or len(set(lines)) == len(lines) == 9862, job)
    run = bench.run(sys.executable, HERE / "counting_peers.py", peer)
    require(run.output.read_text().splitlines()[-1:] == ["9862"], run)
    return ours, run.seconds


def quick(bench: Bench) -> None:
    heading("Closed 6x6", "knighttour", "Peer", "Ratio")
    for job, peer in [("count", "graphillion"), ("list", "clingo")]:
        rounds = [race(bench, job, peer) for _ in range(7)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        row(job, duration(ours), f"{peer} {duration(theirs)}", f"{theirs / ours:.0f}")
    print()
    heading("Board", "Time", "Time a column")
    for columns in (20, 50, 100, 200):
        seconds = bench.median("count", f"5x{columns}", repeats=3)
        row(f"5x{columns}", duration(seconds), duration(seconds / columns))
    print()
    published(bench, QUICK, 600)


def large(bench: Bench) -> None:
    published(bench, LARGE, 3600)
