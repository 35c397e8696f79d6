"""Tours one after another: all of them, some at random, or those of a textbook search with each of its steps."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import _native
from ._errors import InputError
from ._keywords import ProblemOptions, Unpack, warn
from ._places import Square
from ._problem import Problem, ProblemLike, as_problem
from ._reason import NoTour, reason_from
from ._running import Stats, job, memory_text, natural
from ._tour import Tour


class _Tours(Iterator[Tour]):
    _problem: Problem
    _finder: _native.Tours

    def __next__(self) -> Tour:
        tour = self._finder.advance()
        if tour is None:
            raise StopIteration
        return Tour._wrap(self._problem, tour)


def tours(
    problem: ProblemLike,
    *,
    limit: int | None = None,
    directed: bool = False,
    classes: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Iterator[Tour]:
    """Every tour once, lazily: the command's `list`. The time limit runs from this call.

    With `classes` it gives one of the tours that differ by a rotation or reflection that keeps the problem.
    Threads that share the iterator get each tour once between them. Once it has raised, it raises every time.
    """
    begun = _Tours()
    begun._problem = problem = as_problem(problem, options)
    begun._finder = _native.Tours(
        problem._inner, None, directed, classes, natural(limit, "limit"), job(time_limit, threads, stats)
    )
    return begun


def sample(
    problem: ProblemLike,
    number: int = 1,
    *,
    seed: int | None = None,
    directed: bool = False,
    approximate: bool = False,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Iterator[Tour]:
    """So many tours, lazily, each drawn uniformly and by itself; or NoTour. The time limit runs from this call.

    Raises MemoryError where that is out of reach in `memory`, which is as for `count`. `approximate` reaches any board
    that `solve` does, with tours that are well mixed but neither exactly uniform nor independent.
    """
    natural(number, "number of tours")
    begun, running = _Tours(), job(time_limit, threads, stats, seed)
    begun._problem = problem = as_problem(problem, options)
    answer = _native.Tours.sample(problem._inner, number, directed, approximate, memory_text(memory), running)
    if isinstance(answer, _native.Reason):
        raise NoTour(reason_from(answer, problem))
    begun._finder = answer
    return begun


@dataclass(frozen=True)
class Event:
    """One thing that a Search does. `str` gives it as a line of the command's trace."""

    kind: str
    """One of "place", "backtrack" or "tour"."""
    message: str
    """The event in words."""
    square: Square | None
    """The square that is put on the path, or taken off it."""
    step: int | None
    """Its step, from 1."""
    tour: Tour | None
    """The tour that the last placing completed."""

    def __str__(self) -> str:
        return self.message


class Search(_Tours):
    """A textbook search under way: an iterator over the tours that it finds. It comes from `search`."""

    @property
    def visits(self) -> int:
        """How often a square has been placed on the path, the start included."""
        return self._finder.effort()[0]

    @property
    def backtracks(self) -> int:
        """How often a square has been taken off the path."""
        return self._finder.effort()[1]

    def trace(self) -> Iterator[Event]:
        """Go on by one placing or backtrack at a time, with each tour after the placing that completes it."""
        problem = self._problem
        for kind, message, square, step, tour in iter(lambda: self._finder.next_event(problem._inner), None):
            found = None if tour is None else Tour._wrap(problem, tour)
            yield Event(kind, message, problem._places.one(square), step, found)

    def animate(self, output: str | os.PathLike[str] | None = None) -> bytes:
        """A page of HTML that plays the search from its beginning to its first tour; saved, if `output` is given.

        After 100,000 placings and backtracks the page ends, with a warning.
        """
        animation = self._finder.animate()
        if animation is None:
            raise InputError("a search is animated from its beginning, and this one is over")
        page, is_whole = animation
        warn([] if is_whole else ["the page holds no more placings and backtracks, so it ends without a tour"], 2)
        if output is not None:
            _native.write_whole(Path(output), page)
        return page


def search(
    problem: ProblemLike,
    *,
    method: str = "warnsdorff",
    time_limit: float | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Search:
    """Begin a textbook search: "backtrack", "degree" or "warnsdorff". The time limit runs from this call."""
    begun = Search()
    begun._problem = problem = as_problem(problem, options)
    begun._finder = _native.Tours(problem._inner, method, True, False, None, job(time_limit, None, stats))
    return begun
