"""From a screenshot's pixels to the coordinates that `input tap` takes."""

from typing import NamedTuple

from puzzlekit.vision import Pixels
from puzzlekit_sudoku._android.adb import Size
from puzzlekit_sudoku._android.keys import Point


class Touch(NamedTuple):
    """Where the display starts in a screenshot, and its size against the screenshot's."""

    origin: Point = (0, 0)
    scale: Point = (1, 1)

    def at(self, point: Point) -> tuple[int, int]:
        x, y = ((point[axis] - self.origin[axis]) * self.scale[axis] for axis in (0, 1))
        return round(x), round(y)


def touch_for(image: Pixels, override: Size | None) -> Touch:
    """Taps go by a size override, but some phones still capture at their physical size."""
    if not override:
        return Touch()
    height, width = image.shape[:2]
    # `wm size` does not turn with the phone.
    across, down = sorted(override, reverse=width > height)
    # An override of another shape is centred between black bars.
    scale = max(across / width, down / height)
    left, top = (width - across / scale) / 2, (height - down / scale) / 2
    if not image[:, : int(left / 2)].any() and not image[: int(top / 2)].any():
        return Touch((left, top), (scale, scale))
    return Touch(scale=(across / width, down / height))
