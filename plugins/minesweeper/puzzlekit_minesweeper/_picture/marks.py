"""Telling apart what is drawn on cells: numbers, flags and mines."""

from enum import Enum, auto

import numpy as np

from puzzlekit.vision import OTHER, Marks, Numbers, Pixels, read_marks

#: The side of a cell's crop, and the margin that its bevel or its grid line may take.
SIDE, MARGIN = 32, 5
HIGHEST = 8

_INSIDE = np.pad(np.ones((SIDE - 2 * MARGIN,) * 2, bool), MARGIN)
# A mine's body fills this disc, and no digit does but a bold 8, which has a waist.
_BODY = np.hypot(*(np.indices((SIDE, SIDE)) - (SIDE - 1) / 2)) < 0.18 * SIDE
_SOLID, _WAIST = 0.85, 0.8
# A colour leans one way when a channel exceeds the others by this many levels.
_TINT = 30
# The usual colours of the numbers, by which channels lead. Grey and black have none.
_HUES = {(0, 0, 1): (1, 4), (0, 1, 0): (2,), (1, 0, 0): (3, 5), (0, 1, 1): (6,), (0, 0, 0): (7, 8)}
# If this share of the numbers have their usual colours, another colour is this much less likely.
_USUAL, _ODD_COLOUR = 0.8, 0.01


class Mark(Enum):
    NONE = auto()
    NUMBER = auto()
    FLAG = auto()
    MINE = auto()
    #: A lost game shows a wrong flag as a mine under a red cross.
    CROSSED = auto()
    STRANGE = auto()


def marks_on(crops: Pixels) -> tuple[list[Mark], Marks]:
    """What each crop shows, and the measurements that say so."""
    seen = read_marks(crops, _INSIDE)
    kinds = [_kind(*each) for each in zip(crops, seen.ink, seen.odds, strict=True)]
    return kinds, seen


def number_odds(crops: Pixels, ink: Pixels, odds: Numbers) -> Numbers:
    """For crops that hold numbers, the odds of 1 to 8, from their shapes and their colours."""
    shapes = odds[:, 1 : HIGHEST + 1] + odds[:, OTHER:] / OTHER + 1e-6
    hues = [_HUES.get(_hue(crop[where]), ()) for crop, where in zip(crops, ink, strict=True)]
    fits = np.array([[number in hue for number in range(1, HIGHEST + 1)] for hue in hues])
    if fits[np.arange(len(fits)), shapes.argmax(axis=1)].mean() < _USUAL:
        return shapes
    weighed = shapes * np.where(fits, 1, _ODD_COLOUR)
    return np.asarray(weighed / (weighed.sum(axis=1, keepdims=True) + _ODD_COLOUR * odds[:, 9:10]))


def _kind(crop: Pixels, ink: Pixels, odds: Numbers) -> Mark:
    if not ink.any():
        return Mark.NONE
    red = ink & _is_red(crop)
    rows = np.flatnonzero(ink.any(axis=1))
    top, foot = np.s_[: (rows[0] + rows[-1]) // 2 + 1], np.s_[rows[-1] - len(rows) // 5 :]
    red_above, red_below = (red[part].sum() / ink[part].sum() for part in (top, foot))
    if red_above > 0.5 and red_below < 0.2:
        return Mark.FLAG
    share = red.sum() / ink.sum()
    if ink[_BODY].mean() > _SOLID and not _is_red(np.median(crop[~ink & _INSIDE], axis=0)):
        if 0.15 < share < 0.8:
            return Mark.CROSSED
    if ink[_BODY].mean() > _SOLID and _is_plain(crop[_BODY]) and not _has_waist(ink):
        return Mark.MINE
    return Mark.NUMBER if odds[1:OTHER].sum() > 0.3 else Mark.STRANGE


def _has_waist(ink: Pixels) -> bool:
    """A mine is widest across its middle, and far narrower near its top and its foot."""
    widths = np.array([np.ptp(np.flatnonzero(row)) for row in ink if row.any()])
    sixth = len(widths) // 6
    return bool(min(widths[sixth], widths[-1 - sixth]) > _WAIST * widths.max())


def _is_red(colours: Numbers) -> Numbers:
    red, green, blue = np.moveaxis(colours.astype(int), -1, 0)
    return np.asarray(red - np.maximum(green, blue) > 2 * _TINT)


def _is_plain(colours: Numbers) -> bool:
    return bool(np.median(np.ptp(colours, axis=1)) < _TINT)


def _hue(colours: Numbers) -> tuple[int, int, int]:
    """For red, green and blue, whether it leads in the mean of these colours."""
    mean = colours.mean(axis=0)
    lead = mean - mean.min()
    red, green, blue = (lead > max(_TINT, 0.65 * lead.max())).tolist()
    return red, green, blue
