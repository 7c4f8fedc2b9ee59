"""Digits drawn with a pen, in forms that few fonts have: an open 4, a crossed 7, a straight 9."""

from random import Random

import cv2
import numpy as np

from puzzlekit._vision.arrays import Numbers

# Each digit's forms. A point is two digits, x from 0 to 6 and y from 0 to 9. A bar lifts the pen,
# and the corners within a stroke are rounded off.
_FORMS = {
    "1": ("30 39", "12 40|40 49", "04 40|40 49", "12 30|30 39|09 69"),
    "2": ("02 10 50 63 35 09|09 69", "01 30 61 54 06 09|09 69", "02 20 60 55 19 07 27 49 69"),
    "3": ("01 30 61 53 24|24 65 68 39 08", "00 60|60 24|24 64 68 39 08"),
    "4": ("30 06|06 66|43 49", "20 06|06 66|53 59", "00 05|05 65|50 59", "40 06|06 66|40 49"),
    "5": ("60 10|10 04|04 43 66 59 08", "60 00|00 04|04 64 69 09"),
    "6": ("50 11 05 09 69 64 24 06", "40 14 07 29 59 66 44 15"),
    "7": ("00 60|60 29", "00 60|60 29|15 65", "02 00|00 60|60 35 39"),
    "8": ("34 03 00 60 63 34|34 05 09 69 65 34", "51 20 02 34 67 49 19 07 34 61"),
    "9": ("63 45 05 00 60 64 58 19", "54 25 03 10 40 62 55 29", "61 20 02 15 63|60 59"),
}
_UNIT, _SHEET = 6, 96


def pen_face(random: Random) -> dict[str, Numbers]:
    """One writer's digits, from steady to shaky."""
    width, shake = random.randint(3, 10), random.choice((0, 0.1, 0.3))
    slant = random.uniform(-0.3, 0.7) * shake
    return {
        digit: _drawn(random.choice(forms), random, width, shake, slant)
        for digit, forms in _FORMS.items()
    }


def _drawn(form: str, random: Random, width: int, shake: float, slant: float) -> Numbers:
    places = {}
    for name in form.replace("|", " ").split():
        x, y = (int(figure) + random.gauss(0, shake) for figure in name)
        places[name] = (_UNIT * (x - slant * y + 5), _UNIT * (y + 3))
    sheet = np.zeros((_SHEET, _SHEET), np.uint8)
    for stroke in form.split("|"):
        points = _rounded(_rounded(np.array([places[name] for name in stroke.split()])))
        cv2.polylines(sheet, [points.round().astype(np.int32)], False, 255, width, cv2.LINE_AA)
    left, top, across, down = cv2.boundingRect(sheet)
    return sheet[top : top + down, left : left + across].astype(np.float32) / 255


def _rounded(points: Numbers) -> Numbers:
    """Chaikin's corner cutting."""
    cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
    return np.vstack([points[0], *cuts, points[-1]])
