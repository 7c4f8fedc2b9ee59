"""Reading someone's last position as an answer."""

from puzzlekit.plugin import InvalidPuzzle
from puzzlekit_minesweeper._game import visible
from puzzlekit_minesweeper._puzzle import (
    COVERED,
    EXPLODED,
    MINE,
    SAFE,
    Board,
    MinesPosition,
    Puzzle,
)


def candidates_in(puzzle: Puzzle, answer: MinesPosition) -> list[int]:
    """A board is answered by opening its safe cells, and a position by flagging its mines."""
    field, flags = visible(answer)
    if (field.width, field.height) != (puzzle.width, puzzle.height):
        raise InvalidPuzzle("the answer is a board of another size")
    values = {cell: SAFE for cell, shown in enumerate(field.shown) if shown < COVERED}
    values |= dict.fromkeys(flags, MINE)
    for cell, shown in enumerate(field.shown):
        if isinstance(puzzle, Board):
            if shown == EXPLODED or values.get(cell) not in (None, puzzle.mines[cell]):
                truth = "a mine" if puzzle.mines[cell] else "not a mine"
                raise InvalidPuzzle(f"{puzzle.name(cell)} is {truth}")
            number = shown if shown == COVERED else puzzle.number(cell)
        else:
            number = shown if puzzle.shown[cell] == COVERED else puzzle.shown[cell]
        if shown != number:
            raise InvalidPuzzle(f"the answer changes the number at {puzzle.name(cell)}")
    total = puzzle.mines.count(MINE) if isinstance(puzzle, Board) else puzzle.total
    rest = 1 << SAFE | 1 << MINE
    if len(values) - len(flags) == len(field.shown) - total:
        rest = 1 << MINE
    elif len(flags) == total and not isinstance(puzzle, Board):
        rest = 1 << SAFE
    elif isinstance(puzzle, Board):  # a safe cell is a gap until it is opened
        values = {cell: value for cell, value in values.items() if value == SAFE}
    candidates = [1 << values[cell] if cell in values else rest for cell in range(len(field.shown))]
    for cell, shown in enumerate(field.shown):
        around = [candidates[other] for other in field.neighbours(cell)]
        fewest, most = around.count(1 << MINE), len(around) - around.count(1 << SAFE)
        if shown < COVERED and not fewest <= shown <= most:
            raise InvalidPuzzle(
                f"the {shown} at {field.name(cell)} does not fit the answer's mines"
            )
    return candidates
