"""Counting a reading's solutions, in plain Python: loading a kernel would take longer."""

from collections.abc import Sequence

from puzzlekit.plugin import members
from puzzlekit_sudoku._puzzle import shape_of

_MOST_GUESSES = 1500
_SHAPE = shape_of(9)
_UNITS = [tuple(unit.variables) for unit in _SHAPE.units]
_PEERS = [tuple(members(peers)) for peers in _SHAPE.peers]


def clashes(digits: Sequence[int]) -> list[int]:
    """The cells that see their own digit."""
    return [c for c, d in enumerate(digits) if d and any(digits[peer] == d for peer in _PEERS[c])]


class TooHard(Exception):
    """A `Counter` has used up its guesses."""


class Counter:
    """All of its counts share one budget, as a misread grid can take minutes to refute."""

    def __init__(self) -> None:
        self._guesses = _MOST_GUESSES

    def is_proper(self, digits: Sequence[int]) -> bool:
        """Whether there is exactly one solution."""
        placed = [(cell, 1 << digit) for cell, digit in enumerate(digits) if digit]
        return self._count([_SHAPE.all_digits] * len(digits), placed, 2) == 1

    def _count(self, candidates: list[int], placed: list[tuple[int, int]], limit: int) -> int:
        while placed:
            if not _place(candidates, placed) or not _hidden_singles(candidates, placed):
                return 0
        choices = [(m.bit_count(), cell) for cell, m in enumerate(candidates) if m & m - 1]
        if not choices:
            return 1
        self._guesses -= 1
        if self._guesses < 0:
            raise TooHard
        cell, found = min(choices)[1], 0
        for digit in members(candidates[cell]):
            if found < limit:
                found += self._count(candidates.copy(), [(cell, 1 << digit)], limit - found)
        return found


def is_proper(digits: Sequence[int]) -> bool:
    """Whether the grid is soon shown to have exactly one solution."""
    try:
        return Counter().is_proper(digits)
    except TooHard:
        return False


def _place(candidates: list[int], placed: list[tuple[int, int]]) -> bool:
    """Empty `placed` onto the board, with the naked singles that follow. False is a dead end."""
    while placed:
        cell, bit = placed.pop()
        if not candidates[cell] & bit:
            return False
        candidates[cell] = bit
        for peer in _PEERS[cell]:
            if candidates[peer] & bit:
                left = candidates[peer] = candidates[peer] ^ bit
                if not left:
                    return False
                if not left & left - 1:
                    placed.append((peer, left))
    return True


def _hidden_singles(candidates: list[int], placed: list[tuple[int, int]]) -> bool:
    """Add to `placed` each digit with one place in a unit. False means that one has none."""
    for unit in _UNITS:
        once = twice = 0
        for cell in unit:
            twice |= once & candidates[cell]
            once |= candidates[cell]
        if once != _SHAPE.all_digits:
            return False
        for cell in unit:
            if (only := candidates[cell] & ~twice) and candidates[cell] & candidates[cell] - 1:
                placed.append((cell, only & -only))
    return True
