"""Telling apart what is drawn on cells: numbers, flags and mines."""

from enum import Enum, auto

import numpy as np

from puzzlekit.vision import OTHER, SURE, Marks, Numbers, Pixels, read_marks

#: The side of a cell's crop, and the margin that its bevel or its grid line may take.
SIDE, MARGIN = 32, 5
HIGHEST = 8

_INSIDE = np.pad(np.ones((SIDE - 2 * MARGIN,) * 2, bool), MARGIN)
# A mine's body is black over most of this disc, and a 7 is not. No mine reaches the corners.
_REACH = np.hypot(*(np.indices((SIDE, SIDE)) - (SIDE - 1) / 2)) / SIDE
_BODY, _CORNERS = _REACH < 0.2, _INSIDE & (_REACH > 0.42)
_BLACK, _SOLID = 90, 0.68
# The share of a flag's top that is red, and of its foot that may be.
_CLOTH, _FOOT = 0.5, 0.2
# The share of a crossed mine's body that still shows black, and that is black or red.
_UNCROSSED, _CROSSED = 0.1, 0.9
# A bare pole's foot has less than this share of the cloth's area.
_POLE = 0.12
# A mark is a number if the odds of all digits come to this, and it is this near the middle.
_DIGIT, _CENTRED = 0.3, 0.18 * SIDE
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
    unlike = 1 - odds[:, 1 : HIGHEST + 1].sum(axis=1, keepdims=True)
    hues = [_HUES.get(_hue(crop[where]), ()) for crop, where in zip(crops, ink, strict=True)]
    fits = np.array([[number in hue for number in range(1, HIGHEST + 1)] for hue in hues])
    if fits[np.arange(len(fits)), shapes.argmax(axis=1)].mean() < _USUAL:
        return shapes
    weighed = shapes * np.where(fits, 1, _ODD_COLOUR)
    # What is neither of these keeps some weight, so that a blot is not sure of its colour's number.
    return np.asarray(weighed / (weighed.sum(axis=1, keepdims=True) + _ODD_COLOUR * unlike))


def _kind(crop: Pixels, ink: Pixels, odds: Numbers) -> Mark:
    if _is_mine(crop):
        return Mark.MINE
    if not ink.any():
        return Mark.NONE
    if _is_flag(crop, ink, odds):
        return Mark.FLAG
    if _is_crossed(crop):
        return Mark.CROSSED
    is_centred = np.abs(np.argwhere(ink).mean(axis=0) - (SIDE - 1) / 2).max() < _CENTRED
    return Mark.NUMBER if is_centred and odds[1:OTHER].sum() > _DIGIT else Mark.STRANGE


def _is_mine(crop: Pixels) -> bool:
    return bool(_is_black(crop[_BODY]).mean() > _SOLID and _is_black(crop[_CORNERS]).mean() < 0.5)


def _is_flag(crop: Pixels, ink: Pixels, odds: Numbers) -> bool:
    """Red cloth on a pole of another colour or a thin one, where a 3 is red and wide throughout."""
    ink = ink | _is_red(crop) & _INSIDE
    rows = np.flatnonzero(ink.any(axis=1))
    top, foot = np.s_[: (rows[0] + rows[-1]) // 2 + 1], np.s_[rows[-1] - len(rows) // 5 :]
    above, below = (_is_red(crop[part][ink[part]]).mean() for part in (top, foot))
    is_thin = odds[OTHER] > SURE and ink[foot].sum() < _POLE * ink[top].sum()
    return bool(above > _CLOTH and (below < _FOOT or is_thin))


def _is_crossed(crop: Pixels) -> bool:
    red, black = _is_red(crop[_BODY]), _is_black(crop[_BODY])
    is_on_light = _is_black(crop[_INSIDE & ~_BODY]).mean() < 0.5
    return bool(is_on_light and (red | black).mean() > _CROSSED and black.mean() > _UNCROSSED)


def _is_black(colours: Numbers) -> Numbers:
    return np.asarray(colours.max(axis=-1) < _BLACK)


def _is_red(colours: Numbers) -> Numbers:
    red, green, blue = np.moveaxis(colours.astype(int), -1, 0)
    return np.asarray(red - np.maximum(green, blue) > 2 * _TINT)


def _hue(colours: Numbers) -> tuple[int, int, int]:
    """For red, green and blue, whether it leads in the mean of these colours."""
    mean = colours.mean(axis=0)
    lead = mean - mean.min()
    red, green, blue = (lead > max(_TINT, 0.65 * lead.max())).tolist()
    return red, green, blue
