"""Choose the candidate to try when a lane is stuck."""

import numpy as np

from puzzlekit.kernel import inline, lowest_bit

from .layout import (
    BANDS,
    CANDIDATES,
    CELL_BITS,
    DIGITS,
    LEFT_BOX,
    LEFT_COLUMN,
    OPEN,
    PAIR,
    ROW_STEP,
    TOP_ROW,
    Words,
)
from .vector import count_bits, load_lane


@inline
def choose_cell(state: Words, lane: int) -> tuple[int, int]:
    pairs = load_lane(state, PAIR, lane) | load_lane(state, PAIR+1, lane) | load_lane(state, PAIR+2, lane)
    slot = PAIR if pairs else OPEN
    best = 0
    for band in range(BANDS):
        cells = load_lane(state, slot + band, lane)
        here = load_lane(state, OPEN + band, lane)
        others = load_lane(state, OPEN + (band + 1) % 3, lane) | load_lane(state, OPEN + (band + 2) % 3, lane) << 32
        while cells:
            bit = lowest_bit(cells)
            cells &= cells - 1
            score = count_bits(here & NEAR[bit]) + count_bits(others & FAR[bit])
            best = max(best, score << 7 | band << 5 | bit)
    return best >> 5 & 3, best & 31

NEAR = np.array([(TOP_ROW << b // 10 * 10 | LEFT_BOX << b % 10 // 3 * 3) for b in range(30)])
FAR = np.array([(LEFT_COLUMN << b % 10) * (1 + (1 << 32)) for b in range(30)])
