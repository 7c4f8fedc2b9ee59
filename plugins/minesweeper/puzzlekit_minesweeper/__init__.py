"""Minesweeper."""

from puzzlekit_minesweeper._kind import Minesweeper

__all__ = ["Minesweeper"]
