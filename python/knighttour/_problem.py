"""Problems."""

from __future__ import annotations

import json
import operator
import os
import typing
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _native
from ._errors import InputError
from ._graphs import Edges, GraphLike, as_networkx
from ._places import BOARD, Move, Nodes, Square, SquareLike, Squares, Unread, nodes_named
from ._running import job

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    # Annotations must resolve at run time too. Python 3.10 has no Unpack, and any generic does for that.
    Unpack = getattr(typing, "Unpack", typing.Optional)

Clue = tuple[Square, int]
CluesLike = str | Mapping[Any, int] | Iterable[str | tuple[SquareLike, int]]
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
    holes: Iterable[SquareLike]
    forbidden_moves: Iterable[tuple[SquareLike, SquareLike]]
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
    extra_moves: Iterable[tuple[SquareLike, SquareLike]]
    symmetry: str | None
    through: str | Iterable[SquareLike]
    uncrossed: bool
    semi_magic: bool
    magic: bool


def size_text(size: SizeLike) -> str:
    if isinstance(size, str):
        return size
    sides: Any = size if isinstance(size, Sequence) else (size, size)
    if len(sides) not in (2, 3):
        raise InputError(f"{size!r} is not a size: give (rows, columns) or (layers, rows, columns)")
    return "x".join(str(operator.index(side)) for side in sides)


def as_bytes(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def warn(messages: Iterable[str], stacklevel: int) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=stacklevel + 1)


def _path(path: str | Iterable[SquareLike], places: Squares) -> str | list[str | Square]:
    if isinstance(path, str):
        return path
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


def _moves(moves: Iterable[tuple[SquareLike, SquareLike]], places: Squares) -> list[tuple[str | Square, str | Square]]:
    return [(places.name(source), places.name(target)) for source, target in moves]


def _clue(places: Squares, square: SquareLike, step: int) -> tuple[str | Square, int]:
    if not 0 <= operator.index(step) < 2**31:
        raise InputError(f"the clue on {square!r} is {step}, but steps go from 1 to {2**31 - 1}")
    return places.name(square), operator.index(step)


def _clues(clues: CluesLike, places: Squares) -> list[str | tuple[str | Square, int]]:
    each = clues.split() if isinstance(clues, str) else clues.items() if isinstance(clues, Mapping) else clues
    return [clue if isinstance(clue, str) else _clue(places, *clue) for clue in each]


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
    return {
        "base": None,
        "sources": (),
        "hole_char": None,
        "across": None,
        "facts_only": False,
        "read_as": None,
        "vertices": [],
        "positions": [],
        "size": None,
        "given": _paths(options.get("given", ()), places),
        "given_edges": _paths(options.get("given_edges", ()), places),
        "holes": holes.split() if isinstance(holes, str) else [places.name(hole) for hole in holes],
        "forbidden_moves": _moves(options.get("forbidden_moves", ()), places),
        "forbidden_edges": _paths(options.get("forbidden_edges", ()), places),
        "extra_moves": _moves(options.get("extra_moves", ()), places),
        "clues": _clues(options.get("clues", ()), places),
        "open": bool(is_open) or (is_closed is not None and not is_closed),
        "closed": bool(is_closed) or (is_open is not None and not is_open),
        "is_open_by_default": False,
        "start": None if start is None else places.name(start),
        "end": None if end is None else places.name(end),
        "leaper": _piece(options.get("leaper")),
        "surface": options.get("surface"),
        "layers": layers,
        **{key: options.get(key) for key in ("symmetry", "cells", "kind")},
        "waypoints": _waypoints(options.get("through", ()), places),
        **{key: bool(options.get(key)) for key in ("uncrossed", "semi_magic", "magic")},
        "partial": False,
    } | rest


def for_native(description: Mapping[str, Any]) -> _native._Description:
    """The problem that a description adds to, its inputs, and the rest as the library's `Spec`."""
    # A Verdict that an earlier release pickled lacks the later keys.
    said = describe({}) | dict(description)
    piece = said["leaper"]
    spec = {key: said[key] for key in ("size", "layers", "surface", "closed", "hole_char", "across", "facts_only")}
    spec |= {key: said[key] for key in ("read_as", "vertices", "positions", "partial")}
    spec["leaper" if piece is None or isinstance(piece, str) else "leapers"] = piece
    spec["open_unless_closed"] = said["is_open_by_default"]
    lists = {key.removesuffix("_moves"): said[key] for key in _LISTS}
    spec["constraints"] = lists | {key: [said[key]] for key in _SINGLES if said[key] is not None}
    return said["base"] and said["base"]._inner, said["sources"], json.dumps(spec, default=operator.index)


def _build(description: Mapping[str, Any], stacklevel: int = 3) -> _native.Problem:
    problem, messages = _native.Problem.build(for_native(description))
    warn(messages, stacklevel)
    return problem


def _describe_graph(graph: Edges, options: ProblemOptions, stacklevel: int) -> dict[str, Any]:
    if graph.has_weights:
        warn(["the graph's weights are ignored: any tour is an answer, and its weight is not minimised"], stacklevel)
    said = describe(options, graph.places, vertices=graph.places.texts(), positions=graph.positions)
    return said | {"extra_moves": [graph.numbers, *said["extra_moves"]]}


class Problem:
    """A board and a piece, or a graph; and the moves that a tour must or must not make. It cannot be changed.

    In place of a `size` it takes a networkx graph. On a graph, a vertex stands wherever a square would.

    `given` is one path as text, such as "a1 b3 c5", or a list of paths, each as text or as a list of
    squares; a move is a path of two. `given_edges` are the same, but may be made in either direction, and
    `forbidden_edges` in neither. `leaper` is (a, b), a name such as "zebra" or "king", or a list
    of those for a piece that has all their leaps. `surface` is "cylinder", "torus", "moebius" or "klein".
    `layers` cuts the rows into the layers of a box, as the size (2, 3, 4) does. `extra_moves` may be
    made too, each in its own direction. `clues` says at which step, from 1, some squares are visited, as
    {"e2": 5}, as pairs, or as "e2=5 c3=6". `closed=False` is `open=True`, and the reverse. With neither, the tour is
    closed unless it has an `end` or comes from a grid of clues. `symmetry` is a turn or reflection that must leave the
    tour's moves as they are: "half", "quarter", "left-right", "top-bottom", "diagonal" or "antidiagonal". `through` has
    squares that are visited in that order, with any others between. With `uncrossed` no two moves cross. `semi_magic`
    asks for one sum of the steps in every row and one in every column, and `magic` for that sum along the diagonals
    too. `cells="hex"` makes the cells hexagons. `kind` is "knight", "hidato", "numbrix" or "zip": it decides the piece,
    which is otherwise the knight, and makes the tour open. `str` gives the problem as facts.
    """

    __slots__ = ("_inner", "_nodes")
    _inner: _native.Problem
    _nodes: Squares | None

    def __init__(
        self,
        size: SizeLike | GraphLike,
        *,
        given: PathsLike = (),
        given_edges: PathsLike = (),
        holes: Iterable[SquareLike] = (),
        forbidden_moves: Iterable[tuple[SquareLike, SquareLike]] = (),
        forbidden_edges: PathsLike = (),
        clues: CluesLike = (),
        open: bool | None = None,
        closed: bool | None = None,
        start: SquareLike | None = None,
        end: SquareLike | None = None,
        leaper: PieceLike | None = None,
        kind: str | None = None,
        cells: str | None = None,
        surface: str | None = None,
        layers: int | None = None,
        extra_moves: Iterable[tuple[SquareLike, SquareLike]] = (),
        symmetry: str | None = None,
        through: str | Iterable[SquareLike] = (),
        uncrossed: bool = False,
        semi_magic: bool = False,
        magic: bool = False,
    ) -> None:
        options = ProblemOptions(
            given=given,
            given_edges=given_edges,
            holes=holes,
            forbidden_moves=forbidden_moves,
            forbidden_edges=forbidden_edges,
            clues=clues,
            open=open,
            closed=closed,
            start=start,
            end=end,
            leaper=leaper,
            kind=kind,
            cells=cells,
            surface=surface,
            layers=layers,
            extra_moves=extra_moves,
            symmetry=symmetry,
            through=through,
            uncrossed=uncrossed,
            semi_magic=semi_magic,
            magic=magic,
        )
        said, self._nodes = with_options(size, options, stacklevel=3)
        self._inner = _build(said)

    @classmethod
    def _wrap(cls, native: _native.Problem, nodes: Squares | None = None) -> Problem:
        problem = cls.__new__(cls)
        problem._inner, problem._nodes = native, nodes
        return problem

    @property
    def _places(self) -> Squares:
        if self._nodes is None:
            self._nodes = Nodes(nodes_named(self._inner.vertex_names())) if self._inner.is_graph() else BOARD
        return self._nodes

    @classmethod
    def from_edges(
        cls,
        edges: Iterable[Iterable[Hashable]],
        *,
        directed: bool = False,
        vertices: Iterable[Hashable] = (),
        **options: Unpack[ProblemOptions],
    ) -> Problem:
        """A graph from pairs of hashable values, with keywords of `Problem`. `vertices` adds any without an edge."""
        graph = Edges(edges, vertices, directed)
        return cls._wrap(_build(_describe_graph(graph, options, 3)), graph.places)

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        read_as: str | None = None,
        hole_char: str | None = None,
        across: int | None = None,
        facts_only: bool = False,
        **options: Unpack[ProblemOptions],
    ) -> Problem:
        """Read facts, a mask, a clue grid or a graph, with keywords of `Problem`.

        `read_as` says what the text is where that is in doubt, as "edges" or "arcs" do.
        Rules and unknown predicates are errors, as they may change the problem; `facts_only` ignores them.
        The bytes of a PNG are a board that is so many squares `across`, whose squares are the dark cells.
        """
        return cls._from_sources([as_bytes(text)], read_as, hole_char, across, facts_only, options)

    @classmethod
    def read(
        cls,
        *paths: str | os.PathLike[str],
        read_as: str | None = None,
        hole_char: str | None = None,
        across: int | None = None,
        facts_only: bool = False,
        **options: Unpack[ProblemOptions],
    ) -> Problem:
        """Read one or more files, as `parse` reads text. One states the board, and any others add to it."""
        files: list[bytes | _native.File] = [_native.File(Path(path)) for path in paths]
        return cls._from_sources(files, read_as, hole_char, across, facts_only, options)

    @classmethod
    def read_each(cls, path: str | os.PathLike[str], **options: Unpack[ProblemOptions]) -> list[Problem]:
        """Read each puzzle of a set in JSON or CSV, as `format_puzzles` writes it. Any other file gives one problem."""
        problems = _native.Problem.read_each(for_native(describe(options, Unread())), _native.File(Path(path)))
        return [cls._wrap(problem) for problem in problems]

    @classmethod
    def _from_sources(
        cls,
        sources: list[bytes | _native.File],
        read_as: str | None,
        hole_char: str | None,
        across: int | None,
        facts_only: bool,
        options: ProblemOptions,
    ) -> Problem:
        if across is not None and not 0 <= operator.index(across) < 2**32:
            raise InputError(f"a picture cannot be {across} squares across")
        said = describe(options, Unread(), sources=sources, read_as=read_as, hole_char=hole_char, across=across)
        said["facts_only"] = bool(facts_only)
        return cls._wrap(_build(said, stacklevel=4))

    def _moves(self, key: str) -> list[Move]:
        numbers = iter(self._inner.numbers(key))
        return self._places.moves(((a, b), (c, d)) for a, b, c, d in zip(*[numbers] * 4, strict=True))

    @property
    def vertices(self) -> list[Any] | None:
        """The vertices, if it is a graph. Those of a file are numbers if all are, and otherwise text."""
        return list(self._places.nodes) if isinstance(self._places, Nodes) else None

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of rows, in all layers together, and of columns."""
        return self._inner.size()

    @property
    def leaper(self) -> tuple[int, int]:
        """The two lengths of the piece's leap; if it has several, the first of `leapers`."""
        return self.leapers[0]

    @property
    def leapers(self) -> list[tuple[int, int]]:
        """The two lengths of each of the piece's leaps."""
        return self._inner.leapers()

    @property
    def surface(self) -> str:
        """How the edges of the board are joined; "plane" if they are not."""
        return self._inner.surface()

    @property
    def cells(self) -> str:
        """The shape of the cells: "square" or "hex"."""
        return self._inner.cells()

    @property
    def kind(self) -> str | None:
        """The kind of puzzle, if it is "hidato", "numbrix" or "zip"."""
        return self._inner.kind()

    @property
    def walls(self) -> list[Move]:
        """The pairs of cells of a puzzle that a wall parts. They are among its forbidden moves."""
        return self._inner.walls()

    @property
    def layers(self) -> int:
        """The number of layers, which is 1 but for a box."""
        return self._inner.layers()

    @property
    def extra_moves(self) -> list[Move]:
        """The moves that may be made although they are no leaps. A graph has one each way along each edge."""
        return self._moves("extra")

    @property
    def holes(self) -> list[Square]:
        """The squares that are not on the board."""
        numbers = iter(self._inner.numbers("holes"))
        return self._places.all(list(zip(numbers, numbers, strict=True)))

    @property
    def given(self) -> list[Move]:
        """The moves that the tour must make."""
        return self._moves("given")

    @property
    def given_edges(self) -> list[Move]:
        """The moves that the tour must make in one direction or the other."""
        return self._moves("given_edges")

    @property
    def forbidden_moves(self) -> list[Move]:
        """The moves that the tour must not make."""
        return self._moves("forbidden")

    @property
    def clues(self) -> list[Clue]:
        """The squares whose steps are stated, each with its step from 1, in order of the steps."""
        numbers = iter(self._inner.numbers("clues"))
        return self._places.numbered(((row, column), step) for row, column, step in zip(*[numbers] * 3, strict=True))

    @property
    def symmetry(self) -> str | None:
        """The turn or reflection that must leave the tour's moves as they are, direction aside."""
        return self._inner.symmetry()

    @property
    def through(self) -> list[Square]:
        """The waypoints, in their order."""
        numbers = self._inner.numbers("waypoints")
        return self._places.all(list(zip(numbers[::3], numbers[1::3], strict=True)))

    @property
    def uncrossed(self) -> bool:
        """Whether no two moves may cross."""
        return self._inner.has("uncrossed")

    @property
    def semi_magic(self) -> bool:
        """Whether the rows must have one sum, and the columns one, as they must in a magic tour too."""
        return self._inner.has("semi_magic") or self.magic

    @property
    def magic(self) -> bool:
        """Whether the diagonals must have that sum too."""
        return self._inner.has("magic")

    @property
    def open(self) -> bool:
        """Whether the tour need not return to its start."""
        return self._inner.ends()[0]

    @property
    def start(self) -> Square | None:
        """Where the tour begins."""
        start: Square | None = self._places.one(self._inner.ends()[1])
        return start

    @property
    def end(self) -> Square | None:
        """Where the tour ends."""
        end: Square | None = self._places.one(self._inner.ends()[2])
        return end

    @overload
    def graph(self, format: Literal["networkx"]) -> Any: ...
    @overload
    def graph(self, format: str = "json", *, time_limit: float | None = None) -> str: ...
    def graph(self, format: str = "json", *, time_limit: float | None = None) -> Any:
        """The graph of moves as "json", "dot", "dimacs" or "hcp", or the problem as "asp" or "cnf".

        "networkx" gives a Graph, or a DiGraph if some move is one-way. A format refuses what it cannot hold.
        """
        if format == "networkx":
            return as_networkx(self._inner, self._places)
        return self._inner.graph(format, job(time_limit)).decode()

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Problem) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __str__(self) -> str:
        return str(self._inner)

    def __repr__(self) -> str:
        facts = " ".join(str(self).split("\n", 6)[:-1])
        return f"<Problem {facts}{' ...' if str(self).count(chr(10)) > 6 else ''}>"

    def __getstate__(self) -> tuple[Any, ...]:
        if isinstance(self._places, Nodes):
            # Facts have no positions.
            return PICKLE_VERSION, self.graph(), self._places.nodes
        return PICKLE_VERSION, str(self)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_pickle_version(state[0])
        self._inner, self._nodes = Problem.parse(state[1])._inner, Nodes(state[2]) if len(state) > 2 else None
        # Up to version 4 a graph was a board of one row, and its vertices were the squares of that.
        if state[0] <= 4 and (graph := self._inner.with_row_as_graph()).is_graph():
            self._inner, self._nodes = graph, Nodes((1, column + 1) for column in range(self.size[1]))


ProblemLike = Problem | SizeLike | GraphLike
PICKLE_VERSION = 5


def check_pickle_version(version: int) -> None:
    if version not in range(1, PICKLE_VERSION + 1):
        raise InputError(f"this pickle is in version {version} of the format; a newer knighttour may read it")


def with_options(
    problem: ProblemLike | None, options: ProblemOptions, stacklevel: int
) -> tuple[dict[str, Any], Squares]:
    """The description, and the places that it speaks of."""
    if problem is None or isinstance(problem, Problem):
        places = BOARD if problem is None else problem._places
        return describe(options, places, base=problem), places
    if isinstance(problem, GraphLike):
        graph = Edges.of(problem)
        return _describe_graph(graph, options, stacklevel + 1), graph.places
    return describe(options, size=size_text(problem)), BOARD


def as_problem(problem: ProblemLike, options: ProblemOptions, is_size_open: bool = False) -> Problem:
    if isinstance(problem, Problem) and not options:
        return problem
    if problem is None:
        raise TypeError("give a Problem, a networkx graph, or a size such as 8 or '5x6'")
    said, places = with_options(problem, options, stacklevel=4)
    said["is_open_by_default"] = is_size_open and not isinstance(problem, Problem)
    return Problem._wrap(_build(said, stacklevel=4), places)
