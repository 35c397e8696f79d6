"""Many problems at once."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._arrays import is_array
from ._graphs import GraphLike
from ._keywords import ProblemOptions, Unpack, describe, for_native, size_text, warn
from ._places import Squares, Unread, nodes_named
from ._problem import Posed, Problem, ProblemLike, as_problem
from ._running import job, memory_text, natural

Inputs = Iterable[ProblemLike | os.PathLike[str]] | str | os.PathLike[str]


@dataclass(frozen=True)
class Row:
    """What became of one problem."""

    input: str
    """The name of its file, with its line if that is a stream; or else its size, or its place from 0."""
    answer: str | int
    """One of "tour", "none", "unknown" and "error"; or the count."""
    seconds: float
    """The time that it took."""
    tour: list[Any] | None = field(repr=False)
    """The squares or vertices in order. A plain board of over a million squares has none here: see `construct`."""
    error: str | None = field(repr=False)
    """Why the answer is "unknown" or "error"."""


def _listed(tour: _native.Tour, places: Squares | None) -> list[Any]:
    if places is None and (names := tour.vertices()) is not None:
        return nodes_named(names)
    return (places or Squares()).all(tour.squares(0, tour.length()))


def _rows(
    problems: Inputs,
    what: _native._What | None,
    time_limit: float | None,
    running: _native.Job,
    options: ProblemOptions,
) -> Iterator[Row]:
    job(time_limit)
    inputs: list[tuple[str, _native.Problem] | str] = []
    places: dict[str, Squares] = {}
    for place, each in enumerate([problems] if isinstance(problems, str | os.PathLike) else problems):
        if isinstance(each, Problem | Posed | GraphLike) or is_array(each):
            problem = as_problem(each, options)
            inputs.append((str(place), problem._inner))
            places[str(place)] = problem._places
        else:
            inputs.append(os.fspath(each) if isinstance(each, os.PathLike) else size_text(each))
    rules = describe(options if len(places) < len(inputs) else {}, Unread())
    rows = _native.Rows(inputs, for_native(rules), what, time_limit, running)

    def arriving() -> Iterator[Row]:
        for batch in iter(rows.advance, None):
            for name, answer, digits, seconds, tour, error, messages in batch:
                warn((f"{name}: {message}" for message in messages), 2)
                counted = answer if digits is None else int.from_bytes(digits, "little")
                yield Row(name, counted, seconds, tour and _listed(tour, places.get(name)), error)

    return arriving()


def solve_each(
    problems: Inputs,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[ProblemOptions],
) -> Iterator[Row]:
    """A Row for each problem, lazily and in order. They are solved on all threads, each within the `time_limit`.

    Text that is no size is the name of a file, and each graph of a file in graph6 is a problem of its own. A file that
    cannot be read gets a Row too.
    """
    return _rows(problems, None, time_limit, job(None, threads, seed=seed), options)


def count_each(
    problems: Inputs,
    *,
    limit: int | None = None,
    directed: bool = False,
    classes: bool = False,
    memory: int | str | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    **options: Unpack[ProblemOptions],
) -> Iterator[Row]:
    """As `solve_each`, with the answers of `count`."""
    what = directed, classes, natural(limit, "limit"), memory_text(memory)
    return _rows(problems, what, time_limit, job(None, threads), options)
