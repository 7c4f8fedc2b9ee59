"""Where each candidate of each grid is kept.

A band is three rows of the grid. A set of cells in a band is one 32-bit word, with a spare bit
after each row to catch carries. These are the bit numbers:

               box 0       box 1       box 2     guard
    row 0     0  1  2  |  3  4  5  |  6  7  8  |   9
    row 1    10 11 12  | 13 14 15  | 16 17 18  |  19
    row 2    20 21 22  | 23 24 25  | 26 27 28  |  29

The three cells that a row shares with a box are a minirow.

The state is a table of such words, with a line for each slot below and a column for each lane.
A lane holds one grid, so loading a slot as a vector gives the same word of every grid.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Bytes: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.int32]
Offsets: TypeAlias = NDArray[np.int64]

WORD_BITS = 32
LANES = 16
EVERY_LANE = (1 << LANES) - 1

DIGITS = 9  # counted from 0 in the kernels
BANDS = 3
BAND_CELLS = 27
CELLS = 81

# How many bits away the next column, box and row are.
COLUMN_STEP = 1
BOX_STEP = 3
ROW_STEP = 10

TOP_ROW = 0b111_111_111
LEFT_COLUMN = 1 | 1 << ROW_STEP | 1 << 2 * ROW_STEP
WHOLE_BAND = LEFT_COLUMN * TOP_ROW
LEFT_BOX = LEFT_COLUMN * 0b000_000_111
MINIROW_STARTS = LEFT_COLUMN * 0b001_001_001
GUARD_BIT = 9
GUARDS = LEFT_COLUMN << GUARD_BIT

#: The bit of each of a band's cells, in reading order.
CELL_BITS = tuple(ROW_STEP * row + column for row in range(3) for column in range(9))

# Slots. Add the band to each, and BANDS * digit to those that have a word for every digit.
CANDIDATES = 0  # for every digit: the cells that may hold it
SINGLE = CANDIDATES + BANDS * DIGITS  # cells known to have one candidate
POSITION_SLOTS = SINGLE + BANDS  # a sweep works out the slots below from those above
PAIR = POSITION_SLOTS  # cells with two candidates
OPEN = PAIR + BANDS  # cells with two or more
CLAIMED = OPEN + BANDS  # for every digit: the cells that are its only place in their row
SLOTS = CLAIMED + BANDS * DIGITS
