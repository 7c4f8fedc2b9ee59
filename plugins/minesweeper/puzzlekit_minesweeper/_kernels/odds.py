"""Moving a position in from Python, and its odds back out."""

import math

from puzzlekit.kernel import kernel
from puzzlekit_minesweeper._kernels.counting import Counter, odds_at, share_out
from puzzlekit_minesweeper._kernels.grid import Grid, reset, show, walled
from puzzlekit_minesweeper._kernels.records import Array
from puzzlekit_minesweeper._puzzle import COVERED


@kernel
def load(grid: Grid, width: int, height: int, total: int, shown: bytes) -> None:
    reset(grid, width, height, total)
    for index in range(width * height):
        if shown[index] != COVERED:
            show(grid, walled(grid, index), shown[index] + 0)


@kernel
def read_odds(counter: Counter, odds: Array) -> None:
    """Fill in the odds of the covered cells, and nan for the others."""
    for index in range(len(odds)):
        cell = walled(counter.grid, index)
        odds[index] = odds_at(counter, cell) if counter.grid.shown[cell] == COVERED else math.nan


@kernel
def forget_total(counter: Counter) -> None:
    """After a count, set the odds as if the frontier could hold any number of mines."""
    end = counter.graph.nodes[counter.graph.ends]
    counter.weights[end.base + end.fewest : end.base + end.most + 1] = 1.0
    counter.interior_odds = 0.5
    share_out(counter, counter.graph.ends)
