"""Moving a position in from Python, and its odds back out."""

import math

from puzzlekit.kernel import kernel
from puzzlekit_minesweeper._kernels.counting import Counter, odds_at, share_out
from puzzlekit_minesweeper._kernels.grid import (
    FLAG,
    Grid,
    first_of,
    missing,
    reset,
    show,
    size_of,
    walled,
)
from puzzlekit_minesweeper._kernels.records import Array
from puzzlekit_minesweeper._puzzle import COVERED


@kernel
def load(grid: Grid, width: int, height: int, total: int, shown: Array) -> None:
    reset(grid, width, height, total)
    for index in range(width * height):
        if shown[index] != COVERED:
            show(grid, walled(grid, index), shown[index])
    # Evident mines would only tie the frontier together.
    for cell in range(grid.end):
        ring = grid.covered_around[cell]
        if grid.shown[cell] < COVERED and missing(grid, cell) == size_of(ring):
            while ring:
                show(grid, first_of(grid, cell, ring), FLAG)
                ring &= ring - 1


@kernel
def read_odds(counter: Counter, odds: Array) -> None:
    """Fill in the odds of every cell, with nan where it is open."""
    for index in range(len(odds)):
        cell = walled(counter.grid, index)
        shown = counter.grid.shown[cell]
        if shown == COVERED:
            odds[index] = odds_at(counter, cell)
        else:
            odds[index] = 1.0 if shown == FLAG else math.nan


@kernel
def forget_total(counter: Counter) -> None:
    """After a count, set the odds as if the frontier could hold any number of mines."""
    end = counter.graph.nodes[counter.graph.ends]
    counter.weights[end.base + end.fewest : end.base + end.most + 1] = 1.0
    counter.interior_odds = 0.5
    share_out(counter, counter.graph.ends)
