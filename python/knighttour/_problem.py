"""Problems."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, overload

from . import _native
from ._arrays import ArrayLike, board_of, check_is_mask, is_array
from ._errors import InputError
from ._graphs import Edges, GraphLike, as_networkx
from ._keywords import (
    Clue,
    CluesLike,
    PathsLike,
    PieceLike,
    ProblemOptions,
    SizeLike,
    Unpack,
    as_bytes,
    check_grid_fits,
    describe,
    for_native,
    size_text,
    warn,
)
from ._places import BOARD, Move, Nodes, Square, SquareLike, Squares, Unread, nodes_named
from ._running import job

_LONGEST_SIDE_IN_A_NOTEBOOK = 120


def _build(description: Mapping[str, Any], stacklevel: int = 3) -> _native.Problem:
    problem, messages = _native.Problem.build(for_native(description))
    check_grid_fits(description, problem)
    warn(messages, stacklevel)
    return problem


def _describe_graph(graph: Edges, options: ProblemOptions, stacklevel: int) -> dict[str, Any]:
    if graph.has_weights:
        warn(["the graph's weights are ignored: any tour is an answer, and its weight is not minimised"], stacklevel)
    said = describe(options, graph.places, vertices=graph.places.texts(), positions=graph.positions)
    return said | {"extra_moves": [graph.numbers, *said["extra_moves"]]}


def _describe_mask(mask: object, options: ProblemOptions) -> dict[str, Any]:
    size, holes = board_of(mask)
    said = describe(options, size=size)
    return said | {"holes": [holes, *said["holes"]]}


class Posed:
    """What stands for its problem, as a Puzzle does."""

    __slots__ = ()

    @property
    def problem(self) -> Problem:
        raise NotImplementedError


class Problem:
    """A board and a piece, or a graph; and the moves that a tour must or must not make. It cannot be changed.

    In place of a `size` it takes another Problem, a Puzzle, a Path, a mask or a networkx graph. On a graph,
    a vertex stands wherever a square would.

    `given` is one path as text, such as "a1 b3 c5", or a list of paths, each as text or as a list of
    squares; a move is a path of two. `given_edges` are the same, but may be made in either direction;
    `forbidden_moves` must not be made, and `forbidden_edges` in neither direction.
    `leaper` is (a, b), a name such as "zebra" or "king", or a list
    of those for a piece that has all their leaps. `surface` is "cylinder", "torus", "moebius" or "klein".
    `layers` cuts the rows into the layers of a box, as the size (2, 3, 4) does. `extra_moves` may be
    made too, each in its own direction. `clues` says at which step, from 1, some squares are visited, as
    {"e2": 5}, as pairs, as "e2=5 c3=6", or as a grid: rows or a 2-D array with 0, None or NaN for blanks.
    `closed=False` is `open=True`, and the reverse. With neither, the tour is
    closed unless it has an `end` or comes from a grid of clues. `symmetry` is a turn or reflection that must leave the
    tour's moves as they are: "half", "quarter", "left-right", "top-bottom", "diagonal" or "antidiagonal". `through` has
    squares that are visited in that order, with any others between. With `uncrossed` no two moves cross. `semi_magic`
    asks for one sum of the steps in every row and one in every column, and `magic` for that sum along the diagonals
    too. `cells="hex"` makes the cells hexagons. `kind` is "knight", "hidato", "numbrix" or "zip": it decides the piece,
    which is otherwise the knight, and makes the tour open. `str` gives the problem as facts.

    The last six keywords are for a file, as in `parse`.
    """

    __slots__ = ("_inner", "_nodes")
    _inner: _native.Problem
    _nodes: Squares | None

    def __init__(
        self,
        size: ProblemLike,
        *,
        given: PathsLike = (),
        given_edges: PathsLike = (),
        holes: str | Iterable[SquareLike] = (),
        forbidden_moves: PathsLike = (),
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
        extra_moves: PathsLike = (),
        symmetry: str | None = None,
        through: str | Iterable[SquareLike] = (),
        uncrossed: bool = False,
        semi_magic: bool = False,
        magic: bool = False,
        read_as: str | None = None,
        hole_char: str | None = None,
        facts_only: bool = False,
        across: int | None = None,
        threshold: float | str | None = None,
        invert: bool = False,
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
            read_as=read_as,
            hole_char=hole_char,
            facts_only=facts_only,
            across=across,
            threshold=threshold,
            invert=invert,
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
    def from_mask(cls, mask: ArrayLike | Iterable[Iterable[object]], **options: Unpack[ProblemOptions]) -> Problem:
        """A board from a 2-D array or from rows, with keywords of `Problem`. The true cells are the squares."""
        return cls._wrap(_build(_describe_mask(mask, options)))

    @classmethod
    def parse(cls, text: str | bytes, **options: Unpack[ProblemOptions]) -> Problem:
        """Read facts, a mask, a clue grid or a graph, with keywords of `Problem`.

        `read_as` says what the text is where that is in doubt, as "edges" or "arcs" do, and `hole_char` marks holes.
        Rules and unknown predicates are errors, as they may change the problem; `facts_only` ignores them.
        The bytes of a PNG or a JPEG are a board that is so many squares `across`. Its squares are the cells that are
        darker than `threshold`, or with `invert` lighter. That is a grey level up to 255 or a share such as 0.8, and by
        default lies halfway between the picture's two main tones.
        """
        if not isinstance(text, str | bytes):
            raise TypeError(f"parse takes text or bytes, and no {type(text).__name__}; Problem.read takes a file")
        return cls._wrap(_build(describe(options, Unread(), sources=[as_bytes(text)])))

    @classmethod
    def read(cls, *paths: str | os.PathLike[str], **options: Unpack[ProblemOptions]) -> Problem:
        """Read one or more files, as `parse` reads text. One states the board, and any others add to it."""
        return cls._wrap(_build(describe(options, Unread(), sources=[_native.File(Path(path)) for path in paths])))

    @classmethod
    def read_each(cls, path: str | os.PathLike[str], **options: Unpack[ProblemOptions]) -> list[Problem]:
        """Read each puzzle of a set in JSON or CSV, as `format_puzzles` writes it. Any other file gives one problem."""
        problems = _native.Problem.read_each(for_native(describe(options, Unread())), _native.File(Path(path)))
        return [cls._wrap(problem) for problem in problems]

    def _picture(self, subject: _native._Subject) -> str:
        """An SVG for notebooks; of a large board, its top left corner."""
        settings = []
        # Only a rectangle has a corner to stand for the whole.
        if self.layers == 1 and not self._inner.is_graph():
            rows, columns = corner = tuple(min(side, _LONGEST_SIDE_IN_A_NOTEBOOK) for side in self.size)
            settings = [("square-pixels", str(min(56, 640 // max(corner))))]
            if corner != self.size:
                settings += [("window", f"1,1..{rows},{columns}"), ("title", "The top left corner")]
        return _native.draw(self._inner, subject, ("svg", "default", settings), job(None)).decode()

    def _repr_svg_(self) -> str:
        return self._picture("board")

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


ProblemLike = Problem | Posed | SizeLike | os.PathLike[str] | ArrayLike | list[list[Any]] | GraphLike
PICKLE_VERSION = 5


def check_pickle_version(version: int) -> None:
    if version not in range(1, PICKLE_VERSION + 1):
        raise InputError(f"this pickle is in version {version} of the format; a newer knighttour may read it")


def with_options(
    problem: ProblemLike | None, options: ProblemOptions, stacklevel: int
) -> tuple[dict[str, Any], Squares | None]:
    """The description, and the places that it speaks of. Those of a file are known only once it is read."""
    problem = problem.problem if isinstance(problem, Posed) else problem
    if problem is None or isinstance(problem, Problem):
        places = BOARD if problem is None else problem._places
        return describe(options, places, base=problem), places
    if isinstance(problem, os.PathLike):
        return describe(options, Unread(), sources=[_native.File(Path(problem))]), None
    if is_array(problem):
        check_is_mask(problem)
        return _describe_mask(problem, options), BOARD
    if isinstance(problem, GraphLike):
        graph = Edges.of(problem)
        return _describe_graph(graph, options, stacklevel + 1), graph.places
    return describe(options, size=size_text(problem)), BOARD


def as_problem(problem: ProblemLike, options: ProblemOptions, is_open_by_default: bool = False) -> Problem:
    """A Problem or a Puzzle stays open or closed as it is."""
    problem = problem.problem if isinstance(problem, Posed) else problem
    if isinstance(problem, Problem) and not options:
        return problem
    said, places = with_options(size_text(problem) if problem is None else problem, options, stacklevel=4)
    said["is_open_by_default"] |= is_open_by_default and not isinstance(problem, Problem)
    return Problem._wrap(_build(said, stacklevel=4), places)
