"""Choosing the next cell."""

from puzzlekit.kernel import kernel, routine
from puzzlekit_minesweeper._kernels.counting import COUNTED, Counter, count, odds_at
from puzzlekit_minesweeper._kernels.grid import FLAG, show, size_of
from puzzlekit_minesweeper._puzzle import COVERED

NO_GUESS, BY_ODDS, BY_SEARCH = range(3)
SAFE, SAFEST, FIFTY_FIFTY, LOOKAHEAD, ENDGAME = range(5)
_TIE = 1e-9


class Player:
    cell: int
    odds: float
    reason: int
    outlook: float
    counter: Counter


@kernel
def guess(player: Player, policy: int) -> int:
    """Choose a cell, if the position can be counted. Returns how the count went."""
    counter = player.counter
    status = count(counter)
    if status == COUNTED and _flag_mines(counter):
        status = count(counter)
    if status == COUNTED:
        player.cell = _safest(counter)
        player.odds = odds_at(counter, player.cell)
        player.reason = SAFEST if player.odds else SAFE
    return status


@routine
def _flag_mines(counter: Counter) -> bool:
    """Flag every proved mine, so that the choice cannot depend on which were flagged before."""
    grid = counter.grid
    before = grid.covered
    for cell in range(grid.end):
        if grid.shown[cell] == COVERED and odds_at(counter, cell) == 1:
            show(grid, cell, FLAG)
    return grid.covered < before


@routine
def _safest(counter: Counter) -> int:
    """Of the safest cells, the one with fewest covered neighbours: it is likeliest to show 0."""
    grid = counter.grid
    best, lowest = 0, 2.0
    for cell in range(grid.end):
        if grid.shown[cell] == COVERED:
            odds = odds_at(counter, cell) * (1 + _TIE * size_of(grid.covered_around[cell]))
            if odds < lowest * (1 - _TIE / 2):
                best, lowest = cell, odds
    return best
