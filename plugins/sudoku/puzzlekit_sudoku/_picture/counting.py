"""Counting a reading's solutions, in plain Python: loading a kernel would take longer."""

from collections.abc import Sequence

from puzzlekit.plugin import members
from puzzlekit_sudoku._puzzle import shape_of

_SHAPE = shape_of(9)
_UNITS = [tuple(unit.variables) for unit in _SHAPE.units]
_PEERS = [tuple(members(peers)) for peers in _SHAPE.peers]


def clashes(digits: Sequence[int]) -> list[int]:
    """The cells that see their own digit."""
    return [c for c, d in enumerate(digits) if d and any(digits[peer] == d for peer in _PEERS[c])]


def count_solutions(digits: Sequence[int]) -> int:
    """0, 1, or 2 for more."""
    placed = [(cell, 1 << digit) for cell, digit in enumerate(digits) if digit]
    return _count([_SHAPE.all_digits] * len(digits), placed, 2)


def _count(candidates: list[int], placed: list[tuple[int, int]], limit: int) -> int:
    while placed:
        if not _place(candidates, placed) or not _hidden_singles(candidates, placed):
            return 0
    choices = [(mask.bit_count(), cell) for cell, mask in enumerate(candidates) if mask & mask - 1]
    if not choices:
        return 1
    cell, found = min(choices)[1], 0
    for digit in members(candidates[cell]):
        if found < limit:
            found += _count(candidates.copy(), [(cell, 1 << digit)], limit - found)
    return found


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
