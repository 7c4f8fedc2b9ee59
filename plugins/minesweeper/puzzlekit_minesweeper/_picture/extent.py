"""Fitting a grid that was found to the whole of a minefield, whose cells are all alike."""

import numpy as np

from puzzlekit.vision import Grid, Numbers, Pixels, cut_cells

_FEWEST_LINES = 3
# Cells are square to within this factor, and lines are straight to this share of a cell.
_SQUARE, _STRAIGHT = 1.15, 0.1
# Cells are compared by their rims, which no mark reaches.
_SIDE, _DEPTH = 16, 3
_RIM = np.pad(np.zeros((_SIDE - 2 * _DEPTH,) * 2, bool), _DEPTH, constant_values=True)
_MOST_SAMPLES = 400
# Two rims are alike if they differ by this share of one's own contrast. Most of a line's must be.
_ALIKE, _MOST = 0.55, 0.7
# The share of a cell that may lie outside the picture.
_OVERHANG = 0.2


def squared(grid: Grid) -> Grid | None:
    """The upright, even grid through these lines, which bevels pull this way and that."""
    if min(grid.shape) < _FEWEST_LINES:
        return None
    xs, ys = _even(np.median(grid.nodes[..., 0], axis=0)), _even(np.median(grid.nodes[..., 1], 1))
    nodes = np.stack(np.meshgrid(xs, ys), axis=-1).astype(np.float32)
    is_square = 1 / _SQUARE < (xs[1] - xs[0]) / (ys[1] - ys[0]) < _SQUARE
    is_straight = np.median(np.abs(nodes - grid.nodes)) < _STRAIGHT * grid.pitch
    return Grid(nodes) if is_square and is_straight else None


def completed(image: Pixels, grid: Grid) -> Grid:
    """The grid with every further row and column whose cells look like its own."""
    known = _rims(image, grid)
    known = known[:: len(known) // _MOST_SAMPLES + 1]
    for _ in range(4):
        while _goes_on(image, grid, known):
            grid = _rows(grid, 0, grid.shape[0] + 1)
        grid = grid.turned(1)
    return grid


def _even(lines: Numbers) -> Numbers:
    """The outermost lines are left out of the fit, since a frame draws them off."""
    steps = np.arange(len(lines))
    return np.asarray(np.polyval(np.polyfit(steps[1:-1], lines[1:-1], 1), steps))


def _goes_on(image: Pixels, grid: Grid, known: Numbers) -> bool:
    """Whether the picture has a row of such cells after the grid's last."""
    row = _rows(grid, grid.shape[0], grid.shape[0] + 1)
    slack = _OVERHANG * grid.pitch
    if row.nodes.min() < -slack or (row.nodes > np.add(image.shape[1::-1], slack)).any():
        return False
    rims = _rims(image, _upright(row))
    distances = np.sqrt(((rims[:, None] - known) ** 2).mean(axis=2))
    return bool((distances < _ALIKE * known.std(axis=1)).any(axis=1).mean() >= _MOST)


def _rows(grid: Grid, start: int, stop: int) -> Grid:
    return Grid(grid.at(np.arange(start, stop + 1), np.arange(grid.shape[1] + 1)))


def _upright(grid: Grid) -> Grid:
    return min(map(grid.turned, range(4)), key=lambda turned: float(turned.nodes[0, 0].sum()))


def _rims(image: Pixels, grid: Grid) -> Numbers:
    """The green of each cell's rim. Only the grid's part of the picture is scaled."""
    start = np.maximum(grid.nodes.min(axis=(0, 1)), 0).astype(int)
    (left, top), (right, bottom) = start, np.ceil(grid.nodes.max(axis=(0, 1))).astype(int)
    crops = cut_cells(image[top:bottom, left:right], Grid(grid.nodes - start), _SIDE)
    return crops[..., 1].reshape(-1, _SIDE, _SIDE)[:, _RIM].astype(np.float32)
