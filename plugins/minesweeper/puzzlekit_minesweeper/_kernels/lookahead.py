"""Judging a guess by the move after it.

Each number that a cell might show leads to a position with a safest next move. A cell scores its
chance of surviving both. This follows David Hill's JSMinesweeper.
"""

import math
from typing import Annotated

import numpy as np

from puzzlekit.kernel import inline, lowest_bit, routine
from puzzlekit_minesweeper._kernels.counting import (
    COUNTED,
    NEVER,
    Counter,
    count_paths,
    share_out,
    weigh_end,
)
from puzzlekit_minesweeper._kernels.fifty_fifty import Risks
from puzzlekit_minesweeper._kernels.grid import CENTRE, PROBE, Grid, first_of, show, size_of
from puzzlekit_minesweeper._kernels.records import Array
from puzzlekit_minesweeper._puzzle import COVERED

_MOST_CANDIDATES = 64
_ROUNDING = 1e-9


class Outlook:
    """What opening one cell leads to."""

    numbers: int  # how many it might show
    survival: float  # of this move and the next
    score: float


class Lookahead:
    cell: int
    survival: float
    outlook: Outlook
    candidate_count: int
    candidates: Annotated[Array, np.int64, _MOST_CANDIDATES + 1]
    promises: Annotated[Array, np.float64, _MOST_CANDIDATES + 1]


@routine
def look_ahead(ahead: Lookahead, risks: Risks, counter: Counter, deadline: int) -> bool:
    """Find the cell with the best score. False if no cell could tell anything."""
    _shortlist(ahead, risks, counter.grid)
    outlook, best, first = ahead.outlook, 0.0, 0.0
    for index in range(ahead.candidate_count):
        cell, promise = ahead.candidates[index], ahead.promises[index]
        if (
            promise * (1 + risks.tune[3]) <= best
            or promise < first * risks.tune[0]
            or counter.work > deadline
        ):
            break
        bonus = _worth(risks, cell) / (1 - risks.odds[cell])
        _probe(outlook, risks, counter, cell, best / bonus)
        if outlook.numbers > 1:
            first = max(first, promise)
            if outlook.score * bonus > best * (1 + _ROUNDING):
                best, ahead.cell, ahead.survival = outlook.score * bonus, cell, outlook.survival
    return best > 0


@inline
def _worth(risks: Risks, cell: int) -> float:
    """A cell's safety, with credit for the risk that is free."""
    odds: float = risks.odds[cell]
    return float(1 - odds + risks.tune[1] * min(risks.free[cell], odds, 1 - odds))


@routine
def _shortlist(ahead: Lookahead, risks: Risks, grid: Grid) -> None:
    """The most promising cells, best first."""
    ahead.candidate_count = remote_sizes = 0
    for cell in range(grid.end):
        if grid.shown[cell] != COVERED or _is_dead(grid, cell):
            continue
        size = size_of(grid.covered_around[cell] + 0)
        if not risks.free[cell] and _is_remote(grid, cell):
            if remote_sizes >> size & 1:
                continue  # it is just like one that is listed
            remote_sizes |= 1 << size
        promise = _worth(risks, cell) * (1 - _ROUNDING * size)
        index = ahead.candidate_count
        while index and ahead.promises[index - 1] < promise:
            ahead.candidates[index] = ahead.candidates[index - 1]
            ahead.promises[index] = ahead.promises[index - 1]
            index -= 1
        ahead.candidates[index], ahead.promises[index] = cell, promise
        ahead.candidate_count = min(ahead.candidate_count + 1, _MOST_CANDIDATES)


@inline
def _is_remote(grid: Grid, cell: int) -> bool:
    """Whether a cell and its covered neighbours are all in the interior."""
    ring = grid.covered_around[cell] | 1 << CENTRE
    while ring and not grid.open_around[first_of(grid, cell, ring)]:
        ring &= ring - 1
    return not ring


@routine
def _is_dead(grid: Grid, cell: int) -> bool:
    """Whether a cell plainly can show only one number: it sees nothing, or just what a clue sees."""
    sees = (grid.covered_around[cell] | 1 << CENTRE) << CENTRE
    ring = grid.open_around[cell] + 0
    while ring:
        if grid.covered_around[first_of(grid, cell, ring)] << lowest_bit(ring) == sees:
            return True
        ring &= ring - 1
    return not grid.covered_around[cell]


@routine
def _probe(outlook: Outlook, risks: Risks, counter: Counter, cell: int, to_beat: float) -> None:
    """Suppose a cell open. This gives up as soon as its score cannot be high enough."""
    grid, frontier, graph = counter.grid, counter.frontier, counter.graph
    show(grid, cell, PROBE)
    frontier.clues[frontier.clue_count] = cell
    frontier.clue_count += 1
    outlook.numbers, outlook.survival, outlook.score = 0, 0.0, 0.0
    unseen = 1 - risks.odds[cell]
    if count_paths(counter) == COUNTED:
        for end in range(graph.ends, graph.node_count):
            if outlook.score + unseen * (1 + risks.tune[3]) < to_beat:
                break
            log_layouts = weigh_end(counter, end)
            if log_layouts != NEVER:
                chance = math.exp(log_layouts - counter.log_layouts)
                share_out(counter, end)
                _add_next_move(outlook, risks, counter, chance)
                unseen -= chance
    frontier.clue_count -= 1
    show(grid, cell, COVERED)


@inline
def _add_next_move(outlook: Outlook, risks: Risks, counter: Counter, chance: float) -> None:
    grid, frontier = counter.grid, counter.frontier
    first = second = third = 1 - counter.interior_odds if frontier.interior else 0.0
    for box in range(frontier.box_count):
        safety = 1 - counter.odds[box]
        for index in range(frontier.starts[box], frontier.starts[box + 1]):
            if safety > third and not _is_dead(grid, frontier.cells[index]):
                third = min(second, safety)
                first, second = max(first, safety), max(second, min(first, safety))
    if grid.covered == grid.mines_left:
        first = 1.0
    if not second:
        second = first
    if not third:
        third = second
    t = risks.tune
    outlook.numbers += 1
    outlook.survival += chance * first
    value = first + t[2] * (second - first) + t[4] * (third - first)
    value = 1 - (1 - value) * t[5]
    outlook.score += chance * (value + t[3] * (first == 1) - t[12] * chance)
