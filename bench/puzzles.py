"""Numbered puzzles: solving, proving them unique and making them, against the SAT model in clues.py."""

import re
import statistics
import sys
from pathlib import Path

import clues
from harness import HERE, Bench, duration, heading, require, row

GRADES = ["easy", "medium", "hard", "fiendish"]
JUDGED_OF_EACH_KIND = 25


def peer(bench: Bench, *arguments: object) -> tuple[float, str]:
    run = bench.run(sys.executable, HERE / "clues.py", *arguments)
    require(run.code == 0, run)
    return run.seconds, run.output.read_text()


def ours(bench: Bench, *arguments: object) -> tuple[float, str]:
    run = bench.ours(*arguments)
    require(run.code == 0, f"{arguments}: {run}")
    return run.seconds, run.output.read_text()


def is_solution(puzzle: clues.Grid, filled: clues.Grid) -> bool:
    squares = {int(cell): square for square, cell in filled.items() if cell != "#"}
    if puzzle.keys() != filled.keys() or sorted(squares) != list(range(1, 1 + sum(c != "#" for c in puzzle.values()))):
        return False
    moves = ((squares[step], squares[step + 1]) for step in range(1, len(squares)))
    are_leaps = all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in moves)
    return are_leaps and all(cell in (".", filled[square]) for square, cell in puzzle.items())


def solved(bench: Bench, path: Path, seed: int = 0) -> float:
    seconds, answer = ours(bench, "solve", path, "--seed", seed)
    require(is_solution(clues.read(path.read_text()), clues.read(answer)), f"{path}: {answer}")
    if (known := path.with_suffix(".solution")).exists():
        require(clues.read(answer) == clues.read(known.read_text()), f"{path}: {answer}")
    return seconds


def uniqueness(bench: Bench) -> None:
    heading("Puzzle", "Clues", "`count`", "`clues.py count`", "Ratio")
    ratios = []
    for path in sorted((bench.instances / "puzzles").glob("unique-*.txt")):
        solved(bench, path)
        rounds = [(ours(bench, "count", path), peer(bench, "count", path)) for _ in range(7)]
        require(all(answer == "1\n" for both in rounds for _, answer in both), f"{path}: {rounds}")
        mine, theirs = (statistics.median(both[side][0] for both in rounds) for side in (0, 1))
        ratios.append(theirs / mine)
        given = sum(cell.isdigit() for cell in path.read_text().split())
        row(path.stem, given, duration(mine), duration(theirs), f"{ratios[-1]:.1f}")
    print(f"\nThe geometric mean is {statistics.geometric_mean(ratios):.1f}.\n")


def loose(bench: Bench) -> None:
    heading("Puzzle", "Median of 11 seeds", "Slowest", "Without clues", "Ratio")
    for path in sorted((bench.instances / "puzzles").glob("loose-*.txt"), key=lambda path: path.stat().st_size):
        side = len(path.read_text().splitlines())
        rounds = [(solved(bench, path, s), ours(bench, "solve", side, "--open", "--seed", s)[0]) for s in range(11)]
        clued, bare = map(statistics.median, zip(*rounds, strict=True))
        row(path.stem, duration(clued), duration(max(rounds)[0]), duration(bare), f"{clued / bare:.1f}")
    print()


def digging(bench: Bench) -> None:
    rounds, path = [], bench.scratch / "solution.txt"
    for seed in range(41):
        seconds, _ = ours(bench, "puzzle", 8, "--difficulty", "fiendish", "--seed", seed)
        path.write_text(ours(bench, "puzzle", 8, "--difficulty", "easy", "--seed", seed, "--solution")[1])
        rounds.append((seconds, peer(bench, "dig", path)[0]))
    mine, theirs = map(statistics.median, zip(*rounds, strict=True))
    in_all = sum(each[1] for each in rounds) / sum(each[0] for each in rounds)
    print(f"A fiendish 8x8 takes {duration(mine)} and `clues.py dig` {duration(theirs)}, in the median of 41:", end=" ")
    print(f"a ratio of {theirs / mine:.1f}, and of {in_all:.1f} between the totals.\n")


def making(bench: Bench) -> None:
    heading("Side", "Grade", "Seeds", "Median clues", "Median", "Slowest / median")
    judged: list[str] = []
    for side, seeds in [(8, 100), (10, 100), (30, 5)]:
        for grade in GRADES:
            made = [ours(bench, "puzzle", side, "--difficulty", grade, "--seed", seed) for seed in range(seeds)]
            times, grids = zip(*made, strict=True)
            require(len(set(grids)) == seeds, f"two seeds give one {grade} puzzle of side {side}")
            given = statistics.median_low(sum(cell.isdigit() for cell in grid.split()) for grid in grids)
            middle = statistics.median(times)
            row(side, grade, seeds, given, duration(middle), f"{max(times) / middle:.1f}")
            judged += grids[:JUDGED_OF_EACH_KIND] if side <= 10 else []
    for grid in judged:
        require(clues.count(clues.read(grid)) == 1, grid)
    print(f"\nclues.py finds one solution of each of {len(judged)} of them.")


def kinds(bench: Bench) -> None:
    """On one core. Four times the squares should take about four times as long."""
    heading("Kind", "Side", "Grade", "Median of 5", "Slowest")
    small = [("hidato", 10, "hard"), ("numbrix", 9, "hard"), ("zip", 8, "medium"), ("zip", 8, "hard")]
    large = [(kind, side, "medium") for kind in ("knight", "hidato", "numbrix", "zip") for side in (30, 60)]
    for kind, side, grade in small + large:
        times = []
        for seed in range(5):
            options = ["--kind", kind, "--difficulty", grade, "--seed", seed, "--threads", 1]
            seconds, grid = ours(bench, "puzzle", side, *options)
            (path := bench.scratch / "made.txt").write_text(grid)
            require(ours(bench, "grade", path)[1].startswith(grade), grid)
            times.append(seconds)
        row(kind, side, grade, duration(statistics.median(times)), duration(max(times)))
    print()


def run(bench: Bench) -> None:
    require((bench.instances / "puzzles").is_dir(), f"no puzzles in {bench.instances}")
    for part in (uniqueness, loose, digging, making, kinds):
        if re.search(bench.only, part.__name__):
            part(bench)
