"""From what each cell looks like to a position."""

from collections.abc import Mapping, Sequence

import numpy as np

from puzzlekit.plugin import Cell, InvalidPuzzle, Position, Sighting, cell_name
from puzzlekit.vision import OTHER, Numbers, Pixels, repair
from puzzlekit_sudoku._picture.board import SIZE, Board, find_board
from puzzlekit_sudoku._picture.counting import count_solutions
from puzzlekit_sudoku._puzzle import Puzzle


def recognise(image: Pixels, corrections: Mapping[Cell, int]) -> Sighting:
    board = find_board(image)
    odds = _odds(board)
    _correct(odds, corrections)
    digits, doubtful, changed = repair(odds, _is_proper)
    return Sighting(
        Position(Puzzle(bytes(digits))),
        board.grid.corners,
        [divmod(cell, SIZE) for cell in doubtful],
        [_change(cell, seen, digits[cell]) for cell, seen in changed.items()],
    )


def _odds(board: Board) -> Numbers:
    """A mark that is no digit could hide any digit, or none."""
    odds: Numbers = board.odds[:, :OTHER] + board.odds[:, OTHER:] / OTHER
    return odds


def _correct(odds: Numbers, corrections: Mapping[Cell, int]) -> None:
    for (row, column), digit in corrections.items():
        if not (0 <= row < SIZE and 0 <= column < SIZE and 0 <= digit <= SIZE):
            raise InvalidPuzzle(f"{cell_name((row, column))}={digit} does not fit a 9x9 grid")
        odds[row * SIZE + column] = np.arange(SIZE + 1) == digit


def _is_proper(digits: Sequence[int]) -> bool:
    return count_solutions(digits) == 1


def _change(cell: int, seen: int, taken: int) -> str:
    looked = f"like {seen}" if seen else "empty"
    name = cell_name(divmod(cell, SIZE))
    return f"{name} looked {looked}, but only {taken or 'an empty cell'} gives one solution"
