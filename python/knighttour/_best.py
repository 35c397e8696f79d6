"""The best tour."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from . import _native
from ._errors import InputError
from ._keywords import ProblemOptions, Unpack, warn
from ._places import Square
from ._problem import Problem, ProblemLike, as_problem
from ._reason import NoTour, reason_from
from ._running import Stats, job
from ._tour import Tour


class Measure(NamedTuple):
    """How a tour does by one goal."""

    name: str
    value: int
    bound: int
    """It is proved that no tour does better than this, unless it differs by an earlier goal."""


class BestOptions(ProblemOptions, total=False):
    """The keywords of `Problem`, and the goals, whose order among each other matters."""

    fewest: str | Iterable[str] | None
    most: str | Iterable[str] | None
    goals: str | Iterable[str] | None


@dataclass(frozen=True)
class Best:
    """The best tour that was found, and how much better any could be."""

    tour: Tour
    """Its problem has the squares that are left out as holes."""
    measure: str
    """The name of what the first goal counts, such as "turns" or "angle-90"."""
    value: int
    """How many of those the tour has."""
    bound: int
    """It is proved that no tour does better than this."""
    left_out: tuple[Square, ...]
    """The squares that the tour does not visit. Only the measure "squares" leaves any."""
    later: tuple[Measure, ...] = ()
    """The same for each goal that breaks ties."""

    @property
    def optimal(self) -> bool:
        """Whether the value meets the bound, for every goal."""
        return self.value == self.bound and all(each.value == each.bound for each in self.later)

    def __repr__(self) -> str:
        measures = [Measure(self.measure, self.value, self.bound), *self.later]
        told = (
            f"{value} {name}, {'optimal' if value == bound else f'bound {bound}'}" for name, value, bound in measures
        )
        return f"<Best: {'; '.join(told)}>"

    def _repr_svg_(self) -> str:
        return self.tour._repr_svg_()


def _take_goals(options: dict[str, Any]) -> list[str]:
    goals: list[str] = []
    for key in [key for key in options if key in ("fewest", "most", "goals")]:
        named = options.pop(key)
        for name in [named] if isinstance(named, str) else named or ():
            goals.append(name if key == "goals" else f"{key} {name}")
    if not goals:
        raise InputError("give `fewest` or `most`, as in fewest='turns' or most='squares'")
    return goals


def best(
    problem: ProblemLike,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[BestOptions],
) -> Best:
    """Look for the tour with the `fewest` or `most` "turns", "crossings", "acute", "obtuse", "angle-90" or "squares".

    The last is the shortest or longest cycle, or path if the problem is open. Of several goals the one that is written
    first decides, and the later ones break ties. Each keyword takes a list too, and `goals` any order, as in
    ["most squares", "fewest turns", "most acute"].

    Without `time_limit` the effort is fixed, and the seed decides the tour. With it, the search goes on until then or
    until the tour is optimal. OutOfTime is raised only if either finds nothing. After Ctrl-C, the KeyboardInterrupt has
    any best so far as its `best`.
    """
    rest: dict[str, Any] = dict(options)
    goals = _take_goals(rest)
    problem = as_problem(problem, cast(ProblemOptions, rest))
    answer, interrupt = _native.best(problem._inner, goals, job(time_limit, threads, stats, seed))
    if isinstance(answer, _native.Reason):
        raise NoTour(reason_from(answer, problem))
    (tour, visited, (first, *later), left_out, advice), places = answer, problem._places
    shown = Tour._wrap(Problem._wrap(visited, places), tour)
    found = Best(shown, *first, tuple(places.all(left_out)), tuple(Measure(*each) for each in later))
    if interrupt is not None:
        vars(interrupt)["best"] = found
        raise interrupt
    warn(advice, stacklevel=2)
    return found
