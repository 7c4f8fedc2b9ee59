"""Opening, flagging and chording."""

from types import MappingProxyType

from puzzlekit.plugin import Controls, Entry, Gesture, Model, Position, Scene, UsageError
from puzzlekit_minesweeper._analysis import ANALYZE
from puzzlekit_minesweeper._game import Minefield, visible
from puzzlekit_minesweeper._puzzle import COVERED, MINE, SAFE, Board, MinesPosition, Puzzle


class Sweeping(Controls[Puzzle]):
    help = (
        "Click, or press Enter, to open a cell. Right-click, hold, or press F to flag it. Click a "
        "number that has all its flags to open the cells around it."
    )
    alt = "Flag"
    overlay = "Odds"
    defaults = MappingProxyType({"first_click": "opening"})

    def move(self, model: Model, position: MinesPosition, gesture: Gesture) -> MinesPosition:
        (field, flags), (row, column) = visible(position), gesture.cell
        if not (0 <= row < field.height and 0 <= column < field.width):
            return position
        cell, board = row * field.width + column, position.puzzle
        if field.shown[cell] != COVERED:
            around = field.neighbours(cell)
            is_chord = len(set(around).intersection(flags)) == field.shown[cell]
            opening = [other for other in around if is_chord and other not in flags]
        elif gesture.action == "alt":
            placed = {**position.placed, cell: MINE}
            return Position(board, {c: v for c, v in placed.items() if c != cell or c not in flags})
        else:
            opening = [] if cell in flags else [cell]
        if not isinstance(board, Board):
            raise UsageError("this position does not say where its mines are, so no cell can open")
        game = Minefield(board, position)
        for other in opening:
            game.play(other, SAFE)
        return game.moves()

    def tidy(self, position: MinesPosition) -> MinesPosition:
        if isinstance(position.puzzle, Board):
            return Minefield(position.puzzle, position).moves()
        return Position(position.puzzle, dict.fromkeys(visible(position)[1], MINE))

    def overlaid(self, position: MinesPosition) -> Scene | None:
        return ANALYZE("minesweeper", Entry(position)).scene()
