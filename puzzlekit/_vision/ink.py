"""Telling a cell's ink from its paper, whatever their colours."""

import cv2
import numpy as np

from puzzlekit._vision.arrays import Numbers, Pixels

#: The side of a crop, as the network sees it.
SIDE = 32
#: Where a digit lies, clear of the grid's lines.
MIDDLE = slice(6, SIDE - 6)
# Brightness, and then two colour differences. Those count for less, as JPEG smears them.
_OPPONENTS = np.array([[0.3, 0.55, 0.15], [0.3, -0.3, 0], [-0.12, -0.12, 0.24]], np.float32)
# Added to a crop's contrast before dividing by it, so that a blank's noise stays faint.
_FAINT = 10
_STRONGEST, _MARKED = 1.5, 0.4


def ink_of(crops: Pixels) -> tuple[Numbers, Numbers]:
    """Each crop with its paper at 0 and its ink near 1, and each one's contrast in grey levels.

    The paper is the middle's median colour, and the ink lies along the axis on which the middle's
    colours vary most, on the side that reaches further.
    """
    count = len(crops)
    colours = crops.astype(np.float32) @ _OPPONENTS.T
    middle = colours[:, MIDDLE, MIDDLE].reshape(count, -1, 3)
    paper = np.median(middle, axis=1, keepdims=True)
    middle = middle - paper
    axis = np.linalg.eigh(middle.transpose(0, 2, 1) @ middle)[1][:, :, -1:]
    along = middle @ axis
    axis = axis * np.where((along * along * along).sum(axis=1, keepdims=True) < 0, -1, 1)
    axis = axis.astype(np.float32)
    contrast = np.abs(along).max(axis=1, keepdims=True)
    ink = (colours.reshape(count, -1, 3) - paper) @ axis / (contrast + _FAINT)
    return ink.clip(-_STRONGEST, _STRONGEST).reshape(count, SIDE, SIDE), contrast.ravel()


def ink_heights(crops: Pixels) -> Numbers:
    """From the top of each crop's ink to its foot, as a share of the crop's height.

    Marks that keep out of the middle are the grid's lines, and do not count.
    """
    heights = []
    for ink in ink_of(crops)[0]:
        marked = ink > _MARKED * ink[MIDDLE, MIDDLE].max()
        _, labels = cv2.connectedComponents(marked.view(np.uint8))
        central = np.setdiff1d(labels[MIDDLE, MIDDLE], 0)
        rows = np.flatnonzero(np.isin(labels, central).any(axis=1))
        heights.append((rows[-1] + 1 - rows[0]) / SIDE if len(rows) else 0)
    return np.array(heights)
