"""Choose the cell to guess in when a lane is stuck."""

import numpy as np

from puzzlekit.kernel import inline, lowest_bit

from .layout import (
    BANDS,
    BOX_STEP,
    CANDIDATES,
    DIGITS,
    LEFT_BOX,
    LEFT_COLUMN,
    OPEN,
    PAIR,
    ROW_STEP,
    TOP_ROW,
    WORD_BITS,
    Words,
)
from .vector import count_bits, load_lane


def _peers(bit: int) -> tuple[int, int]:
    """A cell's row and box in its own band, and its column in two other bands side by side."""
    row, column = divmod(bit, ROW_STEP)
    near = TOP_ROW << ROW_STEP * row | LEFT_BOX << column // BOX_STEP * BOX_STEP
    return near, (LEFT_COLUMN | LEFT_COLUMN << WORD_BITS) << column


_NEAR, _FAR = range(2)
_PEERS = np.array([_peers(bit) for bit in range(3 * ROW_STEP)], np.int64)

# A choice is one integer, so that finding the best takes no branch: score, then band, then bit.
_FIELD_BITS = 8
_FIELD = (1 << _FIELD_BITS) - 1


@inline
def _triples(state: Words, lane: int, band: int) -> int:
    """The cells with three candidates. They are needed too seldom for the sweep to count them."""
    once = twice = thrice = more = 0
    for digit in range(DIGITS):
        cells = load_lane(state, CANDIDATES + BANDS * digit + band, lane)
        more |= thrice & cells
        thrice |= twice & cells
        twice |= once & cells
        once |= cells
    return thrice ^ more


@inline
def _bands(state: Words, slot: int, lane: int) -> tuple[int, int, int]:
    return (
        load_lane(state, slot, lane),
        load_lane(state, slot + 1, lane),
        load_lane(state, slot + 2, lane),
    )


@inline
def _best_choice(band: int, cells: int, open_here: int, open_next: int, open_last: int) -> int:
    open_elsewhere = open_next | open_last << WORD_BITS
    best = 0
    while cells:
        bit = lowest_bit(cells)
        cells &= cells - 1
        score = count_bits(open_here & _PEERS[bit, _NEAR])
        score += count_bits(open_elsewhere & _PEERS[bit, _FAR])
        best = max(best, score << 2 * _FIELD_BITS | band << _FIELD_BITS | bit)
    return best


@inline
def choose_cell(state: Words, lane: int) -> tuple[int, int]:
    """The band and bit of an open cell: one with few candidates, and then the most open peers."""
    open_top, open_middle, open_bottom = _bands(state, OPEN, lane)
    top, middle, bottom = _bands(state, PAIR, lane)
    if not top | middle | bottom:
        top, middle = _triples(state, lane, 0), _triples(state, lane, 1)
        bottom = _triples(state, lane, 2)
    if not top | middle | bottom:
        top, middle, bottom = open_top, open_middle, open_bottom
    best = max(
        _best_choice(0, top, open_top, open_middle, open_bottom),
        _best_choice(1, middle, open_middle, open_bottom, open_top),
        _best_choice(2, bottom, open_bottom, open_top, open_middle),
    )
    return best >> _FIELD_BITS & _FIELD, best & _FIELD
