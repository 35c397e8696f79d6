"""Tours, held in memory or computed on demand."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any, overload

from . import _native, _running
from ._errors import InputError
from ._keywords import ProblemOptions, Unpack
from ._places import Move, Square, SquareLike
from ._problem import PICKLE_VERSION, Problem, ProblemLike, check_pickle_version
from ._reason import NoTour, reason_from
from ._written import judge

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

_SQUARES_PER_FETCH = 4096


@dataclass(frozen=True)
class Sums:
    """The sums of a tour's steps, from 1, along the lines of its board. A hole counts 0."""

    rows: tuple[int, ...]
    """From the top."""
    columns: tuple[int, ...]
    """From the left."""
    diagonals: tuple[int, int] | None
    """On a square board, those from the top left and from the top right."""
    semi_magic: bool
    """Whether all rows have one sum, and all columns have one."""
    magic: bool
    """Whether the board is square, and both diagonals have that sum too."""


class _Squares(Sequence[Square]):
    """What both kinds of tour have in common: they are sequences of squares."""

    __slots__ = ("_inner", "_problem")
    _inner: _native.Tour | _native.Construction
    _problem: Problem

    @property
    def problem(self) -> Problem:
        """The problem that this is a tour of."""
        return self._problem

    @property
    def closed(self) -> bool:
        """Whether the tour ends with a move back to its first square, which is not repeated."""
        return self._inner.closed() if isinstance(self._inner, _native.Tour) else not self._problem.open

    @property
    def grid(self) -> list[list[int | None]]:
        """The step of each square, from 1, as rows from the top. A hole has None."""
        rows, columns = self._problem.size
        if self._problem._inner.is_graph():
            raise InputError("a tour of a graph has no grid; list(tour) has its vertices")
        if rows * columns > 10**8:
            raise InputError("this grid is too large: the limit is 10^8 squares held in memory")
        grid: list[list[int | None]] = [[None] * columns for _ in range(rows)]
        for step, (row, column) in enumerate(self, 1):
            grid[row - 1][column - 1] = step
        return grid

    def moves(self) -> Iterator[Move]:
        """The moves in order, the closing one included."""
        return pairwise(chain(self, self[: int(self.closed)]))

    def index(self, value: SquareLike, start: int = 0, stop: int = sys.maxsize) -> int:
        """The position of a square, from 0. The command counts steps from 1."""
        position = self._inner.position(self._problem._places.name(value))
        if position is None or position not in range(len(self))[start:stop]:
            raise ValueError(f"{value!r} is not in the tour")
        return position

    def count(self, value: SquareLike) -> int:
        """1 if the tour visits the square, else 0."""
        return int(value in self)

    def __contains__(self, value: Any) -> bool:
        try:
            self.index(value)
        except (TypeError, ValueError):
            return False
        return True

    def __len__(self) -> int:
        return self._inner.length()

    @overload
    def __getitem__(self, index: int) -> Square: ...
    @overload
    def __getitem__(self, index: slice) -> list[Square]: ...
    def __getitem__(self, index: int | slice) -> Square | list[Square]:
        try:
            positions = range(len(self))[index]
        except IndexError:
            raise IndexError(f"a tour of {len(self)} squares has no position {index}") from None
        if isinstance(positions, int):
            square: Square = self._fetch(positions, 1)[0]
            return square
        if len(positions) > 10**8:
            raise InputError("this slice is too large: the limit is 10^8 squares held in memory")
        if positions.step == 1:
            return self._fetch(positions.start, len(positions))
        return [self[position] for position in positions]

    def __iter__(self) -> Iterator[Square]:
        for first in range(0, len(self), _SQUARES_PER_FETCH):
            yield from self._fetch(first, _SQUARES_PER_FETCH)

    def _fetch(self, first: int, count: int) -> list[Square]:
        return self._problem._places.all(self._inner.squares(first, count))

    def __repr__(self) -> str:
        rows, columns = self._problem.size
        places = "vertices" if self._problem._inner.is_graph() else f"squares on {rows}x{columns}"
        return f"<{type(self).__name__}: {'closed' if self.closed else 'open'}, {len(self)} {places}>"

    def _repr_svg_(self) -> str:
        return self._problem._picture(self._inner)


class Tour(_Squares):
    """A verified tour: a sequence of (row, column) squares, or of a graph's vertices, in the order they are visited.

    It is equal to the list of those, and adds to a list as that would.

    `numpy.array(tour)` has a row for each square.

    `Tour(squares)` takes whatever `verify` does, and raises InputError with the faults if it is no tour. Without a
    `problem`, the board is the bounding rectangle, and the tour is closed if it can be, unless `open`.
    """

    __slots__ = ()
    _inner: _native.Tour

    def __init__(
        self, squares: Iterable[Any] | str, problem: ProblemLike | None = None, **options: Unpack[ProblemOptions]
    ) -> None:
        judged = judge(problem, squares, None, False, options, each=False)[0]
        if judged.tour is None:
            raise InputError("this is no tour: " + "; ".join(judged.report.splitlines()[1:6]))
        self._problem, self._inner = judged.problem, judged.tour
        if problem is None and judged.closes and not options.keys() & {"open", "closed", "end", "clues", "kind"}:
            closed = options | ProblemOptions(closed=True, holes=judged.problem.holes)
            judged = judge(None, list(self), None, False, closed, each=False)[0]
            if judged.tour is not None:
                self._problem, self._inner = judged.problem, judged.tour

    @classmethod
    def _wrap(cls, problem: Problem, native: _native.Tour) -> Tour:
        tour = cls.__new__(cls)
        tour._problem, tour._inner = problem, native
        return tour

    def format(self, format: str | None = None) -> str:
        """The tour as "asp", "grid", "csv", "algebraic", "index", "json", "tsplib" or "vertices".

        The default is the first, or on a graph the last. There is no final newline.
        """
        return self._inner.format(format or ("vertices" if self._problem._inner.is_graph() else "asp"))

    def stats(self) -> dict[str, Any]:
        """The numbers of "turns" and "crossings", and the list of each "symmetry" that the tour has.

        On a surface, in a box or on a graph these have no meaning, and each is None.
        """
        shape = self._inner.shape() if self._problem._inner.is_flat() else (None, None, None)
        return dict(zip(("turns", "crossings", "symmetry"), shape, strict=True))

    def sums(self) -> Sums | None:
        """The sums of the rows and columns, and whether the tour is magic. None in a box or on a graph."""
        if not self._problem._inner.has_sums():
            return None
        rows, columns, diagonals, semi_magic, magic = self._inner.sums()
        return Sums(tuple(rows), tuple(columns), diagonals, semi_magic, magic)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        if copy is False:
            raise ValueError("a tour cannot become an array without a copy")
        if self._problem._inner.is_graph():
            return numpy.array(list(self), dtype)
        return numpy.frombuffer(self._inner.packed(), "<i4").reshape(-1, 2).astype(int if dtype is None else dtype)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            return list(self) == other
        if not isinstance(other, Tour):
            return NotImplemented
        # On graphs, the same places may hold other vertices.
        return self._inner == other._inner and self._inner.vertices() == other._inner.vertices()

    def __add__(self, other: list[Square]) -> list[Square]:
        return list(self) + other

    def __radd__(self, other: list[Square]) -> list[Square]:
        return other + list(self)

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        return self.format("vertices" if self._problem._inner.is_graph() else "grid")

    def __getstate__(self) -> tuple[int, Problem, bool, bytes]:
        return PICKLE_VERSION, self._problem, self.closed, self._inner.packed()

    def __setstate__(self, state: tuple[int, Problem, bool, bytes]) -> None:
        check_pickle_version(state[0])
        _, self._problem, closed, packed = state
        self._inner = _native.Tour(self._problem._inner, closed, packed)


class Construction(_Squares):
    """A tour of up to 10^18 squares that is computed on demand. Indexing and `index` take constant time.

    It comes from `construct`.
    """

    __slots__ = ("_symmetry",)
    _inner: _native.Construction
    _symmetry: str | None

    def __init__(self) -> None:
        raise TypeError("a Construction comes from construct")

    def _build(self, problem: Problem, symmetry: str | None, job: _native.Job) -> Construction:
        answer = _native.construct(problem._inner, symmetry, job)
        if isinstance(answer, _native.Reason):
            raise NoTour(reason_from(answer, problem))
        self._problem, self._symmetry, self._inner = problem, symmetry, answer
        return self

    def to_tour(self) -> Tour:
        """The whole tour in memory, verified. The limit is 10^8 squares."""
        return Tour._wrap(self._problem, self._inner.to_tour())

    def format(self, format: str = "asp") -> str:
        """As for `Tour.format`, within the limit of `to_tour`."""
        return self.to_tour().format(format)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_tour().__array__(dtype, copy)

    def __getstate__(self) -> tuple[int, Problem, str | None]:
        return PICKLE_VERSION, self._problem, self._symmetry

    def __setstate__(self, state: tuple[int, Problem, str | None]) -> None:
        check_pickle_version(state[0])
        self._build(*state[1:], _running.job(None))
