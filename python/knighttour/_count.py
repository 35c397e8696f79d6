"""Counting: exactly, for each move or length, or by an estimate."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._errors import InputError
from ._keywords import ProblemOptions, Unpack, warn
from ._places import Move
from ._problem import Problem, ProblemLike, as_problem
from ._running import Stats, job, memory_text, natural

if TYPE_CHECKING:
    from ._cluster import Client
else:
    Client = Any


@dataclass(frozen=True)
class Estimate:
    """An unbiased estimate of a number of tours. `str` gives the value and its error, as the command does."""

    value: float
    """The estimate, which is infinite if it is too large for a float."""
    standard_error: float
    """The true count lies within two of these about 19 times in 20. It is 0 if the value is exact."""
    relative_error: float
    """The standard error as a share of the value."""
    log10: float
    """The logarithm of the value, which fits in a float when the value does not."""
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


class MoveCounts(Mapping[Move, int]):
    """Each move of a problem, with the number of tours that make it. `draw` makes a heat map of it.

    Unless it is `directed`, the smaller square of a move comes first. `dict` gives a copy that can be pickled.
    """

    problem: Problem
    """The problem that was counted."""
    total: int
    """The number of all tours."""
    directed: bool
    """Whether a move and its reverse are counted apart."""

    def __init__(self, problem: Problem, inner: _native.MoveCounts) -> None:
        self.problem, self.total, self.directed = problem, _number(inner.total()), inner.is_directed()
        counted, self._inner = inner.moves(), inner
        moves = problem._places.moves(move for move, _ in counted)
        self._counts = {move: _number(digits) for move, (_, digits) in zip(moves, counted, strict=True)}

    def __getitem__(self, move: Move) -> int:
        return self._counts[move]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"<MoveCounts: {len(self)} moves>"


def _number(digits: bytes) -> int:
    return int.from_bytes(digits, "little")


@overload
def count(
    problem: ProblemLike,
    *,
    estimate: Literal[True],
    seed: int | None = None,
    directed: bool = False,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> Estimate: ...
@overload
def count(
    problem: ProblemLike,
    *,
    moves: Literal[True],
    directed: bool = False,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> MoveCounts: ...
@overload
def count(
    problem: ProblemLike,
    *,
    limit: int | None = None,
    directed: bool = False,
    classes: bool = False,
    work_dir: str | os.PathLike[str] | None = None,
    client: Client | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> int: ...
def count(
    problem: ProblemLike,
    *,
    limit: int | None = None,
    directed: bool = False,
    classes: bool = False,
    estimate: bool = False,
    seed: int | None = None,
    moves: bool = False,
    work_dir: str | os.PathLike[str] | None = None,
    client: Client | None = None,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> int | Estimate | MoveCounts:
    """The exact number of tours, or `limit` if that is smaller.

    A tour and its reverse count once, unless `directed` or there are clues. With `classes`, so do tours that differ by
    a rotation or reflection that keeps the problem. Raises MemoryError rather than use more than `memory` (bytes, or
    text such as "2G"; by default most of what is free).

    `estimate` gives an Estimate instead, which `seed` decides; with a `time_limit` it works that long, and does not
    raise. `moves` gives the MoveCounts.

    `work_dir` keeps the states in a folder, and goes on from there if it is called again. The logger "knighttour" gets
    a forecast now and then, at the level INFO. With `client`, a `distributed.Client`, the work is done by its cluster,
    whose workers must have this package and see the folder under the same name.
    """
    if estimate + moves + (work_dir is not None) > 1:
        raise InputError("only one of `estimate`, `moves` and `work_dir` can be given")
    if seed is not None and not estimate:
        raise InputError("`seed` is for an `estimate`; an exact count has no random choices")
    if client is not None and work_dir is None:
        raise InputError("a `client` needs a `work_dir` that all its workers share")
    if isinstance(problem, str) and _native.size_range(problem):
        raise InputError(f"{problem} is a range, which `count_lengths` takes")
    problem, running = as_problem(problem, options), job(time_limit, threads, stats, seed)
    what = directed, classes, natural(limit, "limit"), memory_text(memory)
    if estimate:
        value, error, share, log10, text, warning = _native.estimate(problem._inner, what, running)
        warn([] if warning is None else [warning], 2)
        return Estimate(value, error, share, log10, text)
    if moves:
        return MoveCounts(problem, _native.MoveCounts(problem._inner, what, running))
    folder = None if work_dir is None else Path(work_dir)
    if folder is None or client is None:
        return _number(_native.count(problem._inner, what, folder, running))
    from ._cluster import count_on

    return _number(count_on(client, _native.FolderCount(problem._inner, what, folder, running), running))


def count_lengths(
    problem: ProblemLike,
    shortest: int | None = None,
    *,
    limit: int | None = None,
    directed: bool = False,
    classes: bool = False,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    stats: Stats | None = None,
    **options: Unpack[ProblemOptions],
) -> dict[int, int]:
    """The count for each number of columns in a range, such as "5x6..20", mostly by one sweep; "1..7" is of squares.

    A problem or a size stands for the longest board, and `shortest` is then the fewest columns. A hole or a forbidden
    move beyond a board's last column is left out there. The rest is as for `count`.
    """
    found, is_square = _native.size_range(problem) if isinstance(problem, str) else None, False
    if found is not None and shortest is None:
        problem, shortest, is_square = found
    elif found is not None or shortest is None:
        raise InputError("give either a range such as '5x6..20', or the longest board and `shortest`")
    if not 0 <= shortest < 2**32:
        raise InputError(f"a board cannot have {shortest} columns")
    what, running = (directed, classes, natural(limit, "limit"), memory_text(memory)), job(time_limit, threads, stats)
    counts = _native.count_lengths(as_problem(problem, options)._inner, shortest, is_square, what, running)
    return {columns: _number(digits) for columns, digits in counts}
