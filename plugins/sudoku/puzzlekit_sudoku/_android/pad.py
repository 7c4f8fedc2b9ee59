"""Finding the digit pad: digits of one size, in order, evenly spaced in one or more lines.

Points are complex numbers here, so that steps between keys add and scale.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import dist
from typing import NamedTuple

import numpy as np

from puzzlekit.vision import Grid, Pixels
from puzzlekit_sudoku._android.glyphs import Box, Glyph, find_glyphs
from puzzlekit_sudoku._android.keys import DIGITS, Pad, Point

# This many keys make a pad. The fewest do so only if they are all that the puzzle still needs.
_ENOUGH_KEYS, _FEWEST_KEYS = 6, 3
# The most that two keys' heights differ by, as a ratio.
_SIMILAR = 1.25
# In digit heights: how far a key may be from its place, and the least and most between keys.
_SLACK, _NEAREST, _FURTHEST = 0.4, 0.95, 12
# Keys to a line. With 8, any stray 9 below a row could pass for its last key.
_LENGTHS = (2, 3, 4, 5, 6, 7, 9)
# In cells: how far beyond its first keys a pad is looked for again.
_MARGIN = 1.0

_Layout = dict[int, complex]
#: For each digit, how many lines and how many keys along it is from one of them.
_Places = dict[int, tuple[int, int]]


class _Fit(NamedTuple):
    layout: _Layout
    seen: dict[int, Glyph]

    @property
    def height(self) -> float:
        return float(np.median([glyph.height for glyph in self.seen.values()]))


def find_pad(image: Pixels, grid: Grid, needed: Collection[int] = DIGITS) -> Pad | None:
    """The pad on a screen. Keys that are not `needed` may be hidden, with or without a gap."""
    glyphs = find_glyphs(image, grid)
    orders = dict.fromkeys([tuple(DIGITS), tuple(sorted(needed))])
    fits = [fit for order in orders for fit in _fits(glyphs, order) if _convinces(fit, needed)]
    if not fits:
        return None
    # The counts under the keys can run in order too, but they are smaller.
    best = max(fits, key=lambda fit: len(fit.seen) * fit.height)
    rivals = [fit for fit in fits if fit.seen == best.seen]
    seen = {digit: glyph.centre for digit, glyph in best.seen.items()}
    return Pad(_agreed(rivals) | seen, best.height)


def follow_pad(image: Pixels, grid: Grid, pad: Pad) -> dict[int, Point]:
    """The keys that show now. Some apps close up the gap that a finished digit leaves."""
    glyphs = find_glyphs(image, grid, _surroundings(pad, _MARGIN * grid.pitch))
    glyphs = [glyph for glyph in glyphs if _similar(glyph.height, pad.height or 0)]
    return {
        digit: min(centres, key=lambda centre: dist(centre, key))
        for digit, key in pad.keys.items()
        if (centres := [glyph.centre for glyph in glyphs if glyph.digit == digit])
    }


def _fits(glyphs: Sequence[Glyph], order: Sequence[int]) -> Iterator[_Fit]:
    """Every layout that two digits in line suggest, with the digits that bear it out."""
    glyphs = sorted(glyph for glyph in glyphs if glyph.digit in order)
    for first, second in combinations(glyphs, 2):
        keys = order.index(second.digit) - order.index(first.digit)
        if not keys or not _similar(first.height, second.height):
            continue
        if not (step := _step(first, second, keys)):
            continue
        peers = [glyph for glyph in glyphs if _similar(glyph.height, first.height)]
        for length in _LENGTHS:
            places = _places(order, length, first.digit)
            if places[second.digit][0]:
                continue
            for shift in _shifts(peers, places, _at(first), step, length):
                layout = {d: _at(first) + n * shift + k * step for d, (n, k) in places.items()}
                yield _Fit(layout, _in_place(peers, layout))


def _places(order: Sequence[int], length: int, origin: int) -> _Places:
    line, key = divmod(order.index(origin), length)
    return {digit: (i // length - line, i % length - key) for i, digit in enumerate(order)}


def _step(first: Glyph, second: Glyph, keys: int) -> complex | None:
    """From one key to the next, if that is rightwards or downwards, and a key's length."""
    apart = _at(second) - _at(first)
    along, astray = max(apart.real, apart.imag), min(abs(apart.real), abs(apart.imag))
    if astray > _SLACK * first.height or not _is_spacing(along / keys, first):
        return None
    return along / keys * (1 if apart.real > apart.imag else 1j)


def _shifts(
    glyphs: Sequence[Glyph], places: _Places, origin: complex, step: complex, length: int
) -> Iterator[complex]:
    """What may lead from one line of `length` keys to the next."""
    if length >= len(places):
        yield 0
    # A short second line may be centred, or indented by a key. Three lines or more stand square.
    spare = 2 * length - len(places)
    indent = max(spare / 2, 1) * abs(step) if spare > 0 else 0
    for glyph in glyphs:
        lines, keys = places[glyph.digit]
        if not lines:
            continue
        shift = (_at(glyph) - origin - keys * step) / lines
        turned, slack = shift / step * abs(step), _SLACK * glyph.height
        if _is_spacing(abs(turned.imag), glyph) and -slack <= turned.real <= indent + slack:
            yield shift


def _in_place(glyphs: Sequence[Glyph], layout: _Layout) -> dict[int, Glyph]:
    return {g.digit: g for g in glyphs if abs(_at(g) - layout[g.digit]) <= _SLACK * g.height}


def _convinces(fit: _Fit, needed: Collection[int]) -> bool:
    if len(fit.seen) >= _ENOUGH_KEYS:
        return True
    return len(fit.seen) >= _FEWEST_KEYS and all(digit in fit.seen for digit in needed)


def _agreed(fits: Sequence[_Fit]) -> dict[int, Point]:
    """The keys that all these layouts put in one place, which is how an unread key is found."""
    first, slack = fits[0], 2 * _SLACK * fits[0].height
    return {
        digit: (place.real, place.imag)
        for digit, place in first.layout.items()
        if all(abs(fit.layout.get(digit, place) - place) <= slack for fit in fits)
    }


def _surroundings(pad: Pad, margin: float) -> Box:
    points = np.array(list(pad.keys.values()))
    left, top = (points.min(axis=0) - margin).clip(0)
    right, bottom = points.max(axis=0) + margin
    return int(left), int(top), int(right), int(bottom)


def _is_spacing(distance: float, glyph: Glyph) -> bool:
    return _NEAREST <= distance / glyph.height <= _FURTHEST


def _similar(height: float, other: float) -> bool:
    return max(height, other) <= _SIMILAR * min(height, other)


def _at(glyph: Glyph) -> complex:
    return complex(*glyph.centre)
