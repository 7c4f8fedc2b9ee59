"""Reading a game of minesweeper from a screenshot. Importing this loads OpenCV."""

from puzzlekit_minesweeper._picture.reading import recognise

__all__ = ["recognise"]
