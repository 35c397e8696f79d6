"""Masks and grids as NumPy, pandas and plain lists hold them. None of those packages is imported."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Real
from typing import Any, Protocol

from ._errors import InputError
from ._places import Square


class ArrayLike(Protocol):
    """An array or a data frame."""

    def __array__(self) -> Any: ...


def plain(table: Any) -> Any:
    """An array as lists, and anything else as it is."""
    # A data frame iterates over its headings, and a masked array shows its holes only in `tolist`.
    table = table.to_numpy() if hasattr(table, "to_numpy") else table
    return table.tolist() if hasattr(table, "tolist") else table


def is_array(thing: object) -> bool:
    """Whether it has two axes or more, or is a list of rows of numbers."""
    return getattr(thing, "ndim", 0) >= 2 or (isinstance(thing, list | tuple) and is_grid(thing))


def is_grid(rows: Sequence[Any]) -> bool:
    def is_row(row: Any) -> bool:
        return isinstance(row, list | tuple) and all(isinstance(plain(cell), Real | None) for cell in row)

    return len(rows) > 0 and all(is_row(plain(row)) for row in rows)


def numbered_cells(table: Any, what: str) -> tuple[tuple[int, int], dict[Square, Any]]:
    """The size, and each cell that is neither 0, False, None nor NaN."""
    rows = plain(table)
    if not isinstance(rows, list | tuple) or not is_grid(rows):
        shape = f", but has the shape {table.shape}" if hasattr(table, "shape") and len(table.shape) != 2 else ""
        raise TypeError(f"{what} must be a 2-D array or a list of rows, of numbers or booleans{shape}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} of {what} has {len(row)} cells, but the first has {len(rows[0])}")
    cells = (((row, column), cell) for row, line in enumerate(rows, 1) for column, cell in enumerate(plain(line), 1))
    return (len(rows), len(rows[0])), {square: cell for square, cell in cells if cell and cell == cell}


def board_of(mask: Any) -> tuple[str, list[int]]:
    """The size, and the row and column of each hole."""
    (rows, columns), squares = numbered_cells(mask, "a mask")
    board = ((row, column) for row in range(1, rows + 1) for column in range(1, columns + 1))
    return f"{rows}x{columns}", [number for square in board if square not in squares for number in square]


def check_is_mask(table: Any) -> None:
    """Refuses an array that may be meant as something else."""
    (rows, columns), cells = numbered_cells(table, "a mask")
    if any(cell != 1 for cell in cells.values()):
        raise InputError(
            "these rows have other numbers than 0 and 1: give a grid of steps as `clues`, pairs of vertices to "
            "Problem.from_edges, or a mask to Problem.from_mask"
        )
    is_matrix = rows == columns and all(row != column and (column, row) in cells for row, column in cells)
    if is_matrix and not all(isinstance(plain(cell), bool) for cell in cells.values()):
        raise InputError(
            "this array may be a mask or an adjacency matrix: use Problem.from_mask or networkx.from_numpy_array"
        )
