"""Choosing a cell when nothing can be proved."""

from puzzlekit.plugin import Deduction, Random
from puzzlekit_minesweeper._puzzle import SAFE
from puzzlekit_minesweeper._view import View


def at_random(random: Random, board: View) -> Deduction:
    cell = random.choice(board.covered())
    return Deduction(
        lambda: f"Nothing can be proved. Guess {board.model.name(cell)}, at random.", [(cell, SAFE)]
    )
