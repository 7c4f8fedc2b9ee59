"""Sudoku, from 4x4 to 36x36."""

from puzzlekit_sudoku._kind import Sudoku

__all__ = ["Sudoku"]
