"""Tours that Python holds as lists and arrays, written out so that the one reader judges them."""

from __future__ import annotations

import csv
import io
import os
from collections.abc import Hashable, Iterable, Sized
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, cast

from . import _native
from ._arrays import plain
from ._errors import InputError
from ._graphs import GraphLike
from ._keywords import ProblemOptions, as_bytes, check_grid_fits, for_native, warn
from ._places import BOARD
from ._problem import Posed, Problem, ProblemLike, as_problem, with_options

TourLike = str | bytes | os.PathLike[str] | Iterable[Any]


def _cell(value: object) -> str:
    if value is None or value != value:
        return "#"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _is_row(item: Any) -> bool:
    is_flat = isinstance(item, Sized) and isinstance(item, Iterable) and not isinstance(item, str | bytes)
    return is_flat and all(isinstance(cell, Real | str | None) for cell in item)


def _holds_each_step_once(rows: list[Any]) -> bool:
    steps: set[str] = set()
    for step in (_cell(cell) for row in rows for cell in row):
        # A list of squares repeats a number within its first few.
        if step in steps:
            return False
        if step != "#":
            steps.add(step)
    return len(rows) > 1 and any(steps == set(map(str, range(first, first + len(steps)))) for first in (0, 1))


def _is_grid(rows: list[Any]) -> bool:
    """Rows of two are squares, unless they hold each step once as only a grid does."""
    are_pairs = all(isinstance(row, Sized) and len(row) == 2 for row in rows)
    return (not are_pairs or _holds_each_step_once(rows)) and all(map(_is_row, rows))


def _by_name(vertices: list[Any], graph: Problem) -> bytes:
    names = dict(zip(graph.vertices or (), graph._inner.vertex_names(), strict=True))
    # Whatever is no vertex gets a name that none has.
    texts = (names[each] if isinstance(each, Hashable) and each in names else f"{each!r} " for each in vertices)
    return " ".join('"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"' for text in texts).encode()


def _text(tour: TourLike, format: str | None, graph: Problem | None) -> tuple[bytes, str | None]:
    """The text, and its notation if that is known."""
    if isinstance(tour, str | bytes):
        return as_bytes(tour), format
    if isinstance(tour, os.PathLike):
        return Path(tour).read_bytes(), format
    if isinstance(getattr(tour, "_inner", None), _native.Tour | _native.Construction):
        return cast(Any, tour).format("json").encode(), "json"
    items = list(plain(tour))
    if graph is not None and format in (None, "vertices"):
        return _by_name([tuple(item) if isinstance(item, list) else item for item in items], graph), "vertices"
    if items and all(isinstance(item, Real) for item in items):
        return f"[{', '.join(map(_cell, items))}]".encode(), format
    if items and _is_grid(items):
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in items)
        return text.getvalue().encode(), "csv"
    squares = [BOARD.name(square) for square in items]
    names = [square for square in squares if isinstance(square, str)]
    if names and len(names) < len(squares):
        raise InputError("give the squares all as (row, column) or all by name")
    if names:
        return " ".join(names).encode(), "algebraic"
    return f'{{"squares": {[list(square) for square in squares]}}}'.encode(), "json"


class Judged(NamedTuple):
    """The reader's word on one tour, and what it was asked."""

    problem: Problem
    tour: _native.Tour | None
    closes: bool
    report: str
    line: int | None
    text: tuple[bytes, str | None]
    description: dict[str, Any]


def judge(
    problem: ProblemLike | None, tour: TourLike, format: str | None, partial: bool, options: ProblemOptions, each: bool
) -> list[Judged]:
    # A Verdict keeps its description, which for a large graph would be a second copy of it.
    if isinstance(problem, GraphLike | Posed):
        problem = as_problem(problem, {})
    elif isinstance(problem, os.PathLike):
        problem, options = as_problem(problem, options), ProblemOptions(hole_char=options.get("hole_char"))
    said, places = with_options(problem, options, stacklevel=4)
    said["partial"], judged = bool(partial), []
    text = _text(tour, format, problem if isinstance(problem, Problem) and problem._inner.is_graph() else None)
    for board, found, closes, report, line, messages in _native.verify((for_native(said), *text, each)):
        check_grid_fits(said, board)
        warn(messages, stacklevel=3)
        judged.append(Judged(Problem._wrap(board, places), found, closes, report, line, text, said))
    return judged
