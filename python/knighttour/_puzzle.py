"""Numbered puzzles, cryptotours and hints."""

from __future__ import annotations

from dataclasses import dataclass
from typing import overload

from . import _native
from ._places import Square, Squares
from ._problem import (
    PICKLE_VERSION,
    Clue,
    Problem,
    ProblemLike,
    ProblemOptions,
    Unpack,
    as_problem,
    check_pickle_version,
    warn,
)
from ._reason import NoTour, Reason, reason_from
from ._running import Stats, job, natural
from ._tour import Tour


class Puzzle:
    """Clues with exactly one solution, or a text that is laid along a tour. It comes from `puzzle`.

    `str` gives the grid that the command prints, and `draw` prints one or a book of them.
    """

    __slots__ = ("_inner", "_places")
    _inner: _native.Puzzle
    _places: Squares

    def __init__(self) -> None:
        raise TypeError("a Puzzle comes from puzzle; Problem.parse reads a grid of clues")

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


@overload
def puzzle(
    board: ProblemLike,
    *,
    number: None = None,
    difficulty: str | None = None,
    text: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Puzzle: ...
@overload
def puzzle(
    board: ProblemLike,
    *,
    number: int,
    difficulty: str | None = None,
    text: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> list[Puzzle]: ...
def puzzle(
    board: ProblemLike,
    *,
    number: int | None = None,
    difficulty: str | None = None,
    text: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Puzzle | list[Puzzle]:
    """Make a puzzle with exactly one solution; or, with a `number`, a list of different ones.

    `difficulty` is "easy", "medium" (the default), "hard" or "fiendish". With `text`, its letters, syllables or
    words are laid along a tour. The tour of a size is open unless `closed`; a Problem is taken as it is.
    Raises NoTour if the board has none.
    """
    problem, running = as_problem(board, options, is_size_open=True), job(time_limit, threads, stats, seed)
    made = _native.puzzle(problem._inner, difficulty, natural(number, "number of puzzles"), text, running)
    if isinstance(made, _native.Reason):
        raise NoTour(reason_from(made, problem))
    warn(made[0].warnings(problem._inner), stacklevel=2)
    puzzles = [Puzzle._wrap(each, problem._places) for each in made]
    return puzzles[0] if number is None else puzzles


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
    """In a grid that is wrong, the numbers at fault, each after its square."""
    reason: Reason | None
    """Why a grid that is wrong has no tour."""

    def __str__(self) -> str:
        return self.message


def hint(
    problem: ProblemLike | Puzzle,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Hint:
    """The number that is easiest to deduce. With a Problem or a Puzzle, `clues` are the entries so far."""
    grid = as_problem(problem.problem if isinstance(problem, Puzzle) else problem, options)
    kind, message, square, step, difficulty, clues, reason = _native.hint(grid._inner, job(time_limit, threads, stats))
    square, clues = grid._places.one(square), grid._places.numbered(clues)
    return Hint(kind, message, square, step, difficulty, tuple(clues), reason and reason_from(reason, grid))
