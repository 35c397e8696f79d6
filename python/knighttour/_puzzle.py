"""Numbered puzzles, cryptotours, hints and grades."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import overload

from . import _native
from ._keywords import Clue, ProblemOptions, Unpack, warn
from ._places import Square, Squares
from ._problem import PICKLE_VERSION, Posed, Problem, ProblemLike, as_problem, check_pickle_version
from ._reason import NoTour, Reason, reason_from
from ._running import Stats, job, natural
from ._tour import Tour


class Puzzle(Posed):
    """Clues with exactly one solution, or a text that is laid along a tour. It comes from `puzzle` or `grade`.

    `str` gives the grid that the command prints, and `draw` prints one or a book of them.
    """

    __slots__ = ("_inner", "_places")
    _inner: _native.Puzzle
    _places: Squares

    def __init__(self) -> None:
        raise TypeError("a Puzzle comes from puzzle or grade; Problem.parse reads a grid of clues")

    @classmethod
    def _wrap(cls, native: _native.Puzzle, places: Squares) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._inner, puzzle._places = native, places
        return puzzle

    @property
    def problem(self) -> Problem:
        """The board with its clues; or, for a text, with its start."""
        return Problem._wrap(self._inner.problem(), self._places)

    @property
    def solution(self) -> Tour:
        """The tour that is to be found."""
        return Tour._wrap(self.problem, self._inner.solution())

    @property
    def difficulty(self) -> str | None:
        """The grade. A text has none."""
        return self._inner.difficulty()

    @property
    def score(self) -> int | None:
        """How much work it is, for putting puzzles in order. Each grade has 200 scores, from 0 for the easiest."""
        return self._inner.score()

    def format(self, format: str = "json") -> str:
        """The puzzle as "json" or "csv", with its solution, grade and score. `Problem.parse` reads either."""
        return self._inner.format(format).decode()

    @property
    def cells(self) -> dict[Square, str]:
        """What is written on the board, in the order of the solution: the clues, or the parts of the text."""
        return dict(self._places.numbered(self._inner.cells()))

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        return str(self._inner).removesuffix("\n")

    def __repr__(self) -> str:
        rows, columns = self.problem.size
        kind = (
            f"{self.difficulty}, {len(self.cells)} clues" if self.difficulty else f"a text in {len(self.cells)} parts"
        )
        return f"<Puzzle: {kind} on {rows}x{columns}>"

    def _repr_svg_(self) -> str:
        """A picture for notebooks."""
        return _native.draw(self._inner.problem(), (self._inner, False), ("svg", "default", []), job(None)).decode()

    def __getstate__(self) -> tuple[int, Tour, str | None, list[str]]:
        return PICKLE_VERSION, self.solution, self.difficulty, list(self.cells.values())

    def __setstate__(self, state: tuple[int, Tour, str | None, list[str]]) -> None:
        check_pickle_version(state[0])
        _, solution, difficulty, cells = state
        self._places = solution.problem._places
        self._inner = _native.Puzzle(solution.problem._inner, solution._inner, difficulty, cells)


def format_puzzles(puzzles: Iterable[Puzzle], format: str = "json") -> str:
    """A set of puzzles as "json" or "csv". `Problem.read_each` reads either."""
    return _native.format_puzzles([each._inner for each in puzzles], format).decode()


def _board_of(tour: Tour, options: ProblemOptions) -> Problem:
    """Its board and piece, without the rules that it was found under."""
    own = tour.problem
    if own.vertices is not None:
        return as_problem(own, options)
    shape = ProblemOptions(holes=own.holes, leaper=own.leapers, extra_moves=own.extra_moves)
    shape |= ProblemOptions(surface=own.surface, layers=own.layers, cells=own.cells)
    return as_problem(own.size, shape | options, is_open_by_default=True)


@overload
def puzzle(
    board: ProblemLike | None = None,
    *,
    number: None = None,
    difficulty: str | None = None,
    text: str | None = None,
    pattern: str | None = None,
    show_ends: bool = False,
    walls: bool = False,
    tour: Tour | None = None,
    rising: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Puzzle: ...
@overload
def puzzle(
    board: ProblemLike | None = None,
    *,
    number: int,
    difficulty: str | Sequence[str] | None = None,
    text: str | None = None,
    pattern: str | None = None,
    show_ends: bool = False,
    walls: bool = False,
    tour: Tour | None = None,
    rising: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> list[Puzzle]: ...
@overload
def puzzle(
    board: ProblemLike | None = None,
    *,
    number: None = None,
    difficulty: list[str] | tuple[str, ...],
    text: str | None = None,
    pattern: str | None = None,
    show_ends: bool = False,
    walls: bool = False,
    tour: Tour | None = None,
    rising: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> list[Puzzle]: ...
def puzzle(
    board: ProblemLike | None = None,
    *,
    number: int | None = None,
    difficulty: str | Sequence[str] | None = None,
    text: str | None = None,
    pattern: str | None = None,
    show_ends: bool = False,
    walls: bool = False,
    tour: Tour | None = None,
    rising: bool = False,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Puzzle | list[Puzzle]:
    """Make a puzzle with exactly one solution; or, with a `number` or several grades, a list of different ones.

    `kind` is "knight" (the default), "hidato", "numbrix" or "zip". `difficulty` is "easy", "medium" (the default),
    "hard" or "fiendish"; several share the puzzles, which are then `rising` by their scores. The places of the clues
    have the symmetry `pattern`. `show_ends` keeps the first and the last number, and `walls` lets a Zip have some.
    `tour` is the solution, and gives the board if there is none. With `text`, its letters, syllables or words are
    laid along a tour. The tour of a size is open unless `closed`; a Problem is taken as it is. Raises NoTour if the
    board has none.
    """
    if board is not None:
        problem = as_problem(board, options, is_open_by_default=True)
    elif tour is not None:
        problem = _board_of(tour, options)
    else:
        raise TypeError("give a board, or the tour that is to be the solution")
    grades = difficulty.split(",") if isinstance(difficulty, str) else list(difficulty or ())
    what: dict[str, object] = {"difficulties": grades, "number": natural(number, "number of puzzles"), "text": text}
    what |= {"pattern": pattern, "show_ends": bool(show_ends), "walls": bool(walls), "rising": bool(rising)}
    what["tour"] = None if tour is None else tour._inner
    made = _native.puzzle(problem._inner, what, job(time_limit, threads, stats, seed))
    if isinstance(made, _native.Reason):
        raise NoTour(reason_from(made, problem))
    warn(made[0].warnings(problem._inner), stacklevel=2)
    puzzles = [Puzzle._wrap(each, problem._places) for each in made]
    is_one = number is None and len(grades) < 2 and isinstance(difficulty, str | None)
    return puzzles[0] if is_one else puzzles


@dataclass(frozen=True)
class Hint:
    """What `hint` has to say. `str` gives it in words."""

    kind: str
    """One of "next", "solved", "wrong" (it is proved that there is no solution) and "nothing" (no number follows)."""
    message: str
    """Why the next number follows, or what else is the case."""
    square: Square | None
    """Where the next number goes."""
    step: int | None
    """The next number, from 1."""
    difficulty: str | None
    """The grade of the rule that gives it."""
    clues: tuple[Clue, ...]
    """The numbers that the next rests on; or, in a grid that is wrong, those at fault. Each stands after its square."""
    reason: Reason | None
    """Why a grid that is wrong has no tour."""

    def __str__(self) -> str:
        return self.message


def hint(
    problem: ProblemLike,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Hint:
    """The number that is easiest to deduce. With a Problem or a Puzzle, `clues` are the entries so far.

    In a Zip those are the steps of the path, and the hint is its next step.
    """
    grid = as_problem(problem, options)
    kind, message, square, step, difficulty, clues, reason = _native.hint(grid._inner, job(time_limit, threads, stats))
    square, clues = grid._places.one(square), grid._places.numbered(clues)
    return Hint(kind, message, square, step, difficulty, tuple(clues), reason and reason_from(reason, grid))


@dataclass(frozen=True)
class Grading:
    """What `grade` finds. `str` gives the grade and the score, or says what is wrong."""

    kind: str
    """One of "unique", "ambiguous" and "wrong" (it is proved that there is no solution)."""
    message: str
    """The same as `str`."""
    puzzle: Puzzle | None
    """If it has one solution, the puzzle with that, its grade and its score."""
    solutions: tuple[Tour, ...]
    """Two of them, if it has several."""
    squares: tuple[Square, ...]
    """Where those differ."""
    clues: tuple[Clue, ...]
    """The numbers that are suggested, or those at fault."""
    mended: Problem | None
    """The puzzle with what is suggested."""
    settled: bool
    """Whether that is proved to have one solution."""
    reason: Reason | None
    """Why it has no solution."""

    def __str__(self) -> str:
        return self.message


def grade(
    problem: ProblemLike,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Grading:
    """Prove that a puzzle has one solution and grade it; or show where two differ, and suggest a clue."""
    grid = as_problem(problem, options, is_open_by_default=True)
    message, unique, ambiguity, numbers, reason = _native.grade(grid._inner, job(time_limit, threads, stats))
    places = grid._places
    if unique is not None:
        return Grading("unique", message, Puzzle._wrap(unique, places), (), (), (), None, False, None)
    clues = tuple(places.numbered(numbers))
    if ambiguity is None:
        return Grading("wrong", message, None, (), (), clues, None, False, reason and reason_from(reason, grid))
    tours, squares, mended, settled = ambiguity
    solutions = tuple(Tour._wrap(grid, tour) for tour in tours)
    apart = tuple(places.all(squares))
    return Grading("ambiguous", message, None, solutions, apart, clues, Problem._wrap(mended, places), settled, None)
