"""A sudoku as a Scene."""

from puzzlekit.plugin import BOLD, SMALL, Scene, Text, centre, members
from puzzlekit_sudoku._puzzle import SudokuPosition, digits_of, pencil_marks


def draw(position: SudokuPosition) -> Scene:
    shape, givens = position.puzzle.shape, position.puzzle.givens
    scene = Scene(shape.size, shape.size)
    scene.grid()
    scene.grid(shape.box_width, shape.box_height, BOLD, "ink")
    for cell, digit in enumerate(digits_of(position)):
        if digit:
            colour = "ink" if givens[cell] else "move"
            scene.write(divmod(cell, shape.size), shape.symbols[digit], colour, bool(givens[cell]))
    # Pencil marks are clutter until one of them says something that the digits do not.
    for cell, marks in pencil_marks(position).items() if position.removed else ():
        x, y = centre(divmod(cell, shape.size))
        step = 0.86 / shape.box_width
        for digit in members(marks):
            row, column = divmod(digit - 1, shape.box_width)
            across, down = column - (shape.box_width - 1) / 2, row - (shape.box_height - 1) / 2
            place = x + across * step, y + down * step
            scene.add(Text(place, shape.symbols[digit], "grey", min(SMALL, 0.9 * step)))
    return scene
