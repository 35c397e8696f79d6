"""Finding, explaining, generating, listing, counting and constructing.

Each releases the GIL, stops on Ctrl-C, and raises OutOfTime after `time_limit` seconds. `threads` is the most
threads to use, by default one for each core; no result depends on it.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from . import _native
from ._errors import InputError, NoTour, Reason, reason_from
from ._problem import Move, Problem, ProblemLike, SizeLike, as_problem, sides
from ._tour import Construction, Tour


def natural(number: int | None, what: str, least: int = 0) -> int | None:
    if number is not None and not least <= operator.index(number) < 2**64:
        raise InputError(f"the {what} is {number}, but must be from {least} to 2^64 - 1")
    return number


def thread_count(threads: int | None) -> int | None:
    return natural(threads, "number of threads", least=1)


def solve(
    problem: ProblemLike, *, seed: int | None = None, time_limit: float | None = None, threads: int | None = None
) -> Tour:
    """Find a tour, or raise NoTour with the reason why there is none.

    The same version, problem and seed give the same tour.
    """
    problem = as_problem(problem)
    answer = _native.solve(problem._inner, natural(seed, "seed"), time_limit, thread_count(threads))
    if isinstance(answer, tuple):
        raise NoTour(reason_from(answer))
    return Tour._wrap(problem, answer)


@dataclass(frozen=True)
class Explanation:
    """The given moves that rule out a tour."""

    moves: tuple[Move, ...]
    """Given moves that no tour makes all of. Empty when the board alone is at fault."""
    minimal: bool
    """Whether dropping any one of them leaves a tour. False if time ran out first."""
    reason: Reason
    """Why there is no tour with just these moves."""


def explain(
    problem: ProblemLike, *, seed: int | None = None, time_limit: float | None = None, threads: int | None = None
) -> Explanation | None:
    """Cut the given moves down to a conflict that is minimal by inclusion. None if there is a tour."""
    answer = _native.explain(as_problem(problem)._inner, natural(seed, "seed"), time_limit, thread_count(threads))
    return None if answer is None else Explanation(tuple(answer[0]), answer[1], reason_from(answer[2]))


def generate(
    size: SizeLike,
    *,
    given_percent: float = 0,
    holes_percent: float = 0,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Problem:
    """Make a random problem that has a closed tour, with these shares of given moves and holes."""
    natural(seed, "seed")
    return Problem._wrap(
        _native.generate(sides(size), given_percent, holes_percent, seed, time_limit, thread_count(threads))
    )


def _bytes(size: int | str | None) -> int | None:
    if not isinstance(size, str):
        return natural(size, "memory", least=1)
    match = re.fullmatch(r"([0-9]+\.?[0-9]*) ?([KMGT]?)I?B?", size.strip().upper())
    if not match:
        raise InputError(f"the memory is {size!r}; give a size such as 500M or 2G")
    return _bytes(int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " ")))


def count(
    problem: ProblemLike,
    *,
    limit: int | None = None,
    directed: bool = False,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> int:
    """The exact number of tours, or `limit` if that is smaller.

    A tour and its reverse count once, unless `directed`. Raises MemoryError rather than use more
    than `memory` (bytes, or text such as "2G"; by default most of what is free).
    """
    digits = _native.count(
        as_problem(problem)._inner, directed, natural(limit, "limit"), _bytes(memory), time_limit, thread_count(threads)
    )
    return int.from_bytes(digits, "little")


def _each(problem: Problem, finder: _native.Tours) -> Iterator[Tour]:
    while (tour := finder.advance()) is not None:
        yield Tour._wrap(problem, tour)


def tours(
    problem: ProblemLike,
    *,
    limit: int | None = None,
    directed: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Iterator[Tour]:
    """Every tour once, lazily: the command's `list`. The time limit runs from this call."""
    problem = as_problem(problem)
    finder = _native.Tours(problem._inner, None, directed, time_limit, thread_count(threads))
    return islice(_each(problem, finder), natural(limit, "limit"))


class Search(Iterator[Tour]):
    """A textbook search under way: an iterator over the tours that it finds. It comes from `search`."""

    _finder: _native.Tours
    _tours: Iterator[Tour]

    def __next__(self) -> Tour:
        return next(self._tours)

    @property
    def visits(self) -> int:
        """How often a square has been placed on the path, the start included."""
        return self._finder.effort()[0]

    @property
    def backtracks(self) -> int:
        """How often a square has been taken off the path."""
        return self._finder.effort()[1]


def search(problem: ProblemLike, *, method: str = "warnsdorff", time_limit: float | None = None) -> Search:
    """Begin a textbook search: "backtrack", "degree" or "warnsdorff". The time limit runs from this call."""
    problem, begun = as_problem(problem), Search()
    begun._finder = _native.Tours(problem._inner, method, True, time_limit, None)
    begun._tours = _each(problem, begun._finder)
    return begun


def construct(
    size: SizeLike,
    *,
    open: bool = False,
    symmetry: str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Construction:
    """Build a tour of a plain board of up to 10^9 a side, without search, or raise NoTour.

    `symmetry` is "half" or "quarter", for square boards that fit in memory.
    """
    return Construction.__new__(Construction)._build(
        Problem(size, open=open), symmetry, time_limit, thread_count(threads)
    )
