"""Cells, and their names."""

import re

from puzzlekit._errors import InvalidPuzzle
from puzzlekit._words import quoted

#: A row and a column, counted from 0 at the top left. People see them counted from 1.
Cell = tuple[int, int]


def cell_name(cell: Cell) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def parse_cell(name: str, width: int, height: int) -> Cell:
    """The cell that `r3c4` names, which must lie on the grid."""
    match = re.fullmatch(r"r([0-9]{1,9})c([0-9]{1,9})", name.strip(), re.IGNORECASE)
    if not match:
        raise InvalidPuzzle(f"{quoted(name)} is not a cell; write it like r3c4")
    row, column = int(match[1]) - 1, int(match[2]) - 1
    if not (0 <= row < height and 0 <= column < width):
        raise InvalidPuzzle(f"{name} is outside the {width}x{height} grid")
    return row, column
