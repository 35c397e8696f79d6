"""What every long call takes: a seed, a time limit, threads, and a place for its figures."""

from __future__ import annotations

import operator
from dataclasses import dataclass

from . import _native
from ._errors import InputError


@dataclass(frozen=True)
class Phase:
    """One phase of a job. Its words are for people, and may change between versions."""

    seconds: float
    """The time that it took in all."""
    amount: int
    """Its last measure, such as the number of cycles that were left."""
    unit: str
    """What `amount` counts."""


class Stats:
    """Figures about a job. Pass one as `stats`, and it is filled in however the job ends.

    It holds the last job that it was given to. `str` gives the table that the command prints.
    """

    __slots__ = ("_inner",)

    def __init__(self) -> None:
        self._inner = _native.Stats()

    @property
    def phases(self) -> dict[str, Phase]:
        """Each phase by name, in the order they first came."""
        return {name: Phase(seconds, amount, unit) for name, seconds, amount, unit in self._inner.phases()}

    @property
    def seconds(self) -> float:
        """The time from the call to its end; for an iterator, to its last tour."""
        return self._inner.seconds()

    def __str__(self) -> str:
        return str(self._inner)

    def __repr__(self) -> str:
        return f"<Stats: {self.seconds:.4f} s in {len(self.phases)} phases>"


def natural(number: int | None, what: str, least: int = 0) -> int | None:
    if number is not None and not least <= operator.index(number) < 2**64:
        raise InputError(f"the {what} is {number}, but must be from {least} to 2^64 - 1")
    return number


def memory_text(memory: int | str | None) -> str | None:
    return memory if memory is None or isinstance(memory, str) else str(natural(memory, "memory", least=1))


def job(
    time_limit: float | None, threads: int | None = None, stats: Stats | None = None, seed: int | None = None
) -> _native.Job:
    if stats is not None and not isinstance(stats, Stats):
        raise TypeError("stats takes a knighttour.Stats(), which the call fills in")
    figures = None if stats is None else stats._inner
    return _native.Job(natural(seed, "seed"), time_limit, natural(threads, "number of threads", least=1), figures)
