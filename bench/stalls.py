"""Searches for instances on which the solver is slow. The slowest of each are kept in target/bench/stalls."""

import collections
import json
import math
import random
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass, replace

import families
from check import Square
from families import Problem
from harness import HERE, Bench, duration, heading, require, row

KEPT = 10
CLIMB_LENGTH = 1500
LONGEST_LEAP = 13
LONGEST_SIDE = 48


@dataclass(frozen=True)
class Trial:
    problem: Problem
    seconds: float
    answer: str
    """"tour", "unknown" or the kind of reason."""
    work: int
    tour: list[Square]


Solve = Callable[[Problem], Trial]


def attempt(bench: Bench, problem: Problem) -> Trial:
    path = bench.scratch / "trial.lp"
    path.write_text(str(problem))
    limit = min(bench.cap, 10)
    run = bench.ours("solve", path, "--seed", 0, "--stats", "--format", "json", "--time-limit", limit, cap=limit + 5)
    require(run.code in (0, 1, 3), f"{run}\n{problem}")
    result = json.loads(run.output.read_text())
    tour = [(row, column) for row, column in result.get("squares", [])] if run.code == 0 else []
    if run.code == 0:
        require(all(tour[step - 1] == square for square, step in problem.clues), f"a clue is missed\n{problem}")
        squares = result["squares"] + result["squares"][: result["closed"]]
        moves = (f"move({a},{b},{c},{d})." for (a, b), (c, d) in zip(squares, squares[1:], strict=False))
        run.output.write_text(" ".join(moves))
        bench.check_last_tour(path)
    work = re.search(r"(\d+) units", run.messages)
    answer = result["reason"]["kind"] if run.code == 1 else result["status"]
    return Trial(problem, run.seconds, answer, int(work[1]) if work else 0, tour)


def rooms(solve: Solve, rng: random.Random, cases: int) -> None:
    for _ in range(cases):
        solve(families.rooms(rng))


def given(solve: Solve, rng: random.Random, cases: int) -> None:
    """Adds random moves one by one, keeping each that leaves a tour, until half the squares have one."""
    while cases > 0:
        side = 2 * rng.randint(6, 20)
        problem = Problem(side, side, is_open=rng.random() < 0.6)
        moves = problem.free_moves()
        for a, b in rng.sample(moves, len(moves)):
            if 2 * len(problem.given) < side**2 and not any(
                a == c or b == d or (b, a) == (c, d) for c, d in problem.given
            ):
                trial = solve(replace(problem, given=(*problem.given, (a, b))))
                problem = trial.problem if trial.answer == "tour" else problem
                cases -= 1


def climb(solve: Solve, rng: random.Random, cases: int) -> None:
    """Keeps each small change that makes the solver work at least as much."""
    for _ in range(max(1, cases // CLIMB_LENGTH)):
        side = rng.randint(10, 24)
        plain = Problem(side, 2 * rng.randint(3, 12), is_open=rng.random() < 0.6)
        best = solve(rng.choice([plain, plain, families.rooms(rng)]))
        for _ in range(min(cases, CLIMB_LENGTH)):
            if best.seconds > 2:
                break
            trial = solve(families.changed(best.problem, rng))
            best = trial if trial.work >= best.work else best


def leapers(solve: Solve, _rng: random.Random, _cases: int) -> None:
    """Every leaper on every square board, and those that can reach all squares on every rectangle with room to."""
    for long in range(1, LONGEST_LEAP + 1):
        for short in range(min(long + 1, LONGEST_LEAP)):
            is_free = math.gcd(short, long) == 1 and (short + long) % 2 == 1
            sizes = [(side, side) for side in range(2, LONGEST_SIDE + 1)]
            widths = range(short + long, LONGEST_SIDE + 1) if is_free else range(0)
            sizes += [(rows, columns) for rows in widths for columns in range(rows + 1, LONGEST_SIDE + 1)]
            for rows, columns in sizes:
                for is_open in (False, True):
                    solve(Problem(rows, columns, is_open, (short, long)))


def clues(solve: Solve, rng: random.Random, cases: int) -> None:
    """A few steps of a tour of a narrow board or a wazir's, as they are and with one of them moved."""
    for _ in range(cases // 10):
        strip = Problem(rng.randint(3, 6), rng.randint(8, 50), is_open=True)
        grid = Problem(rng.randint(5, 16), rng.randint(5, 16), is_open=True, leaper=(0, 1))
        board = rng.choice([strip, strip, grid])
        if tour := solve(replace(board, start=rng.choice(board.squares()))).tour:
            steps = [(tour[place], place + 1) for place in rng.sample(range(len(tour)), rng.randint(1, 12))]
            solve(replace(board, clues=tuple(steps)))
            (square, step), *others = steps
            solve(replace(board, clues=((square, rng.randrange(2 - step % 2, len(tour), 2)), *others[:2])))


def symmetric(solve: Solve, rng: random.Random, cases: int) -> None:
    for _ in range(cases // 5):
        leaper = rng.choice([(0, 1), (1, 2), (1, 2), (1, 4), (2, 3)])
        board = Problem(rng.randint(3, 14), rng.randint(6, 16), rng.random() < 0.4, leaper)
        symmetry, (r, c) = rng.choice(["half", "left_right"]), rng.choice(board.squares())
        image = (board.rows + 1 - r if symmetry == "half" else r, board.columns + 1 - c)
        solve(replace(board, symmetry=symmetry, holes=frozenset([(r, c), image] * rng.randint(0, 1))))


def grids(solve: Solve, rng: random.Random, cases: int) -> None:
    """A wazir with a few given moves, whose directions may not agree."""
    for _ in range(cases // 5):
        problem = Problem(rng.randint(4, 16), 2 * rng.randint(3, 10), rng.random() < 0.3, (0, 1))
        for _ in range(rng.randint(2, 8)):
            problem = replace(problem, given=(*problem.given, rng.choice(problem.free_moves())))
        solve(problem)


def search(bench: Bench, method: Callable[[Solve, random.Random, int], None]) -> None:
    trials: list[Trial] = []

    def solve(problem: Problem) -> Trial:
        trials.append(attempt(bench, problem))
        return trials[-1]

    method(solve, random.Random(bench.seed), bench.cases)
    trials.sort(key=lambda trial: trial.seconds, reverse=True)
    folder = HERE.parent / "target/bench/stalls"
    folder.mkdir(parents=True, exist_ok=True)
    for rank, trial in enumerate(trials[: max(KEPT, sum(trial.seconds > 1 for trial in trials))], 1):
        note = f"% {trial.answer} after {duration(trial.seconds)}\n"
        (folder / f"{method.__name__}-{bench.seed}-{rank}.lp").write_text(note + str(trial.problem))
    answers = collections.Counter(trial.answer for trial in trials)
    times = [trial.seconds for trial in trials]
    figures = map(duration, (statistics.median(times), times[len(times) // 100], times[0]))
    over = sum(seconds > 1 for seconds in times)
    row(method.__name__, len(trials), answers["tour"], answers["weights"], *figures, over, answers["unknown"])


def run(bench: Bench) -> None:
    heading("Search", "Problems", "Tours", "By weights", "Median", "99th percentile", "Slowest", "Over 1 s", "Unknown")
    for method in (rooms, given, climb, leapers, clues, symmetric, grids):
        if re.search(bench.only, method.__name__):
            search(bench, method)
