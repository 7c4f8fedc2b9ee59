"""Where a digit pad's keys are, and how a user says so."""

import re
from typing import NamedTuple

from puzzlekit.plugin import UsageError, quoted

#: (x, y) in a screenshot's pixels.
Point = tuple[float, float]
DIGITS = range(1, 10)
# With 2, 4 or 8 columns the 9 is under the 1, which says nothing of the keys' width.
_COLUMNS = (1, 3, 5, 6, 7, 9)
# Two keys are in line when they stray from it by less than this share of their distance.
_IN_LINE = 0.1


class Pad(NamedTuple):
    """The centre of each digit's key, and its digits' height if they were seen."""

    keys: dict[int, Point]
    height: float | None = None


def parse_pad(text: str) -> Pad:
    """From `X,Y:X,Y[:COLUMNS]`, the centres of 1 and of 9, or from all nine centres."""
    match = re.fullmatch(r"(\d{1,5},\d{1,5}(?::\d{1,5},\d{1,5})+)(?::(\d))?", text.strip())
    points = [(float(x), float(y)) for x, y in re.findall(r"(\d+),(\d+)", text)] if match else []
    if match and len(points) == 2:
        one, nine = points
        points = _between(one, nine, int(match[2]) if match[2] else _likely_columns(one, nine))
    if len(set(points)) != len(DIGITS) or len(points) != len(DIGITS):
        raise UsageError(
            "write --pad as the centres of the keys 1 and 9, like 60,1900:1020,1900, with :COLUMNS "
            f"after them if need be, or as all nine centres; and not {quoted(text)}"
        )
    return Pad(dict(zip(DIGITS, points, strict=True)))


def _likely_columns(one: Point, nine: Point) -> int:
    across, down = abs(nine[0] - one[0]), abs(nine[1] - one[1])
    if down < _IN_LINE * across:
        return 9
    return 1 if across < _IN_LINE * down else 3


def _between(one: Point, nine: Point, columns: int) -> list[Point]:
    if columns not in _COLUMNS:
        raise UsageError(f"for a pad of {columns} columns, give --pad all nine centres")
    places = [divmod(index, columns) for index in range(len(DIGITS))]
    last_row, last_column = places[-1]
    across = (nine[0] - one[0]) / max(last_column, 1)
    down = (nine[1] - one[1]) / max(last_row, 1)
    return [(one[0] + column * across, one[1] + row * down) for row, column in places]
