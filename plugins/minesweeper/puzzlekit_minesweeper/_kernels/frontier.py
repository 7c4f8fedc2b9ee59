"""Cutting the frontier into boxes, in an order that keeps few clues half counted.

A clue is a number that is not yet satisfied or still touches a covered cell. A box is a set of
covered cells that touch the same clues, so only its number of mines matters. Covered cells that
touch no clue are the interior.
"""

from puzzlekit.kernel import inline, lowest_bit, routine
from puzzlekit_minesweeper._kernels.grid import Grid, first_of, missing, size_of
from puzzlekit_minesweeper._kernels.records import CELLS, Ints
from puzzlekit_minesweeper._puzzle import COVERED

# Which clue is next. The first order follows a winding frontier, and the others sweep a wide one.
NEAREST_DONE, BY_ROWS, BY_COLUMNS = range(3)
ORDERS = 3

_WINDOW = 32  # waiting clues that compete to be next, which keeps a huge frontier linear
_PATIENCE = 2  # how many places in the queue one cell less is worth


class Frontier:
    clue_count: int
    box_count: int
    waiting_count: int
    interior: int  # how many cells
    stamp: int
    clues: Ints
    waiting: Ints  # clues that touch a box, and may have cells in none
    cells: Ints  # box by box
    starts: Ints  # where each box begins in `cells`
    met: Ints  # by cell: equal to `stamp` once it is in a box, or for a clue once it has waited
    box_of: Ints
    unboxed: Ints  # by clue: how many of its cells are in no box yet


@inline
def box_size(frontier: Frontier, box: int) -> int:
    return int(frontier.starts[box + 1] - frontier.starts[box])


@routine
def find_clues(frontier: Frontier, grid: Grid) -> None:
    count = 0
    for cell in range(grid.end):
        frontier.clues[count] = cell
        unsettled = (grid.covered_around[cell] != 0) | (missing(grid, cell) != 0)
        count += (grid.shown[cell] < COVERED) & unsettled
    frontier.clue_count = count


@routine
def cut_boxes(frontier: Frontier, grid: Grid, order: int) -> bool:
    """Cut from the last clue outwards. False if some clue cannot get its mines."""
    frontier.stamp += 1
    frontier.box_count = frontier.waiting_count = 0
    for index in range(frontier.clue_count - 1, -1, -1):
        clue = frontier.clues[index]
        if grid.shown[clue] >= 0 and not (
            0 <= missing(grid, clue) <= size_of(grid.covered_around[clue])
        ):
            return False
        _meet(frontier, grid, clue)
        while frontier.waiting_count:
            _box_around(frontier, grid, _next_clue(frontier, grid, order))
    frontier.interior = grid.covered - frontier.starts[frontier.box_count]
    return True


@inline
def _meet(frontier: Frontier, grid: Grid, clue: int) -> None:
    if frontier.met[clue] != frontier.stamp:
        frontier.met[clue] = frontier.stamp
        frontier.unboxed[clue] = size_of(grid.covered_around[clue])
        frontier.waiting[frontier.waiting_count] = clue
        frontier.waiting_count += 1


@inline
def _next_clue(frontier: Frontier, grid: Grid, order: int) -> int:
    waiting, count = frontier.waiting, frontier.waiting_count
    best, lowest = 0, CELLS
    for index in range(max(count - _WINDOW, 0), count):
        rank = frontier.unboxed[waiting[index]]
        if rank and order == NEAREST_DONE:
            rank = _PATIENCE * rank + index
        elif rank:
            rank = grid.end - waiting[index] if order == BY_ROWS else waiting[index] % grid.stride
        if rank < lowest:
            best, lowest = index, rank
    clue: int = waiting[best]
    for index in range(best + 1, count):
        waiting[index - 1] = waiting[index]
    frontier.waiting_count -= 1
    return clue


@inline
def _box_around(frontier: Frontier, grid: Grid, clue: int) -> None:
    """Put the rest of a clue's cells in boxes."""
    ring = grid.covered_around[clue]
    while frontier.unboxed[clue]:
        first = first_of(grid, clue, ring)
        if frontier.met[first] != frontier.stamp:
            size = _add_box(frontier, grid, clue, ring)
            clues = grid.open_around[first]
            while clues:
                other = first_of(grid, first, clues)
                _meet(frontier, grid, other)
                frontier.unboxed[other] -= size
                clues &= clues - 1
        ring &= ring - 1


@inline
def _add_box(frontier: Frontier, grid: Grid, clue: int, ring: int) -> int:
    """Box the first cell of a clue's ring with those like it, and return how many they are."""
    box = frontier.box_count
    end = frontier.starts[box]
    clues = grid.open_around[first_of(grid, clue, ring)] << lowest_bit(ring)
    while ring:
        cell = first_of(grid, clue, ring)
        if grid.open_around[cell] << lowest_bit(ring) == clues:
            frontier.met[cell], frontier.box_of[cell] = frontier.stamp, box
            frontier.cells[end] = cell
            end += 1
        ring &= ring - 1
    frontier.starts[box + 1] = end
    frontier.box_count += 1
    return box_size(frontier, box)
