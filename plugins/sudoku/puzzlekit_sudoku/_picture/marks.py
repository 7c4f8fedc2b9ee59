"""Telling a lone pencil mark from a digit, which takes the rest of the grid to compare with."""

import numpy as np

from puzzlekit.vision import OTHER, Numbers, Pixels, ink_heights

# A pencil mark is shorter than this share of its cell, and than this share of a digit.
_OF_CELL, _OF_DIGIT = 0.39, 0.68
# A sudoku has more full digits than this, however many marks it has.
_TALLEST = 12


def without_pencil_marks(odds: Numbers, crops: Pixels) -> Numbers:
    """The odds, with each cell surely empty whose ink is far shorter than the grid's digits."""
    heights = ink_heights(crops)
    digits = np.sort(heights[odds[:, 1:OTHER].max(axis=1) > 0.5])
    if len(digits) < _TALLEST:
        return odds
    small = heights < min(_OF_CELL, _OF_DIGIT * digits[-_TALLEST])
    return np.where(small[:, None], np.arange(OTHER + 1) == 0, odds)
