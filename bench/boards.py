"""Large surfaces, boxes and pieces of several leaps, against a plain board of as many squares."""

import statistics

from harness import Bench, duration, heading, row

GIVEN = "--given=5,5;6,7 --given=50,50;51,52 --given=80,20;82,21"
PROBLEMS = [
    "1000",
    "1001 --surface torus",
    "1000 --surface klein",
    "100x100x100",
    "1000 --leaper fiveleaper",
    "1000 --leaper king",
    "999 --surface cylinder",
    "999 --surface moebius",
    "99x99x99 --open",
    f"1001 --surface torus {GIVEN}",
    f"100x100x100 {GIVEN}",
]


def run(bench: Bench) -> None:
    """The problems take turns, as the machine's speed drifts."""
    rounds = [[bench.solve_and_verify(*problem.split(), seed=seed) for problem in PROBLEMS] for seed in range(5)]
    times = list(map(statistics.median, zip(*rounds, strict=True)))
    heading("Problem", "Time", "Against 1000x1000", "Peak bytes a square")
    for problem, seconds in zip(PROBLEMS, times, strict=True):
        _, peak = bench.measured("solve", *problem.split(), "--seed", 0)
        name = f"`{problem.removesuffix(GIVEN).strip()}`" + (", three given moves" if GIVEN in problem else "")
        row(name, duration(seconds), f"{seconds / times[0]:.1f}", round(peak / 1e6))
