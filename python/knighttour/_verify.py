"""Checking and reading tours."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._keywords import ProblemOptions, Unpack, describe, for_native
from ._problem import Problem, ProblemLike
from ._tour import Tour
from ._written import Judged, TourLike, judge


@dataclass(frozen=True)
class Verdict:
    """Whether something is a tour. It is true if so, and `str` gives the command's report."""

    tour: Tour | None
    """The tour, if it is one."""
    closes: bool
    """Whether it is a tour whose last square is a move from its first."""
    problem: Problem
    """The problem that it was judged against."""
    _report: str = field(repr=False)
    _written: tuple[bytes, str | None] = field(repr=False)
    _line: int | None = field(default=None, repr=False, compare=False)
    _asked: tuple[dict[str, Any], bool, int] | None = field(default=None, repr=False, compare=False)

    def _question(self) -> tuple[_native._Question, int]:
        """What was asked, and which of its verdicts this is."""
        description, each, place = self._asked or (describe({}, base=self.problem), False, 0)
        return (for_native(description), *self._written, each), place

    @property
    def line(self) -> int | None:
        """The line of the text, from 1, on which the tour begins."""
        return self._line

    @property
    def faults(self) -> list[str]:
        """A sentence for each thing that is wrong, in the tour's own notation."""
        return self._report.splitlines()[1:]

    def __bool__(self) -> bool:
        return self.tour is not None

    def __str__(self) -> str:
        return self._report


def _verdict(judged: Judged, each: bool, place: int) -> Verdict:
    problem, tour, closes, report, line, text, description = judged
    found = None if tour is None else Tour._wrap(problem, tour)
    return Verdict(found, closes, problem, report, text, line, (description, each, place))


def verify(
    problem: ProblemLike | None,
    tour: TourLike,
    *,
    format: str | None = None,
    partial: bool = False,
    **options: Unpack[ProblemOptions],
) -> Verdict:
    """Check a tour against a problem, which takes the keywords of `Problem` too.

    The tour is a Tour, a list of squares, vertices or indices, a grid of step numbers as rows or an array,
    or text in any notation (or in `format`), perhaps in a file that is given as a Path.
    In a grid, None and NaN are holes. With `partial` it may
    leave squares out, which are holes in the problem of the Verdict.

    With None for the problem, the board is the tour's bounding rectangle, and the tour may be open
    or closed. Text that fits no notation raises InputError. Of several tours this judges the first
    that has a fault, or else the first, with a warning.
    """
    return _verdict(judge(problem, tour, format, partial, options, each=False)[0], False, 0)


def verify_each(
    problem: ProblemLike | None,
    tours: str | bytes | os.PathLike[str],
    *,
    format: str | None = None,
    partial: bool = False,
    **options: Unpack[ProblemOptions],
) -> list[Verdict]:
    """As `verify`, with a Verdict on each tour of a text, in order."""
    all_judged = judge(problem, tours, format, partial, options, each=True)
    return [_verdict(judged, True, place) for place, judged in enumerate(all_judged)]
