"""Fitting a grid that was found to the whole of a minefield, whose cells are all alike."""

import numpy as np

from puzzlekit.vision import Grid, Numbers, Pixels, cut_cells

_FEWEST_LINES = 3
# Cells are square to within this factor, and lines are straight to this share of a cell.
_SQUARE, _STRAIGHT = 1.15, 0.1
# Pitches within this factor of each other differ by error alone.
_SAME = 1.025
# Cells are compared by their rims, which no mark reaches.
_SIDE, _DEPTH = 16, 3
_RIM = np.pad(np.zeros((_SIDE - 2 * _DEPTH,) * 2, bool), _DEPTH, constant_values=True)
_MOST_SAMPLES = 400
# Two rims are alike if they differ by this share of one's own contrast. Most of a line's must be.
_ALIKE, _MOST = 0.55, 0.7
# In cells: a row beyond those that were fitted may lie a little off.
_SHIFTS = (0, -0.05, 0.05)
# The share of a cell that may lie outside the picture.
_OVERHANG = 0.2


def squared(grid: Grid) -> Grid | None:
    """The upright, even grid through these lines, which bevels pull this way and that."""
    if min(grid.shape) < _FEWEST_LINES:
        return None
    lines = np.median(grid.nodes[..., 0], axis=0), np.median(grid.nodes[..., 1], axis=1)
    pitches = [_pitch(each) for each in lines]
    if max(pitches) > _SQUARE * min(pitches):
        return None
    if max(pitches) < _SAME * min(pitches):
        # The longer side measures the pitch far better.
        pitches = 2 * [float(np.average(pitches, weights=[len(each) ** 3 for each in lines]))]
    nodes = np.stack(np.meshgrid(*map(_even, lines, pitches)), axis=-1).astype(np.float32)
    return Grid(nodes) if np.median(np.abs(nodes - grid.nodes)) < _STRAIGHT * grid.pitch else None


def completed(image: Pixels, grid: Grid) -> Grid:
    """The grid with every further row and column whose cells look like its own."""
    known = _rims(image, grid)
    known = known[:: len(known) // _MOST_SAMPLES + 1]
    for _ in range(4):
        while _goes_on(image, grid, known):
            grid = _rows(grid, 0, grid.shape[0] + 1)
        grid = grid.turned(1)
    return grid


def _pitch(lines: Numbers) -> float:
    """The outermost lines are left out, since a frame draws them off."""
    return float(np.polyfit(np.arange(len(lines) - 2), lines[1:-1], 1)[0])


def _even(lines: Numbers, pitch: float) -> Numbers:
    steps = pitch * np.arange(len(lines))
    return np.asarray(steps + np.mean((lines - steps)[1:-1]))


def _goes_on(image: Pixels, grid: Grid, known: Numbers) -> bool:
    """Whether the picture has a row of such cells after the grid's last."""
    rows = [_rows(grid, grid.shape[0] + shift, 1) for shift in _SHIFTS]
    nodes, slack = rows[0].nodes, _OVERHANG * grid.pitch
    if nodes.min() < -slack or (nodes > np.add(image.shape[1::-1], slack)).any():
        return False
    return any(_are_alike(_rims(image, _upright(row)), known).mean() >= _MOST for row in rows)


def _are_alike(rims: Numbers, known: Numbers) -> Numbers:
    squares = (rims**2).sum(axis=1)[:, None] + (known**2).sum(axis=1) - 2 * rims @ known.T
    return np.asarray((squares / rims.shape[1] < _ALIKE**2 * known.var(axis=1)).any(axis=1))


def _rows(grid: Grid, start: float, count: int) -> Grid:
    return Grid(grid.at(start + np.arange(count + 1), np.arange(grid.shape[1] + 1)))


def _upright(grid: Grid) -> Grid:
    return min(map(grid.turned, range(4)), key=lambda turned: float(turned.nodes[0, 0].sum()))


def _rims(image: Pixels, grid: Grid) -> Numbers:
    """The green of each cell's rim. Only the grid's part of the picture is scaled."""
    start = np.maximum(grid.nodes.min(axis=(0, 1)), 0).astype(int)
    (left, top), (right, bottom) = start, np.ceil(grid.nodes.max(axis=(0, 1))).astype(int)
    crops = cut_cells(image[top:bottom, left:right], Grid(grid.nodes - start), _SIDE)
    return crops[..., 1].reshape(-1, _SIDE, _SIDE)[:, _RIM].astype(np.float32)
