"""Minesweeper."""

from typing import Any

from puzzlekit.commands import Puzzle
from puzzlekit_minesweeper._analysis import ANALYZE, Analysis
from puzzlekit_minesweeper._kind import Minesweeper
from puzzlekit_minesweeper._view import Clue, View

__all__ = ["Analysis", "Clue", "Minesweeper", "View", "analyze"]


def analyze(position: Puzzle, **options: Any) -> Analysis:
    """Safe cells, mines, exact odds and the best move."""
    return ANALYZE(Minesweeper(), position, **options)
