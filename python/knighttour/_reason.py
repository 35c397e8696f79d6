"""Why a problem has no tour, and the deductions on the way there."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._problem import Problem
from ._running import job

if TYPE_CHECKING:
    from ._native import _DeductionParts

_Square = tuple[int, int]
_Move = tuple[_Square, _Square]


@dataclass(frozen=True)
class Deduction:
    """A step that settles some moves for every tour. `str` gives it as a sentence."""

    kind: str
    """A stable name for the rule: "forced", "full", "loop", "tight" or "colours". Later versions may add kinds."""
    message: str
    """The step in words."""
    squares: tuple[_Square, ...]
    """The squares that the rule is applied to."""
    premises: tuple[int, ...]
    """The numbers, from 1, of the earlier deductions that it rests on."""
    given: tuple[_Move, ...]
    """The given moves that it rests on."""
    made: tuple[_Move, ...]
    """The moves that every tour must make."""
    dropped: tuple[_Move, ...]
    """The moves that no tour can make."""
    directed: bool
    """If not, a move is made in one direction or the other, or dropped in both."""
    ends: tuple[_Square, ...]
    """The squares where an open tour must start or end."""
    dropped_ends: tuple[_Square, ...]
    """The squares where it cannot start, or cannot end, or can do neither."""

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Reason:
    """Why a problem has no tour. `str` gives the sentence that the command prints."""

    kind: str
    """A stable name for the kind of proof, such as "colours" or "dead-end"."""
    message: str
    """The proof in words."""
    squares: tuple[_Square, ...]
    """The squares at fault."""
    neighbours: tuple[_Square, ...]
    """The squares that those at fault can reach."""
    moves: tuple[_Move, ...]
    """The moves at fault."""
    figures: dict[str, int] = field(hash=False)
    """The numbers in the proof, such as {"light": 32, "dark": 30}."""
    weights: tuple[tuple[int, int], ...] = ()
    """In a refutation by counting, the weights of leaving and of entering each of `squares`."""

    def __str__(self) -> str:
        return self.message

    def _repr_svg_(self) -> str | None:
        """A pickle does not keep the problem, and so has no picture."""
        draw = vars(self).get("_draw")
        return None if draw is None else str(draw())

    def _plain_steps(self) -> list[_DeductionParts]:
        # A function until it is pickled, and then plain values.
        steps = vars(self).get("_steps", [])
        return list(steps() if callable(steps) else steps)

    @cached_property
    def deductions(self) -> tuple[Deduction, ...]:
        """The steps that lead from the problem to this reason, in order. They are worked out when first asked for."""
        steps: list[Any] = [[tuple(x) if isinstance(x, list) else x for x in step] for step in self._plain_steps()]
        return tuple(Deduction(*step) for step in steps)

    def __getstate__(self) -> dict[str, object]:
        state = {name: value for name, value in vars(self).items() if name not in ("deductions", "_steps", "_draw")}
        return state | {"_steps": steps} if (steps := self._plain_steps()) else state


class NoTour(Exception):
    """It is proved that there is no tour."""

    reason: Reason
    """The proof."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


def reason_from(inner: _native.Reason, problem: Problem, is_deduced: bool = False) -> Reason:
    """`problem` is the one that the reason is about. If it `is_deduced` already, any with the same places will do."""
    places = problem._places
    kind, message, squares, neighbours, moves, figures, weights = inner.parts()
    at_fault = tuple(places.all(squares)), tuple(places.all(neighbours)), tuple(places.moves(moves))
    reason = Reason(kind, message, *at_fault, dict(figures), tuple(weights))

    def named(step: _DeductionParts) -> _DeductionParts:
        kind, message, squares, premises, given, made, dropped, directed, ends, dropped_ends = step
        moves = places.moves(given), places.moves(made), places.moves(dropped)
        return (
            kind,
            message,
            places.all(squares),
            premises,
            *moves,
            directed,
            places.all(ends),
            places.all(dropped_ends),
        )

    vars(reason)["_steps"] = lambda: map(named, inner.deductions(None if is_deduced else problem._inner, job(None)))
    vars(reason)["_draw"] = lambda: problem._picture(inner)
    return reason
