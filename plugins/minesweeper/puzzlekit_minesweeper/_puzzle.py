"""Boards, which hold the mines, and fields, which are what a player sees.

Cells are numbered in row order. Each is a variable: MINE or SAFE.
"""

from dataclasses import dataclass
from functools import partial

from puzzlekit.plugin import Position, cell_name, check_grid_size

LARGEST = 1000
SAFE, MINE = 0, 1
COVERED, EXPLODED = 9, 10  # what a cell shows when it is not a number


check_size = partial(check_grid_size, largest=LARGEST)


@dataclass(frozen=True)
class Area:
    width: int
    height: int

    def neighbours(self, cell: int) -> list[int]:
        width = self.width
        row, column = divmod(cell, width)
        if 0 < row < self.height - 1 and 0 < column < width - 1:
            up, down = cell - width, cell + width
            return [up - 1, up, up + 1, cell - 1, cell + 1, down - 1, down, down + 1]
        return [
            r * width + c
            for r in range(max(row - 1, 0), min(row + 2, self.height))
            for c in range(max(column - 1, 0), min(column + 2, width))
            if (r, c) != (row, column)
        ]

    def name(self, cell: int) -> str:
        return cell_name(divmod(cell, self.width))


@dataclass(frozen=True)
class Board(Area):
    """`mines` has a byte for each cell. In a position, opened cells and flags are the moves."""

    mines: bytes
    start: int

    def number(self, cell: int) -> int:
        mines = self.mines
        return sum([mines[neighbour] for neighbour in self.neighbours(cell)])

    def fewest_clicks(self) -> int:
        """The 3BV: a click for each opening, and one for each number that no opening shows."""
        unopened = {cell for cell, mine in enumerate(self.mines) if not mine}
        zeros = {cell for cell in unopened if self.number(cell) == 0}
        openings = 0
        while zeros:
            openings += 1
            opening = [zeros.pop()]
            for cell in opening:
                around = self.neighbours(cell)
                unopened.difference_update([cell, *around])
                opening += zeros.intersection(around)
                zeros.difference_update(around)
        return openings + len(unopened)


@dataclass(frozen=True)
class Field(Area):
    """`shown` has a byte for each cell. In a position, the flags are the moves."""

    total: int
    shown: bytes


Puzzle = Board | Field
MinesPosition = Position[Puzzle]
