"""Reading a 9x9 sudoku from a photo or a screenshot. Importing this loads OpenCV."""

from puzzlekit_sudoku._picture.reading import recognise

__all__ = ["recognise"]
