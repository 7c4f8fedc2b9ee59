"""Finding the sudoku among a picture's grids, and which way up it is."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from puzzlekit.plugin import InvalidPuzzle
from puzzlekit.vision import (
    OTHER,
    SURE,
    Grid,
    Numbers,
    Pixels,
    close_up,
    cut_cells,
    find_grid,
    find_grids,
    find_unruled_grids,
    hidden_cells,
    read_cells,
    read_grid,
)
from puzzlekit_sudoku._picture.counting import clashes, is_proper
from puzzlekit_sudoku._picture.marks import without_pencil_marks

SIZE, BOXES = 9, 3
_MOST_GRIDS = 4
# No sudoku with one solution has fewer than 17, but a few may have been missed.
_FEWEST_DIGITS = 12
_MOST_STRANGE, _MOST_UNSURE = 12, 6
_MOST_CLASHING = 0.7
# Without lines, only the digits show that it is a sudoku.
_FEWEST_UNRULED, _MOST_CLASHING_UNRULED, _MOST_UNSURE_UNRULED = 24, 0.15, 2
# How many cells a grid may have slipped, and how many clashes are too many for a player's slips.
_MOST_SLIP, _MANY_CLASHES = 2, 8


class Board(NamedTuple):
    """An upright grid; each cell's odds, as `read_cells` has them; and whether it is hidden."""

    grid: Grid
    odds: Numbers
    hidden: Numbers

    @property
    def digits(self) -> list[int]:
        return _likeliest(self.odds)

    @property
    def unsure(self) -> int:
        return int((self.odds[:, :OTHER].max(axis=1) < SURE).sum())


def find_board(image: Pixels) -> Board:
    """The largest sudoku. A blurred one is taken only if no other way of looking does better."""
    faults, blurred = [], []
    for grid in islice(find_grids(image, (SIZE, SIZE)), _MOST_GRIDS):
        board = _board(image, grid)
        if fault := _fault(board):
            faults.append(fault)
        elif board.unsure <= _MOST_UNSURE or is_proper(board.digits):
            return board
        else:
            blurred.append(board)
            break
    for grid in _grids_without_cell_lines(image, boxes=not blurred):
        board = _board(image, grid)
        if not _fault(board) and (is_proper(board.digits) or _is_clear(board)):
            return board._replace(hidden=np.zeros_like(board.hidden))
    if blurred:
        return blurred[0]
    raise InvalidPuzzle(faults[0] if faults else "there is no 9x9 sudoku in the picture")


def _grids_without_cell_lines(image: Pixels, boxes: bool) -> Iterator[Grid]:
    """Some apps draw none, and a poor photo can lose all but the boxes'."""
    yield from find_unruled_grids(image, (SIZE, SIZE))
    thirds = np.linspace(0, BOXES, SIZE + 1)
    if boxes and (coarse := find_grid(image, (BOXES, BOXES))):
        yield Grid(coarse.at(thirds, thirds))


def _board(image: Pixels, grid: Grid) -> Board:
    small, near = close_up(image, grid)
    quarters = _quarters_to_upright(cut_cells(small, near))
    grid, near = grid.turned(quarters), near.turned(quarters)
    board = Board(grid, *_read(small, near))
    if not is_proper(board.digits) and (slip := _slip(small, near, board.digits)):
        return Board(grid.moved(*slip), *_read(small, near.moved(*slip)))
    return board


def _read(image: Pixels, grid: Grid) -> tuple[Numbers, Numbers]:
    odds, crops = np.concatenate(read_grid(image, grid)), np.concatenate(cut_cells(image, grid))
    return without_pencil_marks(odds, crops), hidden_cells(image, grid).ravel()


def _slip(image: Pixels, grid: Grid, digits: list[int]) -> tuple[int, int] | None:
    """The rows or columns by which to move a grid that took in a keypad, if any.

    Moving a sudoku off its boxes makes digits clash, so the true place stands out.
    """
    crops = cut_cells(image, grid.widened(_MOST_SLIP))
    odds = without_pencil_marks(np.concatenate(read_cells(crops)), np.concatenate(crops))
    around = np.reshape(_likeliest(odds), crops.shape[:2])
    clashing = len(clashes(digits))
    for step in sorted(range(-_MOST_SLIP, _MOST_SLIP + 1), key=abs)[1:]:
        for down, right in ((step, 0), (0, step)):
            moved = around[_MOST_SLIP + down :, _MOST_SLIP + right :][:SIZE, :SIZE].ravel().tolist()
            far_fewer = clashing >= _MANY_CLASHES and 0 < len(clashes(moved)) <= clashing // 3
            if is_proper(moved) or (far_fewer and _is_convincing(moved)):
                return down, right
    return None


def _quarters_to_upright(crops: Pixels) -> int:
    """The turn after which the most cells look like digits."""
    scores = []
    for quarters in range(4):
        odds = read_cells(np.rot90(crops, quarters, axes=(2, 3)))
        scores.append(odds[..., 1:OTHER].max(axis=-1).sum())
        if scores[-1] > _FEWEST_DIGITS and odds[..., OTHER].sum() < 1:
            return quarters
    return int(np.argmax(scores))


def _fault(board: Board) -> str | None:
    """Why this is no sudoku, if it is not."""
    count = np.count_nonzero(board.digits)
    if (board.odds.argmax(axis=1) == OTHER).sum() > _MOST_STRANGE:
        return "the grid in the picture holds too much that cannot be read as digits"
    if count < _FEWEST_DIGITS:
        return "the grid in the picture has too few digits for a sudoku"
    if len(clashes(board.digits)) > _MOST_CLASHING * count:
        return "the grid in the picture is no sudoku: most of its digits repeat"
    return None


def _is_clear(board: Board) -> bool:
    return board.unsure <= _MOST_UNSURE_UNRULED and _is_convincing(board.digits)


def _is_convincing(digits: list[int]) -> bool:
    """Whether these are a sudoku's digits, but for a mistake or two."""
    count, clashing = np.count_nonzero(digits), len(clashes(digits))
    return bool(count >= _FEWEST_UNRULED and clashing <= _MOST_CLASHING_UNRULED * count)


def _likeliest(odds: Numbers) -> list[int]:
    return [0 if seen == OTHER else int(seen) for seen in odds.argmax(axis=1)]
