"""Fitting a grid that was found, perhaps roughly or in part, to the whole of a minefield."""

import cv2
import numpy as np

from puzzlekit.vision import Grid, Numbers, Pixels, cut_cells

_FEWEST_LINES = 3
# Cells are square to within this factor.
_SQUARE = 1.15
# The pitches that are tried, as shares of the one that was found.
_STRETCHES = np.linspace(0.88, 1.12, 241)
# A line is an edge for most of its length, and a column of digits is not.
_QUANTILE = 0.25
_BLUR = 0.05  # of a cell, so that the edges of open and of raised cells fall together
_MOST_FITS, _MOST_SAMPLES = 4, 200
# Cells are compared by their rims, which no mark reaches. The top is left out: in a row that
# follows the board, it shows the board's own edge.
_SIDE, _DEPTH = 16, 3
_RIM = np.ones((_SIDE, _SIDE), bool)
_RIM[:_DEPTH] = _RIM[:-_DEPTH, _DEPTH:-_DEPTH] = False
# Two rims are alike if they differ by this share of one's own contrast. Most of a row's must be.
_ALIKE, _MOST = 0.7, 0.6
# A rim that varies by fewer levels than this is plain. Of ruled cells, only a few seem so.
_PLAIN, _FEW = 3, 0.1
# The share of a cell that may lie outside the picture.
_OVERHANG = 0.2


def whole(image: Pixels, grid: Grid) -> Grid | None:
    """The upright, even grid that this one is a part of, if its cells are square."""
    if min(grid.shape) < _FEWEST_LINES:
        return None
    for _ in range(_MOST_FITS):
        fitted = _fitted(image, grid)
        across, down = fitted.nodes[1, 1] - fitted.nodes[0, 0]
        if not 1 / _SQUARE < across / down < _SQUARE:
            return None
        if (grid := _completed(image, fitted)).shape == fitted.shape:
            break
    return grid


def _fitted(image: Pixels, grid: Grid) -> Grid:
    xs, ys = np.median(grid.nodes[..., 0], axis=0), np.median(grid.nodes[..., 1], axis=1)
    # A frame would draw the lines off, so the fit stops in the middle of the outermost cells.
    left, right, top, bottom = (
        max(0, round(each[end].mean())) for each in (xs, ys) for end in (np.s_[:2], np.s_[-2:])
    )
    part = image[top:bottom, left:right, 1]
    if min(part.shape) < _FEWEST_LINES:
        return grid
    lines = left + _lines(part, xs - left), top + _lines(part.T, ys - top)
    return Grid(np.stack(np.meshgrid(*lines), axis=-1).astype(np.float32))


def _lines(grey: Pixels, rough: Numbers) -> Numbers:
    """Even places near these rough ones, from the strongest wave in the upright edges."""
    pitch = (rough[-1] - rough[0]) / (len(rough) - 1)
    rows = np.ascontiguousarray(grey[:: len(grey) // _MOST_SAMPLES + 1], np.float32)
    edges = cv2.GaussianBlur(np.abs(np.diff(rows)), (0, 1), _BLUR * pitch)
    profile = np.quantile(edges, _QUANTILE, axis=0).astype(np.float32)
    profile -= profile.mean()
    places, pitches = np.arange(1, grey.shape[1]), pitch * _STRETCHES
    turns = (2 * np.pi * places / pitches[:, None]).astype(np.float32)
    waves = np.cos(turns) + 1j * np.sin(turns)
    # Thin lines have a strong overtone, which pins the pitch down when they are few.
    strengths, overtones = waves @ profile, (waves * waves) @ profile
    best = (np.abs(strengths) + np.abs(overtones)).argmax()
    pitch, phase = pitches[best], np.angle(strengths[best]) / (2 * np.pi)
    steps = np.arange(len(rough))
    first = np.round(np.mean(rough / pitch - steps - phase))
    return np.asarray(pitch * (first + phase + steps))


def _completed(image: Pixels, grid: Grid) -> Grid:
    """The grid with every further row and column whose cells look like its own, and no margin."""
    known = _greens(image, grid)
    known = known[:: len(known) // _MOST_SAMPLES + 1]
    for _ in range(4):
        if grid.shape[0] > _FEWEST_LINES and _ends_in_margin(image, grid):
            grid = _rows(grid, 0, grid.shape[0] - 1)
        while _goes_on(image, grid, known[:, _RIM]):
            grid = _rows(grid, 0, grid.shape[0] + 1)
        grid, known = grid.turned(1), np.rot90(known, axes=(1, 2))
    return grid


def _ends_in_margin(image: Pixels, grid: Grid) -> bool:
    """Whether the last row is plain, and so unlike the few before it."""
    rows, columns = grid.shape
    rims = _greens(image, _rows(grid, rows - _FEWEST_LINES, _FEWEST_LINES))[:, _RIM]
    contrasts = rims.std(axis=1).reshape(-1, columns)
    return bool(np.median(contrasts[-1]) < _PLAIN < np.quantile(contrasts[:-1], _FEW))


def _goes_on(image: Pixels, grid: Grid, known: Numbers) -> bool:
    """Whether a row of cells with such rims follows the grid's last."""
    row, slack = _rows(grid, grid.shape[0], 1), _OVERHANG * grid.pitch
    if row.nodes.min() < -slack or (row.nodes > np.add(image.shape[1::-1], slack)).any():
        return False
    rims = _greens(image, row)[:, _RIM]
    differences = ((rims[:, None] - known) ** 2).mean(axis=2)
    return bool((differences < _ALIKE**2 * known.var(axis=1)).any(axis=1).mean() >= _MOST)


def _rows(grid: Grid, start: int, count: int) -> Grid:
    return Grid(grid.at(start + np.arange(count + 1), np.arange(grid.shape[1] + 1)))


def _greens(image: Pixels, grid: Grid) -> Numbers:
    """A small crop of each cell, in one channel. Only the grid's part of the picture is scaled."""
    start = np.maximum(grid.nodes.min(axis=(0, 1)), 0).astype(int)
    (left, top), (right, bottom) = start, np.ceil(grid.nodes.max(axis=(0, 1))).astype(int)
    crops = cut_cells(image[top:bottom, left:right], Grid(grid.nodes - start), _SIDE)
    return crops[..., 1].reshape(-1, _SIDE, _SIDE).astype(np.float32)
