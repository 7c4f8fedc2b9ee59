"""A grid in a picture, and cutting cells out of it."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from puzzlekit._vision.arrays import Numbers, Pixels, Points, shrink
from puzzlekit._vision.ink import SIDE

# Cells are sampled this much finer than they are wanted, and averaged, so thin strokes survive.
_OVERSAMPLING = 2


@dataclass(frozen=True, eq=False)
class Grid:
    """`nodes[row, column]` is the (x, y) at which two lines cross, so a grid can be curved."""

    nodes: Points

    @classmethod
    def between(cls, corners: ArrayLike, rows: int, columns: int) -> "Grid":
        """A flat grid, seen in perspective. Its corners go clockwise from the top left."""
        own = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32)
        matrix = cv2.getPerspectiveTransform(own, np.array(corners, np.float32))
        return cls.projected(matrix, rows, columns)

    @classmethod
    def projected(cls, matrix: Numbers, rows: int, columns: int) -> "Grid":
        """The grid whose node at (column, row) is where this homography takes that point."""
        return cls(cv2.perspectiveTransform(whole_points(rows + 1, columns + 1), matrix))

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows and columns of cells it has."""
        return self.nodes.shape[0] - 1, self.nodes.shape[1] - 1

    @property
    def corners(self) -> list[tuple[float, float]]:
        """Clockwise from the top left."""
        return [(float(x), float(y)) for x, y in self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]]

    @property
    def centres(self) -> Points:
        """`centres[row, column]` is that cell's (x, y)."""
        rows, columns = self.shape
        return self.at(np.arange(rows) + 0.5, np.arange(columns) + 0.5)

    @property
    def area(self) -> float:
        return cv2.contourArea(np.array(self.corners, np.float32))

    @property
    def pitch(self) -> float:
        """A typical cell's side, in pixels."""
        return float(np.sqrt(self.area / np.prod(self.shape)))

    def contains(self, point: ArrayLike) -> bool:
        x, y = np.asarray(point, float)
        return cv2.pointPolygonTest(np.array(self.corners, np.float32), (x, y), False) >= 0

    def turned(self, quarters: int) -> "Grid":
        """The same cells, numbered as if the picture were turned anticlockwise."""
        return Grid(np.rot90(self.nodes, quarters))

    def moved(self, down: float, right: float) -> "Grid":
        """The grid, slid along itself by these fractions of a cell."""
        rows, columns = self.shape
        return Grid(self.at(np.arange(rows + 1) + down, np.arange(columns + 1) + right))

    def widened(self, cells: int) -> "Grid":
        """The grid with this many more rows and columns on each side."""
        return Grid(self.at(*(np.arange(-cells, count + cells + 1) for count in self.shape)))

    def at(self, rows: Numbers, columns: Numbers) -> Points:
        """The points at these fractional rows and columns, which may lie outside the grid."""
        down, across = _blend(rows, self.shape[0]), _blend(columns, self.shape[1])
        planes = [down @ self.nodes[..., axis].astype(np.float32) @ across.T for axis in (0, 1)]
        return np.stack(planes, axis=-1)


def whole_points(rows: int, columns: int) -> Points:
    """An array whose item at [row, column] is (column, row)."""
    return np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1).astype(np.float32)


def flatten(image: Pixels, grid: Grid, side: int, margin: int = 0) -> Pixels:
    """The grid seen square on, with cells of `side` pixels and `margin` pixels around them."""
    rows, columns = ((np.arange(-margin, n * side + margin) + 0.5) / side for n in grid.shape)
    places = grid.at(rows, columns) - 0.5
    return cv2.remap(image, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def close_up(image: Pixels, grid: Grid, side: int = SIDE) -> tuple[Pixels, Grid]:
    """The picture and the grid, halved while that loses nothing of cells of this side."""
    while grid.pitch > 1.5 * _OVERSAMPLING * side:
        height, width = image.shape[:2]
        image = shrink(image, 0.5)
        grid = Grid(grid.nodes * (image.shape[1] / width, image.shape[0] / height))
    return image, grid


def cut_cells(image: Pixels, grid: Grid, side: int = SIDE) -> Pixels:
    """Every cell, as an array of shape (rows, columns, side, side, 3)."""
    rows, columns = grid.shape
    image, grid = close_up(image, grid, side)
    fineness = _OVERSAMPLING if grid.pitch > side else 1
    flat = shrink(flatten(image, grid, fineness * side), 1 / fineness)
    return flat.reshape(rows, side, columns, side, 3).swapaxes(1, 2)


def cut_squares(image: Pixels, centres: ArrayLike, size: float, side: int = SIDE) -> Pixels:
    """The squares of `size` pixels around these points, as an array (count, side, side, 3)."""
    whole = max(1, round(size))
    squares = [
        cv2.getRectSubPix(image, (whole, whole), (float(x), float(y)))
        for x, y in np.reshape(centres, (-1, 2))
    ]
    return np.array([fitted(s, side) for s in squares], np.uint8).reshape(-1, side, side, 3)


def fitted(crop: Pixels, side: int = SIDE) -> Pixels:
    method = cv2.INTER_AREA if len(crop) > side else cv2.INTER_LINEAR
    return cv2.resize(np.ascontiguousarray(crop), (side, side), interpolation=method)


def _blend(places: Numbers, cells: int) -> Numbers:
    """For each place along an axis, the weight of each line in it."""
    before = np.clip(np.floor(places).astype(int), 0, cells - 1)
    weights = np.zeros((len(places), cells + 1), np.float32)
    weights[np.arange(len(places)), before] = 1 - (places - before)
    weights[np.arange(len(places)), before + 1] = places - before
    return weights
