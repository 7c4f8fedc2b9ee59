"""What a plugin reads pictures with. Importing this loads OpenCV, so import it late.

Pictures are RGB arrays of bytes, and points are (x, y) in pixels.
"""

from puzzlekit._vision.arrays import Numbers, Pixels, Points, shrink
from puzzlekit._vision.digits import read_cells, read_digits
from puzzlekit._vision.finder import find_grid, find_grids
from puzzlekit._vision.grid import Grid, cut_cells, cut_squares
from puzzlekit._vision.network import OTHER
from puzzlekit._vision.repair import SURE, Reading, repair
from puzzlekit._vision.spacing import Spacing, fit_spacing

__all__ = [
    "OTHER",
    "SURE",
    "Grid",
    "Numbers",
    "Pixels",
    "Points",
    "Reading",
    "Spacing",
    "cut_cells",
    "cut_squares",
    "find_grid",
    "find_grids",
    "fit_spacing",
    "read_cells",
    "read_digits",
    "repair",
    "shrink",
]
