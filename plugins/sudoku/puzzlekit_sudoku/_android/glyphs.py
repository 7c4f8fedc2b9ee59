"""Finding the digits that stand outside the grid."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from puzzlekit.vision import Grid, Pixels, read_digits, shrink
from puzzlekit_sudoku._android.keys import Point

# The picture is shrunk until a cell is at most this many pixels wide.
_WORKING_PITCH = 72
# A key may be any shade on any other, so the picture is cut at each of these grey levels.
_LEVELS = range(24, 240, 22)
# A digit's height, in cells, and its width, in heights.
_HEIGHTS, _WIDTHS = (0.15, 1.6), (0.08, 1.0)
_FEWEST_PIXELS = 7
# Two boxes are one mark when no edge differs by more than this share of the height.
_SAME_BOX = 0.15
# The share of a crop's height that the digit model likes a digit to fill.
_FILL = 0.55
_LIKELY = 0.6
# Bounds the work on a screen that is full of text or of a photograph.
_MOST_MARKS = 600

#: Left, top, right and bottom.
Box = tuple[int, int, int, int]


class Glyph(NamedTuple):
    digit: int
    centre: Point
    height: float


def find_glyphs(image: Pixels, grid: Grid, within: Box | None = None) -> list[Glyph]:
    """Each mark that reads as a digit, the tallest first."""
    left, top, right, bottom = within or (0, 0, image.shape[1], image.shape[0])
    scale = min(1, _WORKING_PITCH / grid.pitch)
    small = shrink(image[top:bottom, left:right], scale)

    def centre(box: Box) -> Point:
        return left + (box[0] + box[2]) / 2 / scale, top + (box[1] + box[3]) / 2 / scale

    marks = _marks(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), grid.pitch * scale)
    boxes = _distinct([box for box in marks if not grid.contains(centre(box))])
    odds = read_digits([_alone(small, box) for box in boxes])
    return [
        Glyph(int(chances.argmax()), centre(box), _height(box) / scale)
        for box, chances in zip(boxes, odds, strict=True)
        if chances[1:].max() >= _LIKELY
    ]


def _marks(grey: Pixels, pitch: float) -> Iterator[Box]:
    """The box of every patch, light or dark, that has a digit's proportions."""
    shortest, tallest = max(_HEIGHTS[0] * pitch, _FEWEST_PIXELS), _HEIGHTS[1] * pitch
    for level in _LEVELS:
        # A dark digit is a hole in a light patch, so one pass finds both.
        outlines, _ = cv2.findContours(
            (grey > level).astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        for outline in outlines:
            x, y, width, height = cv2.boundingRect(outline)
            if shortest <= height <= tallest and _WIDTHS[0] <= width / height <= _WIDTHS[1]:
                yield x, y, x + width, y + height


def _distinct(boxes: list[Box]) -> list[Box]:
    kept: list[Box] = []
    for box in sorted(set(boxes), key=_height, reverse=True):
        if not kept or np.abs(np.subtract(kept, box)).max(axis=1).min() > _SAME_BOX * _height(box):
            kept.append(box)
        if len(kept) == _MOST_MARKS:
            break
    return kept


def _alone(image: Pixels, box: Box) -> Pixels:
    """The mark on a square of its own background, without a count or a border that is near it."""
    left, top, right, bottom = box
    mark = image[max(top - 1, 0) : bottom + 1, max(left - 1, 0) : right + 1]
    rim = np.concatenate([mark[0], mark[-1], mark[:, 0], mark[:, -1]])
    side = round(_height(box) / _FILL)
    square = np.full((side, side, 3), np.median(rim, axis=0), np.uint8)
    y, x = (side - mark.shape[0]) // 2, (side - mark.shape[1]) // 2
    square[y : y + mark.shape[0], x : x + mark.shape[1]] = mark
    return square


def _height(box: Box) -> int:
    return box[3] - box[1]
