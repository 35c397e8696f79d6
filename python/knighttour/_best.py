"""The best tour."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._errors import InputError
from ._places import Square
from ._problem import Problem, ProblemLike, ProblemOptions, Unpack, as_problem
from ._reason import NoTour, reason_from
from ._running import Stats, job
from ._tour import Tour


@dataclass(frozen=True)
class Best:
    """The best tour that was found, and how much better any could be."""

    tour: Tour
    """Its problem has the squares that are left out as holes."""
    measure: str
    """The name of what is counted: "turns", "crossings" or "squares"."""
    value: int
    """How many of those the tour has."""
    bound: int
    """It is proved that no tour does better than this."""
    left_out: tuple[Square, ...]
    """The squares that the tour does not visit. Only the measure "squares" leaves any."""

    @property
    def optimal(self) -> bool:
        """Whether the value meets the bound."""
        return self.value == self.bound

    def __repr__(self) -> str:
        return f"<Best: {self.value} {self.measure}, {'optimal' if self.optimal else f'bound {self.bound}'}>"

    def _repr_svg_(self) -> str:
        return self.tour._repr_svg_()


def best(
    problem: ProblemLike,
    *,
    fewest: str | None = None,
    most: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Best:
    """Look for the tour with the `fewest` or `most` "turns", "crossings" or "squares".

    The last is the shortest or longest cycle, or path if the problem is open. Without `time_limit` the effort is fixed,
    and the seed decides the tour. With it, the search goes on until then or until the tour is optimal. OutOfTime is
    raised only if either finds nothing. After Ctrl-C, the KeyboardInterrupt has any best so far as its `best`.
    """
    if (fewest is None) == (most is None):
        raise InputError("give one of `fewest` and `most`, as in fewest='turns' or most='squares'")
    problem = as_problem(problem, options)
    running = job(time_limit, threads, stats, seed)
    answer, interrupt = _native.best(problem._inner, fewest is None, fewest or most or "", running)
    if isinstance(answer, _native.Reason):
        raise NoTour(reason_from(answer, problem))
    tour, visited, measure, value, bound, left_out = answer
    places = problem._places
    found = Best(Tour._wrap(Problem._wrap(visited, places), tour), measure, value, bound, tuple(places.all(left_out)))
    if interrupt is not None:
        vars(interrupt)["best"] = found
        raise interrupt
    return found
