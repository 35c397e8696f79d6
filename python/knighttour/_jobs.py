"""Finding, explaining, generating and constructing.

Each releases the GIL, stops on Ctrl-C, raises OutOfTime after `time_limit` seconds, and fills in `stats`. `threads` is
the most threads to use, by default one for each core; no result depends on it. `options` are the keywords of `Problem`.
"""

from __future__ import annotations

import os
from dataclasses import dataclass

from . import _native
from ._keywords import Clue, ProblemOptions, SizeLike, Unpack, size_text
from ._places import Move, Square
from ._problem import Problem, ProblemLike, as_problem
from ._reason import NoTour, Reason, reason_from
from ._running import Stats, job
from ._tour import Construction, Tour


def solve(
    problem: ProblemLike,
    *,
    seed: int | None = None,
    proof: str | os.PathLike[str] | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Tour:
    """Find a tour, or raise NoTour with the reason why there is none.

    The same version, problem and seed give the same tour. With `proof="NAME"`, NoTour is raised only once NAME.lp,
    NAME.opb and NAME.pbp are written, which `python -m knighttour.referee NAME` checks.
    """
    problem = as_problem(problem, options)
    name, running = None if proof is None else os.fspath(proof), job(time_limit, threads, stats, seed)
    answer = _native.solve(problem._inner, running)
    if isinstance(answer, _native.Reason):
        if name is not None:
            answer.save_proof(problem._inner, name, running)
        refusal = NoTour(reason_from(answer, problem))
        if notes := answer.alternatives(problem._inner, job(time_limit, threads)):
            # As `add_note` would, which Python 3.10 lacks.
            vars(refusal)["__notes__"] = notes
        raise refusal
    return Tour._wrap(problem, answer)


@dataclass(frozen=True)
class Explanation:
    """The given moves and edges, the clues and the waypoints that together rule out a tour. It may take none."""

    moves: tuple[Move, ...]
    """The given moves at fault."""
    minimal: bool
    """Whether dropping any one of them leaves a tour. False if time ran out first."""
    reason: Reason
    """Why there is no tour with just these."""
    clues: tuple[Clue, ...] = ()
    """The clues at fault, each a square and its step."""
    edges: tuple[Move, ...] = ()
    """The given edges at fault."""
    through: tuple[Square, ...] = ()
    """The waypoints at fault, in their order."""


def explain(
    problem: ProblemLike,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Explanation | None:
    """Cut the given moves and clues down to a conflict that is minimal by inclusion. None if there is a tour."""
    problem = as_problem(problem, options)
    answer = _native.explain(problem._inner, job(time_limit, threads, stats, seed))
    if answer is None:
        return None
    (moves, minimal, reason, clues, edges, through), places = answer, problem._places
    others = tuple(places.numbered(clues)), tuple(places.moves(edges)), tuple(places.all(through))
    return Explanation(tuple(places.moves(moves)), minimal, reason_from(reason, problem, is_deduced=True), *others)


def generate(
    size: SizeLike,
    *,
    given_percent: float = 0,
    holes_percent: float = 0,
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
) -> Problem:
    """Make a random problem that has a closed tour, with these shares of given moves and holes."""
    return Problem._wrap(
        _native.generate(size_text(size), given_percent, holes_percent, job(time_limit, threads, stats, seed))
    )


def construct(
    size: ProblemLike,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Construction:
    """Build a tour of a plain board of up to 10^9 a side, without search, or raise NoTour.

    The tour may be `open`. `symmetry` is "half" or "quarter", for square boards that fit in memory.
    """
    symmetry = options.pop("symmetry", None)
    return Construction.__new__(Construction)._build(
        as_problem(size, options), symmetry, job(time_limit, threads, stats)
    )
