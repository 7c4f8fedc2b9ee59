"""A sudoku as a Scene."""

from puzzlekit.plugin import BOLD, Scene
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
        symbols = [shape.symbols[digit] * (marks >> digit & 1) for digit in shape.digits]
        scene.pencil(divmod(cell, shape.size), symbols)
    return scene
