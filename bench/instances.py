"""The benchmark's instances, made from fixed seeds."""

import contextlib
import json
import random
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace

import check
import clues
import stalls
from families import Problem
from harness import HERE, Bench, require

Files = Iterator[tuple[str, object]]

# The side, and the percentages of holes and of given moves.
PLANTED = [(46, 0, given) for given in (1, 10, 30, 50)] + [(100, 0, given) for given in (1, 10, 30, 50, 70)]
PLANTED += [(100, 10, 0), (100, 20, 10), (100, 20, 50), (100, 30, 0), (100, 30, 25), (300, 10, 0), (300, 10, 10)]
PLANTED += [(300, 0, 10), (300, 0, 30), (300, 0, 50), (1000, 0, 1), (1000, 0, 30)]
# Boards just too small for their piece: its leap, the rows and columns, and whether the tour is open.
LEAPERS = [((1, 10), 20, 20, True), ((1, 10), 26, 26, True), ((1, 12), 30, 30, False), ((1, 6), 15, 18, True)]
LEAPERS += [((1, 8), 22, 22, False), ((1, 8), 26, 26, False), ((2, 5), 10, 26, True), ((2, 5), 16, 16, True)]
LEAPERS += [((3, 4), 24, 24, True), ((4, 9), 28, 28, True)]


def generated(bench: Bench, side: int, holes: int, given: int) -> tuple[str, str]:
    name = f"n{side}" + f"-holes{holes}" * bool(holes) + f"-given{given}" * bool(given)
    return name, bench.generate(side, given, holes, seed=1).read_text()


def patched(bench: Bench, rng: random.Random) -> tuple[Problem, list[check.Move]]:
    """A board that barely has a tour, and that tour: random holes, filled wherever a refutation points."""
    problem, path = Problem(100, 100), bench.scratch / "patched.lp"
    whole, holes = check.parse(str(problem)), set(rng.sample(problem.board(), 3000))
    while True:
        path.write_text(str(problem := replace(problem, holes=frozenset(holes))))
        run = bench.ours("solve", path, "--format", "json")
        require(run.code in (0, 1), run)
        answer = json.loads(run.output.read_text())
        if run.code == 0:
            squares = [(row, column) for row, column in answer["squares"]]
            return problem, list(zip(squares, squares[1:] + squares[:1], strict=True))
        near = {hole for square in answer["reason"]["squares"] for hole in whole.neighbours(square)} & holes
        holes.remove(rng.choice(sorted(near or holes)))
        colours = sorted(([hole for hole in sorted(holes) if sum(hole) % 2 == each] for each in (0, 1)), key=len)
        holes -= set(rng.sample(colours[1], len(colours[1]) - len(colours[0])))


def planted(bench: Bench) -> Files:
    yield from (generated(bench, *shares) for shares in PLANTED)
    rng = random.Random(1)
    board, tour = patched(bench, rng)
    for given in (0, 2, 10, 25):
        moves = sorted(rng.sample(tour, len(tour) * given // 100))
        yield "n100-patched" + f"-given{given}" * bool(given), replace(board, given=tuple(moves))


def frontier(bench: Bench) -> Files:
    yield generated(bench, 1000, 0, 60)


def impossible(bench: Bench) -> Files:
    away = [move for move in check.parse(generated(bench, 194, 0, 4)[1]).given if max(move[0]) > 9]
    # Nothing can enter the corner; and its two moves close a loop of four.
    yield "corner-direction", Problem(194, 194, given=(((2, 3), (4, 4)), ((3, 2), (5, 3)), *away))
    yield "corner-loop", Problem(194, 194, given=(((2, 3), (4, 4)), ((4, 4), (3, 2)), *away))
    # No board of four rows has a closed tour.
    yield "four-rows", "size(40). forbidden(5..40,1..40).\n"


def walled(is_open: bool, is_wall: Callable[[int, int], bool], gates: set[check.Square]) -> Problem:
    empty = Problem(62, 62, is_open)
    holes = frozenset(square for square in empty.board() if is_wall(*square)) - gates
    return replace(empty, holes=holes).balanced(random.Random(1))


class Enough(Exception):
    """Ends a search."""


def refuted_by_weights(
    bench: Bench, search: Callable[[stalls.Solve, random.Random, int], None], count: int
) -> list[Problem]:
    """The first problems of a search that no plainer reason refutes. The suite has CP-SAT check these answers."""
    found: list[Problem] = []

    def solve(problem: Problem) -> stalls.Trial:
        trial = stalls.attempt(bench, problem)
        found.extend([problem] * (trial.answer == "weights"))
        if len(found) == count:
            raise Enough
        return trial

    with contextlib.suppress(Enough):
        search(solve, random.Random(1), 10**9)
    return found


def hard(bench: Bench) -> Files:
    # A wall of two squares cannot be leapt, and two gates join too few rooms.
    wall, gates = (31, 32), {(31, 31), (31, 32)}
    yield "cut-two-rooms-none", walled(True, lambda _, column: column in wall, set())
    yield "cut-three-rooms-none", walled(False, lambda row, column: row in wall or (column in wall and row < 31), gates)
    yield "cut-four-rooms-none", walled(True, lambda row, column: row in wall or column in wall, gates)
    yield "cut-leaper-none", Problem(100, 100, True, (1, 3))
    yield "strip-4x2000-tour", Problem(4, 2000, True, given=(((4, 500), (3, 502)), ((1, 1500), (3, 1499))))
    leapers = [Problem(rows, columns, is_open, leap) for leap, rows, columns, is_open in LEAPERS]
    named = [("leaper{}-{}".format(*problem.leaper), problem) for problem in leapers]
    for kind, search, count in [("rooms", stalls.rooms, 10), ("given", stalls.given, 2)]:
        named += [(f"{kind}{place}", each) for place, each in enumerate(refuted_by_weights(bench, search, count))]
    for kind, problem in named:
        yield f"{kind}-{problem.rows}x{problem.columns}-{'open' if problem.is_open else 'closed'}-none", problem


def small(_bench: Bench) -> Files:
    for path in (HERE.parent / "crates/knighttour/tests/data/near-misses").glob("*.lp"):
        yield path.stem, path.read_text()


def puzzles(bench: Bench) -> Files:
    """Those with one solution are dug by the peer, so that they owe nothing to knighttour's way of digging."""
    rng = random.Random(1)

    def solution(side: int, seed: int) -> clues.Grid:
        run = bench.ours("puzzle", side, "--text", "x" * side * side, "--solution", "--seed", seed)
        require(run.code == 0, run)
        return clues.read(run.output.read_text())

    for side, seed in [(6, 1), (8, 1), (8, 2), (8, 3), (10, 1), (10, 2)]:
        yield f"unique-n{side}-{seed}.txt", clues.write(clues.dig(solution(side, seed), rng))
    for side, given in [(8, 4), (20, 4), (40, 4), (100, 3)]:
        kept = rng.sample(sorted(full := solution(side, 1)), given)
        yield f"loose-n{side}.txt", clues.write({square: full[square] if square in kept else "." for square in full})


def make(bench: Bench) -> None:
    """Makes each subfolder that is missing."""
    for family in (small, planted, frontier, impossible, hard, puzzles):
        if not (folder := bench.instances / family.__name__).exists():
            (draft := bench.scratch / folder.name).mkdir()
            for name, problem in family(bench):
                (draft / (name if name.endswith(".txt") else f"{name}.lp")).write_text(str(problem))
            shutil.move(draft, folder)
