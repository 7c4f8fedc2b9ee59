"""Solving the sudoku on a phone's screen, through adb. OpenCV is loaded only once it is needed."""

from puzzlekit_sudoku._android.result import AndroidResult
from puzzlekit_sudoku._android.run import android

__all__ = ["AndroidResult", "android"]
