"""Finding the minefield among a picture's grids."""

from itertools import islice

import numpy as np

from puzzlekit.plugin import InvalidPuzzle
from puzzlekit.vision import Grid, Numbers, Pixels, cut_cells, find_grids
from puzzlekit_minesweeper._picture.cells import Cells, read_crops
from puzzlekit_minesweeper._picture.extent import completed, squared
from puzzlekit_minesweeper._picture.marks import HIGHEST, SIDE
from puzzlekit_minesweeper._puzzle import COVERED

_MOST_GRIDS = 4
# The shares of the cells that may be unreadable, and of the open ones that may break the rules.
_MOST_STRANGE, _MOST_BROKEN = 0.05, 0.15


def find_board(image: Pixels) -> tuple[Grid, Cells]:
    faults = []
    for found in islice(find_grids(image), _MOST_GRIDS):
        if grid := squared(found):
            grid = completed(image, grid)
            cells = read_crops(cut_cells(image, grid, SIDE).reshape(-1, SIDE, SIDE, 3))
            if not (fault := _fault(grid, cells)):
                return grid, cells
            faults.append(fault)
    raise InvalidPuzzle(faults[0] if faults else "there is no grid of square cells in the picture")


def broken(shown: Numbers, flagged: Numbers) -> Numbers:
    """Numbers with too few cells left for their mines, and blanks that did not open the rest."""
    too_high = (shown <= HIGHEST) & (shown > _around(shown >= COVERED))
    return np.asarray(too_high | (shown == 0) & (_around((shown >= COVERED) & ~flagged) > 0))


def _around(chosen: Numbers) -> Numbers:
    """How many chosen cells each cell touches."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(chosen, 1), (3, 3))
    return np.asarray(windows.sum(axis=(2, 3)) - chosen)


def _fault(grid: Grid, cells: Cells) -> str | None:
    """Why this is no minefield, if it is not."""
    shown, flagged = cells.shown.reshape(grid.shape), cells.flagged.reshape(grid.shape)
    if cells.strange.mean() > _MOST_STRANGE:
        return "the grid in the picture holds too much that is not a number, a flag or a mine"
    if (shown < COVERED).all():
        return "the grid in the picture has no covered cells, so it is not a minefield"
    if broken(shown, flagged).sum() > _MOST_BROKEN * (shown < COVERED).sum():
        return "the numbers in the picture's grid do not fit a minefield"
    return None
