"""Help with a tour that is made by hand."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._keywords import ProblemOptions, Unpack
from ._places import Square, SquareLike
from ._problem import Problem, ProblemLike, as_problem
from ._reason import Reason, reason_from
from ._running import Stats, job


@dataclass(frozen=True)
class Advice:
    """What `advise` has to say. `str` gives it in words."""

    kind: str
    """One of "next" (the tour can be finished), "finished" and "spoilt" (it is proved that no tour begins so)."""
    message: str
    """Why to go to the next square, or what else is the case."""
    square: Square | None
    """Where to go next."""
    step: int | None
    """The step of that square; or the one that spoilt the tour, which is 0 if there never was one."""
    reason: Reason | None
    """Why no tour begins with the path up to that step."""

    def __str__(self) -> str:
        return self.message


def advise(
    problem: ProblemLike,
    path: str | Iterable[SquareLike],
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Advice:
    """Whether a tour begins with `path`; and if so where to go next, or if not which step spoilt it."""
    problem = as_problem(problem, options)
    places = problem._places
    squares = path if isinstance(path, str) else [places.name(square) for square in path]
    kind, message, square, step, refuted = _native.advise(problem._inner, squares, job(time_limit, threads, stats))
    reason = refuted and reason_from(refuted[0], Problem._wrap(refuted[1], places))
    return Advice(kind, message, places.one(square), step, reason)
