"""A small convolutional network that reads one cell. `training/` makes its weights."""

from functools import cache
from importlib.resources import files

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from puzzlekit._vision.arrays import Numbers
from puzzlekit._vision.threads import one_thread

#: The classes are empty, 1 to 9, and this: a letter, an icon, or a digit that is not upright.
OTHER = 10
#: Each convolution's kernel side, stride and channels. Two dense layers follow.
CONVOLUTIONS = ((5, 2, 24), (3, 2, 48), (3, 1, 48), (3, 2, 64))
WEIGHTS = "digits.npz"
_BATCH = 128


def classify(ink: Numbers) -> Numbers:
    """The probability of each class, for each crop that `ink_of` has prepared."""
    with one_thread():
        batches = [_logits(ink[start : start + _BATCH]) for start in range(0, len(ink), _BATCH)]
    logits = np.concatenate(batches).astype(float)
    odds: Numbers = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


@cache
def _layers() -> list[tuple[Numbers, Numbers]]:
    with (files(__package__) / WEIGHTS).open("rb") as file, np.load(file) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _logits(ink: Numbers) -> Numbers:
    *convolutions, hidden, last = _layers()
    signal = ink[..., None]
    for (kernel, bias), (_, stride, _) in zip(convolutions, CONVOLUTIONS, strict=True):
        signal = np.maximum(_convolve(signal, kernel, stride) + bias, 0)
    signal = np.maximum(signal.reshape(len(ink), -1) @ hidden[0] + hidden[1], 0)
    logits: Numbers = signal @ last[0] + last[1]
    return logits


def _convolve(signal: Numbers, kernel: Numbers, stride: int) -> Numbers:
    side = len(kernel)
    margin = (side // 2, side // 2)
    padded = np.pad(signal, ((0, 0), margin, margin, (0, 0)))
    windows = sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride]
    return np.tensordot(windows.transpose(0, 1, 2, 4, 5, 3), kernel, 3)
