"""One cell being painted, with a margin of its surroundings."""

from random import Random

import cv2
import numpy as np

from puzzlekit._vision.arrays import Numbers

Colour = tuple[float, ...]

CELL, MARGIN = 48, 8
SIZE = CELL + 2 * MARGIN


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.55 * colour[1] + 0.15 * colour[2]


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + share * (b - a) for a, b in zip(first, second, strict=True))


def any_colour(random: Random) -> Colour:
    hue = tuple(random.uniform(0, 255) for _ in range(3))
    return mix((random.uniform(0, 255),) * 3, hue, random.choice((0, 0.3, 1)))


def against(random: Random, paper: Colour, least: float = 45) -> Colour:
    """A colour that shows on this paper, by its brightness or, less often, by its hue alone."""
    while True:
        colour = any_colour(random)
        hue = max(abs(a - b) for a, b in zip(colour, paper, strict=True))
        if abs(brightness(colour) - brightness(paper)) > least or hue > 3 * least:
            return colour


class Canvas:
    """Places and sizes are in cells, from the cell's centre."""

    def __init__(self, paper: Colour) -> None:
        self.pixels = np.empty((SIZE, SIZE, 3), np.uint8)
        cv2.rectangle(self.pixels, (0, 0), (SIZE, SIZE), paper, -1)

    def stamp(
        self, glyph: Numbers, x: float, y: float, height: float, colour: Colour, stretch: float = 1
    ) -> None:
        rows = max(2, round(height * CELL))
        columns = round(rows * stretch * glyph.shape[1] / glyph.shape[0])
        columns = min(max(2, columns), round(0.85 * CELL))
        mask = cv2.resize(glyph, (columns, rows), interpolation=cv2.INTER_AREA)
        left, top = _pixel(x - columns / CELL / 2, y - rows / CELL / 2)
        mask = mask[max(0, -top) : max(0, SIZE - top), max(0, -left) : max(0, SIZE - left), None]
        under = self.pixels[max(0, top) :, max(0, left) :][: mask.shape[0], : mask.shape[1]]
        under[:] = under + mask.clip(0, 1) * (np.array(colour, np.float32) - under)

    def line(self, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: int) -> None:
        cv2.line(self.pixels, _pixel(x0, y0), _pixel(x1, y1), colour, width)

    def box(self, x0: float, y0: float, x1: float, y1: float, colour: Colour, width: int) -> None:
        """A width of -1 fills it."""
        cv2.rectangle(self.pixels, _pixel(x0, y0), _pixel(x1, y1), colour, width)

    def circle(self, x: float, y: float, radius: float, colour: Colour, width: int) -> None:
        cv2.circle(self.pixels, _pixel(x, y), round(radius * CELL), colour, width, cv2.LINE_AA)

    def polygon(self, points: list[tuple[float, float]], colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [np.array([_pixel(*point) for point in points])], colour)


def _pixel(x: float, y: float) -> tuple[int, int]:
    return round(SIZE / 2 + x * CELL), round(SIZE / 2 + y * CELL)
