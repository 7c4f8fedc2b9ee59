"""Chance, for kernels."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from puzzlekit.kernel import below, inline

Stream: TypeAlias = NDArray[np.uint64]

_FACES = 1 << 20


@inline
def chance(stream: Stream, probability: float) -> bool:
    return below(stream, _FACES) < probability * _FACES
