"""Finding the sudoku among a picture's grids, and which way up it is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from puzzlekit.plugin import InvalidPuzzle
from puzzlekit.vision import OTHER, Grid, Numbers, Pixels, cut_cells, find_grids, read_cells

SIZE = 9
# No sudoku with one solution has fewer than 17, but a few may have been missed.
_FEWEST_DIGITS = 12
_MOST_STRANGE = 12


class Board(NamedTuple):
    """An upright grid, with each cell's crop and its odds as `read_cells` gives them."""

    grid: Grid
    crops: Pixels
    odds: Numbers


def find_board(image: Pixels) -> Board:
    faults = []
    for grid in _grids(image):
        board = _upright(grid, cut_cells(image, grid))
        if not (fault := _fault(board)):
            return board
        faults.append(fault)
    raise InvalidPuzzle(faults[0] if faults else "there is no 9x9 grid in the picture")


def _grids(image: Pixels) -> Iterator[Grid]:
    yield from find_grids(image, (SIZE, SIZE))


def _upright(grid: Grid, crops: Pixels) -> Board:
    boards = []
    for quarters in range(4):
        turned = np.rot90(np.rot90(crops, quarters), quarters, axes=(2, 3))
        turned = turned.reshape(SIZE * SIZE, *crops.shape[2:])
        boards.append(Board(grid.turned(quarters), turned, read_cells(turned)))
    return max(boards, key=lambda board: board.odds[:, 1:OTHER].max(axis=1).sum())


def _fault(board: Board) -> str | None:
    """Why this is no sudoku, if it is not."""
    seen = board.odds.argmax(axis=1)
    digits = seen[(seen > 0) & (seen < OTHER)]
    if (seen == OTHER).sum() > _MOST_STRANGE:
        return "the grid in the picture holds too much that cannot be read as digits"
    if len(digits) < _FEWEST_DIGITS:
        return "the grid in the picture has too few digits for a sudoku"
    return None
