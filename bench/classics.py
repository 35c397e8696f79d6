"""Waypoints, magic and uncrossed tours, and angles, against published values. Each tour is checked here."""

import itertools
import math
import random
import re
from collections import Counter

import check
from best import crossings, size
from harness import Bench, Run, duration, heading, require, row

# OEIS A157416 and A003192, in moves, for the sides from 8.
UNCROSSED = {"": [32, 42, 54, 70, 86, 106, 126], "open.": [35, 47, 61, 76, 94, 113, 135]}
# Knuth's fewest and most, over the closed tours of 8x8.
ANGLES = {"angle-37": (4, 29), "angle-53": (0, 30), "angle-90": (2, 39), "angle-127": (0, 33), "angle-143": (0, 25)}
ANGLES |= {"angle-180": (0, 19), "acute": (4, 42), "obtuse": (4, 47)}
# OEIS A309271, which takes the four turns and reflections of a tour for one.
FOUR_ROWS = {12: 0, 16: 0, 18: 16, 20: 88}


def found(bench: Bench, job: str, facts: str, *options: object, whole: bool = True) -> tuple[list[check.Move], Run]:
    """The moves of a tour in their order, which are those of a knight through all squares if it is to be `whole`."""
    (bench.scratch / "classic.lp").write_text(facts)
    run = bench.ours(job, bench.scratch / "classic.lp", *options, cap=bench.cap + 60)
    require(run.code == 0, run)
    instance, answer = check.parse(facts), run.output.read_text()
    visited = {square for move in check.moves(answer) for square in move}
    fault = check.fault(instance if whole else instance._replace(squares=instance.squares & visited), answer)
    require(fault is None, fault)
    return check.moves(answer), run


def waypoints(bench: Bench) -> None:
    heading("Board", "Waypoints", "Slowest of 5")
    for side, count in [(8, 8), (12, 18), (20, 30), (100, 50)]:
        times = []
        for seed in range(5):
            # The moves at a corner are forced, and would rule out some orders.
            squares = [each for each in check.parse(size(side)).squares if any(3 < x < side - 2 for x in each)]
            due = random.Random(seed).sample(sorted(squares), count)
            facts = "".join(f"waypoint({x},{y},{k})." for k, (x, y) in enumerate(due))
            moves, run = found(bench, "solve", size(side) + facts)
            met = [square for square, _ in moves if square in due]
            require(met[met.index(due[0]) :] + met[: met.index(due[0])] == due, (side, seed))
            times.append(run.seconds)
        row(side, count, duration(max(times)))


def magic(bench: Bench) -> None:
    heading("Semi-magic", "Seeds", "Different", "Slowest")
    boards = [
        (8, "", 20),
        (8, "open.", 20),
        (12, "", 5),
        (12, "open.", 5),
        (16, "", 5),
        (16, "open.", 5),
        ("4x20", "open.", 1),
    ]
    for board, kind, seeds in boards:
        runs = [found(bench, "solve", f"{size(board)}{kind}semimagic.", "--seed", seed) for seed in range(seeds)]
        for (moves, _), axis in itertools.product(runs, (0, 1)):
            sums: Counter[int] = Counter()
            for step, square in enumerate(dict.fromkeys(square for move in moves for square in move), 1):
                sums[square[axis]] += step
            require(len(set(sums.values())) == 1, (board, sums))
        row(
            f"{board} {kind}",
            seeds,
            len({tuple(moves) for moves, _ in runs}),
            duration(max(run.seconds for _, run in runs)),
        )
    heading("Board", "Published", "Time to count")
    for columns, published in FOUR_ROWS.items():
        run = bench.ours("count", f"4x{columns}", "--open", "--semi-magic", "--classes", "--directed")
        require(run.output.read_text().strip() == str(published), run)
        row(f"4x{columns}", published, duration(run.seconds))


def uncrossed(bench: Bench) -> None:
    heading("Uncrossed", "Published", "Found", "Optimal", "Time")
    cases = [(side, kind, most) for kind, values in UNCROSSED.items() for side, most in enumerate(values, 8)]
    for side, kind, published in [*cases, (50, "", None)]:
        if re.search(bench.only, f"uncrossed {side} {kind}"):
            moves, run = found(bench, "best", f"{size(side)}{kind}uncrossed.", "--most", "squares", whole=False)
            require(crossings(moves) == 0, (side, kind))
            row(f"{side} {kind}", published or "", len(moves), "optimal: yes" in run.messages, duration(run.seconds))


def angles(bench: Bench) -> None:
    heading("Goal", "Knuth", "Found", "Time")
    for name, extremes in ANGLES.items():
        for way, published in zip(("fewest", "most"), extremes, strict=True):
            moves, run = found(bench, "best", size(8), f"--{way}", name)
            headings = [math.degrees(math.atan2(b[0] - a[0], b[1] - a[1])) for a, b in moves]
            degrees = [
                round(abs((one - other) % 360 - 180)) for one, other in itertools.pairwise(headings + headings[:1])
            ]
            kinds = [
                kind for each in degrees for kind in (f"angle-{each}", "acute" * (each < 90), "obtuse" * (each > 90))
            ]
            row(f"{way} {name}", published, kinds.count(name), duration(run.seconds))


def run(bench: Bench) -> None:
    for part in (waypoints, magic, angles):
        if re.search(bench.only, part.__name__):
            part(bench)
    uncrossed(bench)
