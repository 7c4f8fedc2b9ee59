"""What happens to a cell on its way into a crop."""

from random import Random

import cv2
import numpy as np

from puzzlekit._vision.arrays import Pixels
from puzzlekit._vision.ink import SIDE
from training.canvas import CELL, SIZE

_Y, _X = np.mgrid[-1 : 1 : CELL * 1j, -1 : 1 : CELL * 1j].astype(np.float32)


def screenshot(pixels: Pixels, random: Random, digit_height: float) -> Pixels:
    """Straight and clean, but perhaps small and compressed."""
    image = _framed(pixels, random, tilt=random.choice((0, 0, 0, 2)), slip=0.025)
    image = _resized(image, _resolution(random, digit_height, least=7))
    if random.random() < 0.3:
        image = _compressed(image, random.randint(45, 95))
    return _resized(image, SIDE)


def photograph(pixels: Pixels, random: Random, digit_height: float) -> Pixels:
    """Tilted, blurred, shaded, noisy and compressed."""
    image = _framed(pixels, random, tilt=3, slip=0.05).astype(np.float32)
    blur = digit_height * CELL * random.uniform(0.01, 0.155)
    image = cv2.GaussianBlur(image, (0, 0), blur, sigmaY=blur * random.uniform(0.6, 1.2))
    if random.random() < 0.3:  # cameras sharpen, which leaves a halo
        image += random.uniform(0.3, 1.2) * (image - cv2.GaussianBlur(image, (0, 0), 2))
    image = _resized(image * _light(random), _resolution(random, digit_height, least=12))
    noise = np.random.default_rng(random.getrandbits(32))
    grain = noise.standard_normal((*image.shape[:2], 1), np.float32) * random.triangular(0, 3.5, 0)
    image = (image + grain).clip(0, 255).astype(np.uint8)
    return _resized(_compressed(image, random.randint(35, 95)), SIDE)


def _framed(pixels: Pixels, random: Random, tilt: float, slip: float) -> Pixels:
    turn, shear = np.radians([random.gauss(0, tilt), random.gauss(0, tilt / 2)])
    zoom = [random.uniform(0.94, 1.08) for _ in range(2)]
    linear = np.array([[zoom[0], shear - turn], [turn, zoom[1]]])
    centre = [SIZE / 2 + random.gauss(0, slip) * CELL for _ in range(2)]
    matrix = np.column_stack([linear, centre - linear.sum(axis=1) * CELL / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, matrix, (CELL, CELL), None, flags, cv2.BORDER_REPLICATE)


def _light(random: Random) -> Pixels:
    """An uneven light, at times with the edge of a shadow in it."""
    slope = random.gauss(0, 1) * _X + random.gauss(0, 1) * _Y
    light = random.uniform(0.4, 1) * (1 + 0.02 * slope)
    if random.random() < 0.15:
        edge = np.tanh((slope + random.gauss(0, 0.6)) * random.uniform(1, 6))
        light *= 1 - random.uniform(0.03, 0.2) * (1 + edge)
    return light[..., None]


def _resolution(random: Random, digit_height: float, least: int) -> int:
    """A cell's side in pixels, such that its digit is at least `least` tall."""
    return random.randint(min(CELL, max(14, round(least / digit_height))), CELL)


def _resized(image: Pixels, side: int) -> Pixels:
    method = cv2.INTER_AREA if side < len(image) else cv2.INTER_LINEAR
    return cv2.resize(image, (side, side), interpolation=method)


def _compressed(image: Pixels, quality: int) -> Pixels:
    _, data = cv2.imencode(".jpg", image[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return cv2.imdecode(data, cv2.IMREAD_COLOR)[..., ::-1]
