"""Between what Python calls a square or a vertex, and the library's (row, column)."""

from __future__ import annotations

import operator
import re
from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import Any

from ._errors import InputError

Square = tuple[int, int]
Move = tuple[Square, Square]
SquareLike = Sequence[int] | Hashable

_INTEGER = re.compile(r"0|-?[1-9][0-9]*")
_LONGEST_NAME = 1000


class Squares:
    """The places of a board, which are the library's own."""

    def name(self, square: Any) -> str | Square:
        """What the library is told."""
        if isinstance(square, str):
            return square
        if not hasattr(square, "__len__") or len(square) != 2:
            raise TypeError(f"{square!r} is not a square: give (row, column), or a name such as 'e2'")
        row, column = map(operator.index, square)
        if max(abs(row), abs(column)) >= 2**31:
            raise InputError(f"a number in {square!r} is too large: numbers go up to {2**31 - 1}")
        return row, column

    def one(self, square: Square | None) -> Any:
        """What the caller is told."""
        return square

    def all(self, squares: list[Square]) -> list[Any]:
        return squares

    def moves(self, moves: Iterable[Move]) -> list[Any]:
        return [(self.one(source), self.one(target)) for source, target in moves]

    def numbered(self, cells: Iterable[tuple[Square, object]]) -> list[Any]:
        return [(self.one(square), content) for square, content in cells]


class Unread(Squares):
    """The places of a text that is yet to be read, and may be a graph whose vertices are numbers."""

    def name(self, square: Any) -> str | Square:
        return str(square) if isinstance(square, Integral) else super().name(square)


class Nodes(Squares):
    """The vertices of a graph. The kth is the library's square (1, k)."""

    def __init__(self, nodes: Iterable[Hashable]) -> None:
        self.nodes = tuple(nodes)
        self.columns = {node: column for column, node in enumerate(self.nodes, 1)}

    def name(self, square: Any) -> Square:
        if isinstance(square, Hashable) and square in self.columns:
            return 1, self.columns[square]
        # Where v is the name of vertex v, the square (1, v) is another, as it is to the command.
        if isinstance(square, tuple) and len(square) == 2 and (1, self.one(square)) == square:
            return square
        raise InputError(f"{square!r} is not a vertex of the graph")

    def one(self, square: Square | None) -> Any:
        is_vertex = square is not None and square[0] == 1 and square[1] in range(1, len(self.nodes) + 1)
        return self.nodes[square[1] - 1] if square is not None and is_vertex else square

    def all(self, squares: list[Square]) -> list[Any]:
        return [self.one(square) for square in squares]

    def texts(self) -> list[str]:
        """Their names in messages and files: `str` of each, or else `repr`, or else its place from 0."""
        for spell in (str, repr):
            texts = [spell(node) for node in self.nodes]
            if len(set(texts)) == len(texts) and all(map(_is_name, texts)):
                return texts
        return [str(place) for place in range(len(self.nodes))]


def _is_name(text: str) -> bool:
    is_plain = text.isprintable() and text == text.strip() and "\N{REPLACEMENT CHARACTER}" not in text
    return is_plain and 0 < len(text.encode()) <= _LONGEST_NAME


def nodes_named(names: list[str]) -> list[Any]:
    """The vertices of a file: numbers if all are, and otherwise text."""
    return [int(name) for name in names] if all(map(_INTEGER.fullmatch, names)) else names


BOARD = Squares()
