"""Finding the sudoku among a picture's grids, and which way up it is."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzlekit.plugin import InvalidPuzzle
from puzzlekit.vision import (
    OTHER,
    Grid,
    Numbers,
    Pixels,
    close_up,
    cut_cells,
    find_grids,
    find_unruled_grids,
    hidden_cells,
    read_cells,
    read_grid,
)
from puzzlekit_sudoku._picture.counting import clashes
from puzzlekit_sudoku._picture.marks import without_pencil_marks

SIZE = 9
_MOST_GRIDS = 4
# No sudoku with one solution has fewer than 17, but a few may have been missed.
_FEWEST_DIGITS = 12
_MOST_STRANGE = 12
# The share of digits that may clash. Without lines, only the digits show that it is a sudoku.
_MOST_CLASHING, _MOST_CLASHING_UNRULED = 0.7, 0.2


class Board(NamedTuple):
    """An upright grid; each cell's odds, as `read_cells` has them; and whether it is hidden."""

    grid: Grid
    odds: Numbers
    hidden: Numbers


def find_board(image: Pixels) -> Board:
    faults = []
    for grid in islice(find_grids(image, (SIZE, SIZE)), _MOST_GRIDS):
        board = _read(image, grid, ruled=True)
        if not (fault := _fault(board, _MOST_CLASHING)):
            return board
        faults.append(fault)
    for grid in find_unruled_grids(image, (SIZE, SIZE)):
        board = _read(image, grid, ruled=False)
        if not _fault(board, _MOST_CLASHING_UNRULED):
            return board
    raise InvalidPuzzle(faults[0] if faults else "there is no 9x9 sudoku in the picture")


def _read(image: Pixels, grid: Grid, ruled: bool) -> Board:
    image, near = close_up(image, grid)
    quarters = _quarters_to_upright(cut_cells(image, near))
    near = near.turned(quarters)
    odds = without_pencil_marks(
        np.concatenate(read_grid(image, near)), np.concatenate(cut_cells(image, near))
    )
    hidden = hidden_cells(image, near).ravel() if ruled else np.zeros(len(odds), bool)
    return Board(grid.turned(quarters), odds, hidden)


def _quarters_to_upright(crops: Pixels) -> int:
    """The turn after which the most cells look like digits."""
    scores = []
    for quarters in range(4):
        odds = read_cells(np.rot90(crops, quarters, axes=(2, 3)))
        scores.append(odds[..., 1:OTHER].max(axis=-1).sum())
        if scores[-1] > _FEWEST_DIGITS and odds[..., OTHER].sum() < 1:
            return quarters
    return int(np.argmax(scores))


def _fault(board: Board, most_clashing: float) -> str | None:
    """Why this is no sudoku, if it is not."""
    seen = board.odds.argmax(axis=1)
    digits = np.where(seen == OTHER, 0, seen)
    if (seen == OTHER).sum() > _MOST_STRANGE:
        return "the grid in the picture holds too much that cannot be read as digits"
    if np.count_nonzero(digits) < _FEWEST_DIGITS:
        return "the grid in the picture has too few digits for a sudoku"
    if len(clashes(digits.tolist())) > most_clashing * np.count_nonzero(digits):
        return "the grid in the picture is no sudoku: most of its digits repeat"
    return None
