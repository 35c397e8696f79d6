"""The ways in which a job can end without an answer, or with the answer "no"."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._native import _ReasonParts


@dataclass(frozen=True)
class Reason:
    """Why a problem has no tour. `str` gives the sentence that the command prints."""

    kind: str
    """A stable name for the kind of proof, such as "colours" or "dead-end"."""
    message: str
    """The proof in words."""
    squares: tuple[tuple[int, int], ...]
    """The squares at fault."""
    neighbours: tuple[tuple[int, int], ...]
    """The squares that those at fault can reach."""
    moves: tuple[tuple[tuple[int, int], tuple[int, int]], ...]
    """The moves at fault."""
    figures: dict[str, int] = field(hash=False)
    """The numbers in the proof, such as {"light": 32, "dark": 30}."""
    weights: tuple[tuple[int, int], ...] = ()
    """In a refutation by counting, the weights of leaving and of entering each of `squares`."""

    def __str__(self) -> str:
        return self.message


def reason_from(parts: _ReasonParts) -> Reason:
    kind, message, squares, neighbours, moves, figures, weights = parts
    return Reason(kind, message, tuple(squares), tuple(neighbours), tuple(moves), dict(figures), tuple(weights))


class InputError(ValueError):
    """The input is malformed, ambiguous or past a limit. The message is the command's."""


class NoTour(Exception):
    """It is proved that there is no tour."""

    reason: Reason
    """The proof."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class OutOfTime(TimeoutError):
    """The time limit ran out. This says nothing of whether there is a tour."""
