"""Graphs as networkx holds them. It is imported only to give one back."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any, Protocol, runtime_checkable

from . import _native
from ._errors import InputError
from ._places import Nodes, Squares


@runtime_checkable
class GraphLike(Protocol):
    """What is used of a networkx graph."""

    @property
    def nodes(self) -> Any: ...
    @property
    def edges(self) -> Any: ...
    def is_directed(self) -> bool: ...


class Edges:
    """A graph in the library's terms."""

    def __init__(self, edges: Iterable[Any], nodes: Iterable[Hashable], is_directed: bool) -> None:
        if isinstance(edges, str | bytes | Mapping):
            raise TypeError("give the edges as pairs of vertices; Problem.parse reads text")
        listed = [_edge(edge) for edge in (edges.tolist() if hasattr(edges, "tolist") else edges)]
        self.places = Nodes(dict.fromkeys([*nodes, *(end for edge in listed for end in edge[:2])]))
        if not self.places.nodes:
            raise InputError("the graph has no vertices")
        arcs = [(self.places.columns[edge[0]], self.places.columns[edge[1]]) for edge in listed]
        arcs += [] if is_directed else [(head, tail) for tail, head in arcs if head != tail]
        self.numbers = [number for tail, head in arcs for number in (1, tail, 1, head)]
        self.has_weights = any(_is_weight(edge[2]) for edge in listed if len(edge) > 2)
        self.positions: list[list[float]] = []

    @classmethod
    def of(cls, graph: GraphLike) -> Edges:
        edges = cls(graph.edges(data=True), graph.nodes, graph.is_directed())
        positions = [position for _, position in graph.nodes(data="pos")]
        if all(map(_is_position, positions)):
            edges.positions = [[float(length) for length in position] for position in positions]
        return edges


def _edge(edge: Any) -> tuple[Any, ...]:
    if isinstance(edge, str | bytes) or not isinstance(edge, Iterable) or len(parts := tuple(edge)) not in (2, 3):
        raise InputError(f"{edge!r} is not an edge: give two vertices, and perhaps a weight")
    return parts


def _is_weight(data: object) -> bool:
    return "weight" in data if isinstance(data, Mapping) else isinstance(data, Real)


def _is_position(position: Any) -> bool:
    is_pair = hasattr(position, "__len__") and len(position) == 2
    return is_pair and all(isinstance(length, Real) and abs(float(length)) < 1e30 for length in position)


def as_networkx(problem: _native.Problem, places: Squares) -> Any:
    import networkx

    if others := set(problem.constraints()) - {"holes", "extra", "forbidden"}:
        raise InputError(f"a networkx graph cannot hold `{min(others)}`, and would be another problem; JSON holds all")
    (rows, columns), numbers = problem.size(), iter(problem.numbers("holes"))
    holes = set(zip(numbers, numbers, strict=True))
    board = ((row, column) for row in range(1, rows + 1) for column in range(1, columns + 1))
    targets = {square: problem.moves_from(square) for square in board if square not in holes}
    arcs = {(tail, head): None for tail, heads in targets.items() for head in heads}
    graph = networkx.Graph() if all(arc[::-1] in arcs for arc in arcs) else networkx.DiGraph()
    positions = problem.positions()
    for row, column in targets:
        position = positions[column - 1] if positions else None if problem.is_graph() else (column, rows + 1 - row)
        graph.add_node(places.one((row, column)), **({} if position is None else {"pos": position}))
    graph.add_edges_from(places.moves(arcs))
    return graph
