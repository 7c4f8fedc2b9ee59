"""Singles and locked candidates in every lane at once, with no branch and no table.

A digit goes once in each row and each box of a band, so its minirows match rows to boxes, one to
one. In the same way its columns within a stack of boxes match columns to bands. Dropping whatever
lies on no such matching gives pointing and claiming, clears the box and column of a placed digit,
and leaves each hidden single alone in its row.
"""

from typing import TypeAlias

from puzzlekit.kernel import inline

from .layout import (
    BANDS,
    BOX_STEP,
    CANDIDATES,
    CLAIMED,
    COLUMN_STEP,
    DIGITS,
    EVERY_LANE,
    GUARD_BIT,
    GUARDS,
    LEFT_BOX,
    MINIROW_STARTS,
    OPEN,
    PAIR,
    ROW_STEP,
    SINGLE,
    TOP_ROW,
    WHOLE_BAND,
    Words,
)
from .vector import Lanes, equal, in_every_lane, load, store

Bands: TypeAlias = tuple[Lanes, Lanes, Lanes]


@inline
def _without(cells: Lanes, others: Lanes) -> Lanes:
    return cells & (others ^ -1)


@inline
def _rows_touched(cells: Lanes) -> Lanes:
    carries = (cells + WHOLE_BAND) & GUARDS
    return carries - (carries >> GUARD_BIT)


@inline
def _alone_in_row(cells: Lanes) -> Lanes:
    # Adding a full row subtracts one from it, and borrows nothing from the next.
    all_but_first = cells & (cells + WHOLE_BAND)
    return _without(cells, _rows_touched(all_but_first))


@inline
def _narrow_rows(cells: Lanes, taken: Lanes, single: Lanes) -> Lanes:
    """A digit leaves the cells that others took, and the rest of a row in which it is placed."""
    cells = _without(cells, taken)
    return _without(cells, _without(_rows_touched(cells & single), single))


@inline
def _next_row(bits: Lanes) -> Lanes:
    """Rotate the rows. This leaves litter above the band, for the caller to mask."""
    return bits >> ROW_STEP | bits << 2 * ROW_STEP


@inline
def _matchable(bits: Lanes, step: int, first: int) -> Lanes:
    """Read `bits` as three 3x3 tables, and find the entries that the other rows can complete.

    A table's rows are the word's. Its first column is in `first`, and the others are `step` apart.
    """
    second, third = first << step, first << 2 * step
    one_along = (bits >> step) & (first | second) | (bits << 2 * step) & third
    two_along = (bits >> 2 * step) & first | (bits << step) & (second | third)
    return _next_row(one_along & _next_row(two_along) | two_along & _next_row(one_along))


@inline
def _fold(bands: Bands, step: int, first: int) -> Lanes:
    """Merge each three cells that start in `first` and are `step` apart into one bit.

    That frees two bits in three, so the bands share a word: each takes the place of one cell.
    """
    top, middle, bottom = bands
    return (
        (top | top >> step | top >> 2 * step) & first
        | (middle << step | middle | middle >> step) & (first << step)
        | (bottom << 2 * step | bottom << step | bottom) & (first << 2 * step)
    )


@inline
def _keep(bands: Bands, folded: Lanes, step: int, first: int) -> Bands:
    """Keep the cells whose bit, as `_fold` places it, is set."""
    top, middle, bottom = bands
    three_cells = 1 | 1 << step | 1 << 2 * step
    return (
        top & (folded & first) * three_cells,
        middle & (folded >> step & first) * three_cells,
        bottom & (folded >> 2 * step & first) * three_cells,
    )


@inline
def _narrow_digit(state: Words, digit: int, taken: Bands) -> tuple[Bands, Lanes]:
    """Return the cells taken by this digit and those before, and the boxes with room for it."""
    slot = CANDIDATES + BANDS * digit
    bands = (
        _narrow_rows(load(state, slot), taken[0], load(state, SINGLE)),
        _narrow_rows(load(state, slot + 1), taken[1], load(state, SINGLE + 1)),
        _narrow_rows(load(state, slot + 2), taken[2], load(state, SINGLE + 2)),
    )
    minirows = _matchable(_fold(bands, COLUMN_STEP, MINIROW_STARTS), BOX_STEP, LEFT_BOX)
    bands = _keep(bands, minirows, COLUMN_STEP, MINIROW_STARTS)
    columns = _fold(bands, ROW_STEP, TOP_ROW)
    columns &= _matchable(columns, COLUMN_STEP, MINIROW_STARTS)
    top, middle, bottom = _keep(bands, columns, ROW_STEP, TOP_ROW)
    taken = (
        taken[0] | _settle(state, digit, 0, top),
        taken[1] | _settle(state, digit, 1, middle),
        taken[2] | _settle(state, digit, 2, bottom),
    )
    return taken, columns | columns >> COLUMN_STEP | columns >> 2 * COLUMN_STEP


@inline
def _settle(state: Words, digit: int, band: int, cells: Lanes) -> Lanes:
    """Store a digit's candidates, and return the cells that it claims."""
    claimed = _alone_in_row(cells)
    store(state, CANDIDATES + BANDS * digit + band, cells)
    store(state, CLAIMED + BANDS * digit + band, claimed)
    return claimed


@inline
def _count_candidates(state: Words, band: int, taken: Lanes) -> tuple[Lanes, Lanes]:
    """Give taken cells to their digits. Return the cells that cannot be filled, and new singles."""
    once = twice = thrice = in_every_lane(0)
    for digit in range(DIGITS):
        offset = BANDS * digit + band
        cells = _without(load(state, CANDIDATES + offset), taken)
        store(state, CANDIDATES + offset, cells | load(state, CLAIMED + offset))
        thrice |= twice & cells
        twice |= once & cells
        once |= cells
    once |= taken
    single = once ^ twice
    was_single = load(state, SINGLE + band)
    # A placed digit takes its cell, unless it is placed twice in the row.
    faults = once ^ WHOLE_BAND | _without(was_single, taken)
    store(state, SINGLE + band, single)
    store(state, PAIR + band, twice ^ thrice)
    store(state, OPEN + band, twice)
    return faults, single ^ was_single


@inline
def sweep(state: Words) -> tuple[int, int, int]:
    """Narrow every lane once. Return the lanes that are stuck, dead and solved, as bit sets."""
    nothing = in_every_lane(0)
    taken = (nothing, nothing, nothing)
    boxes = in_every_lane(MINIROW_STARTS)
    for digit in range(DIGITS):
        taken, room = _narrow_digit(state, digit, taken)
        boxes &= room
    bad_top, new_top = _count_candidates(state, 0, taken[0])
    bad_middle, new_middle = _count_candidates(state, 1, taken[1])
    bad_bottom, new_bottom = _count_candidates(state, 2, taken[2])

    alive = equal(boxes ^ MINIROW_STARTS | bad_top | bad_middle | bad_bottom, 0)
    # With all cells taken, each digit has one in every row. Having room in every box, it has just
    # one there too, and then the matching has put those in different columns.
    solved = alive & equal(taken[0] & taken[1] & taken[2], WHOLE_BAND)
    # Another sweep might still remove a candidate or two, but guessing now is quicker.
    stuck = alive & ~solved & equal(new_top | new_middle | new_bottom, 0)
    return stuck, alive ^ EVERY_LANE, solved
