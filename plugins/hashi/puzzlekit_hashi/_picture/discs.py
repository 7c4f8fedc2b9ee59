"""Finding the discs in a picture, whether they are rings or filled, and reading their numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from puzzlekit.vision import Marks, Pixels, Points, cut_squares, read_marks

# Outlines are traced at every one of these grey levels, so that no theme has to be known.
_LEVELS = range(12, 256, 21)
_SMALLEST_RADIUS = 4.0
# How far a circle's outline strays from its radius: a share of it, and then some pixels.
_ROUGHNESS, _JAGGEDNESS = 0.012, 0.32
# Outlines with one centre are the edges of one ring if they are at least this alike in size.
_RING = 0.68
# Discs of one puzzle are at least this alike in size. Of some, only the inner edge is seen.
_ALIKE = 0.75
# A crop's side, and the radius within it that is clear of the ring, in pixels.
_SIDE, _CLEAR = 40, 17.5
_INSIDE = np.hypot(*(np.indices((_SIDE, _SIDE)) - (_SIDE - 1) / 2)) <= _CLEAR


class Disc(NamedTuple):
    x: float
    y: float
    outer: float
    inner: float


def find_discs(image: Pixels) -> list[Disc]:
    """The largest first. A disc may lie in another, as the loop of a 6 does in its island."""
    circles = np.array(sorted(_circles(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)), reverse=True))
    discs = []
    while len(circles):
        radii, centres = circles[:, 0], circles[:, 1:]
        is_concentric = np.hypot(*(centres - centres[0]).T) < radii[0] / 4
        is_same = is_concentric & (radii > _RING * radii[0])
        x, y = np.median(centres[is_same], axis=0)
        discs.append(Disc(x, y, radii[0], radii[is_same].min()))
        circles = circles[~is_same]
    return discs


def by_size(discs: list[Disc]) -> Iterator[list[Disc]]:
    """Groups of discs that are alike, those that cover the most ground first."""
    while discs:
        radii = np.array([disc.outer for disc in discs])
        are_alike = np.minimum(radii, radii[:, None]) > _ALIKE * np.maximum(radii, radii[:, None])
        chosen = are_alike[(are_alike.sum(axis=1) * radii).argmax()]
        yield [disc for disc, is_in in zip(discs, chosen, strict=True) if is_in]
        discs = [disc for disc, is_in in zip(discs, chosen, strict=True) if not is_in]


def read_discs(image: Pixels, centres: Points, inner: float) -> Marks:
    return read_marks(cut_squares(image, centres, 2 * inner, _SIDE), _INSIDE)


def _circles(grey: Pixels) -> Iterator[tuple[float, float, float]]:
    """The radius, x and y of each round outline."""
    for level in _LEVELS:
        mask = (grey > level).view(np.uint8)
        for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            if len(outline) > 5 * _SMALLEST_RADIUS and (circle := _circle(outline)):
                yield circle


def _circle(outline: Points) -> tuple[float, float, float] | None:
    _, _, width, height = cv2.boundingRect(outline)
    if abs(width - height) > 1 + width / 10 or len(outline) > 3.3 * width:
        return None
    points = outline[:, 0]
    x, y = points.mean(axis=0)
    reaches = np.hypot(points[:, 0] - x, points[:, 1] - y)
    radius = reaches.mean()
    is_round = reaches.std() < _JAGGEDNESS + _ROUGHNESS * radius
    return (radius, x, y) if is_round and radius >= _SMALLEST_RADIUS else None
