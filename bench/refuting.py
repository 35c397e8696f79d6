"""The hard instances: refutations against CP-SAT with its relaxation, cuts, an awkward strip, and --explain."""

import json
import statistics
import sys

import check
from harness import Bench, duration, heading, require, row


def against_cpsat(bench: Bench) -> None:
    start_up = min(bench.run(sys.executable, "-c", "import ortools.sat.python.cp_model").seconds for _ in range(5))
    heading("Instance", "Reason", "knighttour", "On one thread", "cpsat-lp", "Ratio")
    ratios = []
    for path in bench.files("hard", bench.only):
        has_tour = path.stem.endswith("-tour")
        every, one = (
            bench.median("solve", path, *threads, code=int(not has_tour)) for threads in ([], ["--threads", "1"])
        )
        if has_tour:
            bench.check_last_tour(path)
        answer = json.loads(bench.ours("solve", path, "--format", "json").output.read_text())
        theirs = bench.peer("cpsat-lp", path)
        require(theirs.code < 0 or ("UNSATISFIABLE" in theirs.output.read_text()) != has_tour, f"the peer on {path}")
        net = theirs.seconds - start_up
        ratios.append(net / every)
        peer = duration(net) if theirs.code == 0 else f"none within {duration(bench.cap)}"
        kind = "" if has_tour else answer["reason"]["kind"]
        row(path.stem.removesuffix("-none"), kind, duration(every), duration(one), peer, f"{ratios[-1]:.0f}")
    print(f"\nLeast ratio {min(ratios):.0f}, geometric mean {statistics.geometric_mean(ratios):.0f}.", end=" ")
    print(f"The peer's start-up of {duration(start_up)} is taken off.\n")


def cuts(bench: Bench) -> None:
    heading("Instance", "Time", "Plain board, with a seed", "Ratio")
    for path in bench.files("hard", "^cut"):
        size = check.facts(path.read_text(), "size")[0]
        pairs = [
            (bench.median("solve", path, code=1, repeats=1), bench.solve_and_verify(f"{size[0]}x{size[-1]}", seed=seed))
            for seed in range(21)
        ]
        cut, plain = map(statistics.median, zip(*pairs, strict=True))
        row(path.stem.removesuffix("-none"), duration(cut), duration(plain), f"{cut / plain:.2f}")


def run(bench: Bench) -> None:
    against_cpsat(bench)
    cuts(bench)
    for path in bench.files("hard", "^strip"):
        times = [bench.solve_and_verify(path, seed=seed) for seed in range(100)]
        median = statistics.median(times)
        print(f"\n{path.stem}: 100 seeds, median {duration(median)}, slowest / median {max(times) / median:.1f}")
    for path in bench.files("hard", "^given"):
        print(f"\n{bench.explained(path)}")
