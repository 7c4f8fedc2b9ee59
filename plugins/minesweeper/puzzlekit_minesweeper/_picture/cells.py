"""What each cell of a grid shows.

An open blank and a covered cell both have no mark. The numbers in the same picture show what
open ground looks like, and a cell is covered if it has another colour, or is more raised.
"""

from typing import NamedTuple

import numpy as np

from puzzlekit.vision import SURE, Numbers, Pixels
from puzzlekit_minesweeper._picture.marks import MARGIN, SIDE, Mark, marks_on, number_odds
from puzzlekit_minesweeper._puzzle import COVERED, EXPLODED

# In levels: how much a covered cell differs from open ground in colour, or else in its bevel.
_RECOLOURED, _RAISED = 6, 20
# Brightness, and two colour differences that count for little, as JPEG smears a number's colour.
_TONES = np.array([[0.3, 0.59, 0.11], [0.15, -0.15, 0], [0, -0.15, 0.15]], np.float32)
# A difference within this factor of the limit leaves the cell in doubt.
_NARROWLY = 1.3
# What shows that the cells of a fresh game are tiles: a bevel, or a gap of another colour.
_BEVEL, _GAP = 6, 12
_SHOWN = {Mark.MINE: EXPLODED, Mark.NONE: 0}


class Cells(NamedTuple):
    """For each cell: what it shows, and whether it is flagged, in doubt, or quite unreadable."""

    shown: Numbers
    flagged: Numbers
    doubtful: Numbers
    strange: Numbers


def read_crops(crops: Pixels) -> Cells:
    kinds, seen = marks_on(crops)

    def showing(*wanted: Mark) -> Numbers:
        return np.array([kind in wanted for kind in kinds])

    numbered, strange = showing(Mark.NUMBER), showing(Mark.STRANGE)
    cover = _cover(crops, seen.paper, numbered)
    # A question mark on a tile can pass for a digit.
    queried = (numbered | strange) & (cover > _NARROWLY) & (_bevels(crops, seen.paper) > _RAISED)
    numbered &= ~queried
    shown = np.array([_SHOWN.get(kind, COVERED) for kind in kinds])
    blank = showing(Mark.NONE)
    shown[blank & (cover > 1)] = COVERED
    doubtful = strange & ~queried | blank & (cover > 1 / _NARROWLY) & (cover < _NARROWLY)
    if numbered.any():
        odds = number_odds(crops[numbered], seen.ink[numbered], seen.odds[numbered])
        shown[numbered] = odds.argmax(axis=1) + 1
        doubtful[numbered] = odds.max(axis=1) < SURE
    return Cells(shown, showing(Mark.FLAG, Mark.CROSSED), doubtful, strange & ~queried)


def _cover(crops: Pixels, paper: Numbers, numbered: Numbers) -> Numbers:
    """How unlike open ground each cell is. Above 1, it is covered."""
    bevels = _bevels(crops, paper)
    if not numbered.any() or np.median(bevels[numbered]) > 2 * _RAISED:
        is_tile = (bevels > _BEVEL) | _is_set_apart(crops, paper)
        return np.where(is_tile, np.inf, 0)
    grounds = np.unique(paper[numbered].round(), axis=0)
    recoloured = np.abs((paper[:, None] - grounds) @ _TONES.T).max(axis=2).min(axis=1)
    raised = bevels - np.median(bevels[numbered])
    return np.asarray(np.maximum(recoloured / _RECOLOURED, raised / _RAISED))


def _edges(crops: Pixels, paper: Numbers) -> Numbers:
    """How much lighter than its paper a cell is, by side (top, left, bottom, right) and depth."""
    grey = crops[..., 1].astype(np.float32) - paper[:, 1, None, None]
    sides = (grey, grey.swapaxes(1, 2), grey[:, ::-1], grey.swapaxes(1, 2)[:, ::-1])
    middle = slice(MARGIN, SIDE - MARGIN)
    return np.stack([np.median(side[:, :MARGIN, middle], axis=2) for side in sides], axis=1)


def _bevels(crops: Pixels, paper: Numbers) -> Numbers:
    """A raised tile is lit at the top and the left, and shaded on the other two sides."""
    edges = _edges(crops, paper)
    light, shade = edges[:, :2].max(axis=2), -edges[:, 2:].min(axis=2)
    return np.asarray(np.minimum(light, shade).min(axis=1))


def _is_set_apart(crops: Pixels, paper: Numbers) -> Numbers:
    """Flat tiles are darker than the gaps between them, unlike squared paper."""
    lightest = _edges(crops, paper).max(axis=2)
    return np.asarray(np.maximum(lightest[:, :2], lightest[:, 2:]).min(axis=1) > _GAP)
