"""The keywords of a problem, and their way into the library's specification."""

from __future__ import annotations

import json
import operator
import reprlib
import typing
import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypedDict

from . import _native
from ._arrays import ArrayLike, is_grid, numbered_cells, plain
from ._errors import InputError
from ._places import BOARD, Nodes, Square, SquareLike, Squares, Unread

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    # Annotations must resolve at run time too. Python 3.10 has no Unpack, and any generic does for that.
    Unpack = getattr(typing, "Unpack", typing.Optional)

Clue = tuple[Square, int]
CluesLike = str | Mapping[Any, int] | Iterable[str | tuple[SquareLike, int]] | Iterable[Iterable[Any]] | ArrayLike
PathsLike = str | Iterable[str | Iterable[SquareLike]]
SizeLike = int | tuple[int, int] | tuple[int, int, int] | str
PieceLike = tuple[int, int] | str | Sequence[tuple[int, int] | str]


# The keywords that state constraints, any number of times or once.
_LISTS = ("given", "given_edges", "holes", "forbidden_moves", "forbidden_edges", "extra_moves", "clues", "waypoints")
_SINGLES = ("open", "start", "end", "symmetry", "uncrossed", "semi_magic", "magic", "cells", "kind")


class ProblemOptions(TypedDict, total=False):
    """The keywords of `Problem`, which every function that takes a problem takes too."""

    given: PathsLike
    given_edges: PathsLike
    holes: str | Iterable[SquareLike]
    forbidden_moves: PathsLike
    forbidden_edges: PathsLike
    clues: CluesLike
    open: bool | None
    closed: bool | None
    start: SquareLike | None
    end: SquareLike | None
    leaper: PieceLike | None
    kind: str | None
    cells: str | None
    surface: str | None
    layers: int | None
    extra_moves: PathsLike
    symmetry: str | None
    through: str | Iterable[SquareLike]
    uncrossed: bool
    semi_magic: bool
    magic: bool
    read_as: str | None
    hole_char: str | None
    facts_only: bool
    across: int | None
    threshold: float | str | None
    invert: bool


def size_text(size: object) -> str:
    if isinstance(size, str):
        return size
    size = plain(size)
    sides = size if isinstance(size, list | tuple) else (size, size)
    if not all(isinstance(side, Integral) and not isinstance(side, bool) for side in sides):
        raise TypeError(
            f"{reprlib.repr(size)}, of type {type(size).__name__}, is not a problem: give a Problem, a Puzzle, a size "
            "such as 8, (5, 6) or '5x6', the pathlib.Path of a file, a 2-D array as a mask, or a networkx graph"
        )
    if len(sides) not in (2, 3):
        raise InputError(f"{size!r} is not a size: give (rows, columns) or (layers, rows, columns)")
    return "x".join(map(str, sides))


def as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def warn(messages: Iterable[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=stacklevel + 1)


def _path(path: str | Iterable[SquareLike], places: Squares) -> str | list[str | Square]:
    if isinstance(path, str):
        return path
    if not isinstance(path, Iterable):
        raise TypeError(f"{path!r} is not a path: give text such as 'a1 b3', or a list of squares or vertices")
    squares = [places.name(square) for square in path]
    if len(squares) < 2:
        raise InputError(f"the path {squares!r} has no move")
    return squares


def _paths(paths: PathsLike, places: Squares) -> list[str | list[str | Square]]:
    return [_path(path, places) for path in ([paths] if isinstance(paths, str) else paths)]


def _piece(piece: PieceLike | None) -> str | list[str] | None:
    """One name or pair as text, or a list of them."""
    if piece is None or isinstance(piece, str):
        return piece
    parts: list[Any] = list(piece)
    if parts and all(isinstance(part, Iterable) for part in parts) and not all(str(part).isdigit() for part in parts):
        return [part if isinstance(part, str) else ",".join(map(str, part)) for part in parts]
    return ",".join(map(str, parts))


def _text(text: str) -> list[str]:
    return [text] if text.strip() else []


def _clue(places: Squares, square: SquareLike, step: int) -> tuple[str | Square, int]:
    if not 0 <= operator.index(step) < 2**31:
        raise InputError(f"the clue on {square!r} is {step}, but steps go from 1 to {2**31 - 1}")
    return places.name(square), operator.index(step)


def _clues(clues: Any, places: Squares) -> tuple[tuple[int, int] | None, list[Any]]:
    """The size if they are a grid, and each as text or as a square with its step."""
    if isinstance(clues, str):
        return None, _text(clues)
    each = list(clues.items() if isinstance(clues, Mapping) else plain(clues))
    # Two numbers may be a vertex and its step.
    are_pairs = isinstance(places, Nodes | Unread) and all(len(clue) == 2 for clue in each)
    if are_pairs or isinstance(clues, Mapping) or not is_grid(each):
        if other := next((clue for clue in each if not isinstance(clue, str) and len(clue) != 2), None):
            raise TypeError(f"{other!r} is neither a square with its step, nor a row of steps with 0 for blanks")
        return None, [clue if isinstance(clue, str) else _clue(places, *clue) for clue in each]
    size, cells = numbered_cells(each, "the grid of clues")
    return size, [_clue(places, square, int(step) if step % 1 == 0 else step) for square, step in cells.items()]


def _waypoints(squares: str | Iterable[SquareLike], places: Squares) -> list[str | list[str | Square]]:
    return [squares if isinstance(squares, str) else [places.name(square) for square in squares]]


def describe(options: ProblemOptions, places: Squares = BOARD, /, **rest: object) -> dict[str, Any]:
    """Everything that is said of a problem, in plain values."""
    for name in options.keys() - ProblemOptions.__annotations__.keys():
        raise TypeError(f"got an unexpected keyword argument {name!r}")
    holes, layers = options.get("holes", ()), options.get("layers")
    start, end = options.get("start"), options.get("end")
    is_open, is_closed = options.get("open"), options.get("closed")
    if layers is not None and not 1 <= operator.index(layers) < 2**32:
        raise InputError(f"a board cannot have {layers} layers")
    if (across := options.get("across")) is not None and not 0 <= operator.index(across) < 2**32:
        raise InputError(f"a picture cannot be {across} squares across")
    grid_size, clues = _clues(options.get("clues", ()), places)
    waypoints: list[Any] = _waypoints(options.get("through", ()), places)
    if grid_size and str(options.get("kind")).lower() == "zip":
        clues, waypoints = [], [*waypoints, [number for square, step in clues for number in (*square, step)]]
    return {
        "base": None,
        "sources": (),
        **{key: options.get(key) for key in ("hole_char", "across", "read_as")},
        "threshold": None if (grey := options.get("threshold")) is None else str(grey),
        "grid_size": grid_size,
        "vertices": [],
        "positions": [],
        "size": None,
        "given": _paths(options.get("given", ()), places),
        "given_edges": _paths(options.get("given_edges", ()), places),
        "holes": _text(holes) if isinstance(holes, str) else [places.name(hole) for hole in holes],
        "forbidden_moves": _paths(options.get("forbidden_moves", ()), places),
        "forbidden_edges": _paths(options.get("forbidden_edges", ()), places),
        "extra_moves": _paths(options.get("extra_moves", ()), places),
        "clues": clues,
        "open": bool(is_open) or (is_closed is not None and not is_closed),
        "closed": bool(is_closed) or (is_open is not None and not is_open),
        "is_open_by_default": grid_size is not None and rest.get("base") is None,
        "start": None if start is None else places.name(start),
        "end": None if end is None else places.name(end),
        "leaper": _piece(options.get("leaper")),
        "surface": options.get("surface"),
        "layers": layers,
        **{key: options.get(key) for key in ("symmetry", "cells", "kind")},
        "waypoints": waypoints,
        **{key: bool(options.get(key)) for key in ("uncrossed", "semi_magic", "magic", "facts_only", "invert")},
        "partial": False,
    } | rest


def for_native(description: Mapping[str, Any]) -> _native._Description:
    """The problem that a description adds to, its inputs, and the rest as the library's `Spec`."""
    # A Verdict that an earlier release pickled lacks the later keys.
    said = describe({}) | dict(description)
    piece = said["leaper"]
    spec = {key: said[key] for key in ("size", "layers", "surface", "closed", "hole_char", "across", "facts_only")}
    spec |= {key: said[key] for key in ("read_as", "vertices", "positions", "partial", "threshold", "invert")}
    spec["leaper" if piece is None or isinstance(piece, str) else "leapers"] = piece
    spec["open_unless_closed"] = said["is_open_by_default"]
    lists = {key.removesuffix("_moves"): said[key] for key in _LISTS}
    spec["constraints"] = lists | {key: [said[key]] for key in _SINGLES if said[key] is not None}
    return said["base"] and said["base"]._inner, said["sources"], json.dumps(spec, default=operator.index)


def check_grid_fits(description: Mapping[str, Any], problem: _native.Problem) -> None:
    if (size := description.get("grid_size")) not in (None, problem.size()):
        raise InputError(f"the grid of clues is {size_text(size)}, but the board is {size_text(problem.size())}")
