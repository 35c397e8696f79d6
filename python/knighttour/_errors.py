"""The ways in which a job can end without an answer, or with the answer "no"."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._reason import Reason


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
