"""Drawing an answer onto the picture that its puzzle was read from."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from puzzlekit._render.flat import Picture, flatten
from puzzlekit._render.png import encoded, paint
from puzzlekit._render.scene import Circle, Point, Rect, Scene, Text, centre

_MOST_SIDE = 2400  # pixels, of the drawing before it is laid on


def onto(image: Image.Image, corners: Sequence[Point], before: Scene, after: Scene) -> bytes:
    """Draw what `after` adds to `before` into the quadrilateral that has these corners."""
    cell = min(96, _MOST_SIDE // max(after.width, after.height))
    known = set(flatten(before))
    news = [shape for shape in flatten(after) if shape not in known]
    # What stands on paper in a scene needs a patch of it here, to be legible on any picture.
    covered = {shape.centre for shape in news if isinstance(shape, Circle)}
    middles = {
        centre((row, column)) for row in range(after.height) for column in range(after.width)
    }
    texts = [s.centre for s in news if isinstance(s, Text) and s.centre in middles - covered]
    patches = [Rect(x - 0.36, y - 0.38, 0.72, 0.76, "paper") for x, y in texts]
    shapes = [*patches, *news, *(s for s in flatten(after) if _is_on(s, covered) and s in known)]
    drawing = paint(Picture(0, 0, after.width, after.height, shapes), cell, "#ffffff00")
    width, height = drawing.size
    mapping = _homography(corners, [(0, 0), (width, 0), (width, height), (0, height)])
    laid = drawing.transform(
        image.size, Image.Transform.PERSPECTIVE, mapping, Image.Resampling.BICUBIC
    )
    return encoded(Image.alpha_composite(image.convert("RGBA"), laid).convert("RGB"))


def _is_on(shape: object, centres: set[Point]) -> bool:
    return isinstance(shape, Text) and shape.centre in centres


def _homography(sources: Sequence[Point], targets: Sequence[Point]) -> list[float]:
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return [float(value) for value in np.linalg.solve(np.array(rows, float), np.ravel(targets))]
