"""Samples and estimates, against the exact counts."""

import math
from collections import Counter

from counting import EIGHT, eight
from harness import Bench, duration, heading, require, row

KNOWN = {"6x8": 55_488_142, "7x8": 34_524_432_316, "8x8": EIGHT}


def samples(bench: Bench) -> None:
    heading("Problem", "Tours", "Samples", "Chi-squared", "Standard deviations from its mean")
    for problem in (["3x10"], ["6"], ["6x7", "--given", "c4 e3", "--given", "f5 g3"], ["5x8"]):
        tours = int(bench.ours("count", *problem).output.read_text())
        number = max(100_000, 20 * tours)
        run = bench.ours("sample", *problem, "--number", number, "--seed", bench.seed, "--format", "index")
        lines = (line.strip("[]").split(", ") for line in run.output.read_text().splitlines())
        times = Counter(tuple(min(squares, squares[::-1])) for squares in lines)
        due = number / tours
        chi_squared = sum((each - due) ** 2 / due for each in times.values()) + (tours - len(times)) * due
        deviations = (chi_squared - tours + 1) / math.sqrt(2 * tours - 2)
        require(len(times) <= tours and times.total() == number and abs(deviations) < 4, problem)
        row(f"`{' '.join(problem)}`", f"{tours:,}", f"{number:,}", f"{chi_squared:,.0f}", f"{deviations:+.1f}")
    print()
    heading("8x8", "Time", "Peak memory")
    run, peak = bench.measured("sample", 8, "--number", 100_000, "--format", "index", cap=600)
    require(bench.ours("verify", 8, "--tour", run.output.replace(bench.scratch / "tours")).code == 0, run)
    for job, (seconds, used) in {"100,000 samples": (run.seconds, peak), "The count": eight(bench)}.items():
        row(job, duration(seconds), f"{used / 2**20:,.0f} MiB")


def estimated(bench: Bench, board: object, *options: object) -> tuple[float, float]:
    run = bench.ours("count", board, "--estimate", *options, cap=3600)
    require(run.code == 0, run)
    value, error = map(float, run.output.read_text().split())
    return value, error


def estimates(bench: Bench) -> None:
    heading("Board", "Within two standard errors, of 100 seeds", "Mean relative error", "Mean over the true count")
    for board, tours in KNOWN.items():
        found = [estimated(bench, board, "--seed", 100 * bench.seed + seed) for seed in range(100)]
        covered = sum(abs(value - tours) <= 2 * error for value, error in found)
        value, error = (sum(each) / 100 / tours for each in zip(*found, strict=True))
        row(board, covered, f"{error:.2%}", f"{value:.4f}")
    exact = eight(bench)[0]
    print(f"\nThe count of 8x8 takes {duration(exact)}.\n")
    heading("Board", "Time limit, over that of the count", "Estimate", "Standard error")
    for side, share in [(8, 0.25), *((side, 5) for side in range(10, 21, 2))]:
        value, error = estimated(bench, side, "--seed", bench.seed, "--time-limit", share * exact)
        row(f"{side}x{side}", share, f"{value:.3e}".replace("e+", "e"), f"{error / value:.2%}")
