"""Exact odds and strong play, compiled by Numba.

A position is `shown`, a byte for each cell in row order: 0 to 8, COVERED, or EXPLODED for a known
mine. Every result depends on its arguments alone, since budgets count work and not time.

Numba's cache notices changes only to the file that holds a kernel. After editing any other file
here, delete `__pycache__`.
"""

import threading
from dataclasses import dataclass
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from puzzlekit_minesweeper._kernels import guess
from puzzlekit_minesweeper._kernels.counting import COUNTED, IMPOSSIBLE, TOO_MANY, Counter, count
from puzzlekit_minesweeper._kernels.estimate import estimate
from puzzlekit_minesweeper._kernels.games import play_board
from puzzlekit_minesweeper._kernels.logic import Game
from puzzlekit_minesweeper._kernels.odds import forget_total, load, read_odds
from puzzlekit_minesweeper._kernels.records import allocate
from puzzlekit_minesweeper._puzzle import COVERED, EXPLODED, LARGEST

__all__ = ["Choice", "Reason", "Survey", "choose", "play", "survey"]

_POLICIES = {"none": guess.NO_GUESS, "safest": guess.BY_ODDS, "best": guess.BY_SEARCH}


@dataclass(frozen=True)
class Survey:
    """What the layouts of a position have in common. Proofs hold even if odds are not `exact`."""

    odds: NDArray[np.float64]  # of a mine: nan where a cell is open, and 1 for a known mine
    safe: list[int]
    mines: list[int]
    by_total: set[int]  # those of `safe` and `mines` that the numbers alone do not settle
    exact: bool


class Reason(Enum):
    SAFE = guess.SAFE
    SAFEST = guess.SAFEST
    FIFTY_FIFTY = guess.FIFTY_FIFTY
    LOOKAHEAD = guess.LOOKAHEAD
    ENDGAME = guess.ENDGAME


@dataclass(frozen=True)
class Choice:
    cell: int
    odds: float
    exact: bool
    reason: Reason
    #: The chance to survive two moves, for LOOKAHEAD, or to win, for ENDGAME.
    outlook: float | None = None


class _Memory(threading.local):
    def __init__(self) -> None:
        self.player = allocate(guess.Player)
        self.game = allocate(Game)


_memory = _Memory()


def survey(width: int, height: int, total: int, shown: bytes) -> Survey | None:
    """Each cell's odds and all that can be proved, or None if no layout fits."""
    counter = _load(width, height, total, shown)
    status = count(counter)
    if status == IMPOSSIBLE or (status == TOO_MANY and not estimate(counter)):
        return None
    odds = _odds(counter, len(shown))
    covered = np.frombuffer(shown, np.uint8) == COVERED
    safe, mines = (np.flatnonzero(covered & (odds == sure)).tolist() for sure in (0, 1))
    by_total = set()
    if status == COUNTED and (safe or mines):
        forget_total(counter)
        local = _odds(counter, len(shown))
        by_total = {cell for cell in safe + mines if 0 < local[cell] < 1}
    return Survey(odds, safe, mines, by_total, status == COUNTED)


def choose(width: int, height: int, total: int, shown: bytes, policy: str) -> Choice:
    """The cell to open by the policy `safest` or `best`. Some covered cell must be safe."""
    _load(width, height, total, shown)
    if shown.count(COVERED) + shown.count(EXPLODED) <= total:
        raise ValueError("no cell is left to open")
    player = _memory.player
    if guess.guess(player, _POLICIES[policy]) != COUNTED:
        return _choose_by_estimate(width, height, total, shown, policy)
    row, column = divmod(int(player.cell), width + 2)
    reason = Reason(player.reason)
    outlook = float(player.outlook) if reason in (Reason.LOOKAHEAD, Reason.ENDGAME) else None
    return Choice((row - 1) * width + column - 1, float(player.odds), True, reason, outlook)


def play(
    width: int, height: int, total: int, start: int, boards: NDArray[np.uint8], policy: str
) -> NDArray[np.uint8]:
    """For each row of mines: 1 if it is won, 0 if lost, 2 if a position could not be counted.

    The policy `none` gives up where the others guess.
    """
    boards = np.array(boards, np.uint8, order="C")
    _check_size(width, height, boards.shape[1])
    if not 0 <= start < width * height or (np.count_nonzero(boards, axis=1) != total).any():
        raise ValueError("the boards do not match the start and the number of mines")
    game, player, code = _memory.game, _memory.player, _POLICIES[policy]
    return np.array(
        [play_board(game, player, width, height, total, start, mines, code) for mines in boards],
        np.uint8,
    )


def _choose_by_estimate(width: int, height: int, total: int, shown: bytes, policy: str) -> Choice:
    if not (found := survey(width, height, total, shown)):
        raise ValueError("no layout fits the position")
    if found.mines and not found.safe:  # with these flagged, it may be small enough to count
        flagged = np.frombuffer(shown, np.uint8).copy()
        flagged[found.mines] = EXPLODED
        return choose(width, height, total, flagged.tobytes(), policy)
    cell = int(np.nanargmin(found.odds))
    return Choice(
        cell, float(found.odds[cell]), False, Reason.SAFE if found.safe else Reason.SAFEST
    )


def _check_size(width: int, height: int, cells: int) -> None:
    """Kernels check no bounds."""
    if not (0 < width <= LARGEST and 0 < height <= LARGEST and cells == width * height):
        raise ValueError(f"{cells} cells do not make a board of {width}x{height}")


def _load(width: int, height: int, total: int, shown: bytes) -> Counter:
    _check_size(width, height, len(shown))
    cells = np.frombuffer(shown, np.uint8).astype(np.int64)
    if cells.max() > EXPLODED:
        raise ValueError("a cell shows neither a number, a cover nor a mine")
    counter = _memory.player.counter
    load(counter.grid, width, height, total, cells)
    return counter


def _odds(counter: Counter, cells: int) -> NDArray[np.float64]:
    odds = np.empty(cells)
    read_odds(counter, odds)
    return odds
