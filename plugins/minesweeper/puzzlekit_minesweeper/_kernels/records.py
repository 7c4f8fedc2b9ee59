"""The memory that kernels work in.

A class that declares fields stands for a NumPy record. Numba passes a record as one pointer, which
compiles and runs much faster than a tuple of arrays. Every table has room for the largest board,
and the system supplies only the pages that are touched.
"""

import mmap
from typing import Annotated, Any, TypeVar, cast, get_args, get_type_hints

import numpy as np
from numpy.typing import NDArray

from puzzlekit_minesweeper._puzzle import LARGEST

_R = TypeVar("_R")

CELLS = (LARGEST + 2) ** 2  # with a wall all round

#: A table is declared as `Annotated[Array, its element, its shape]`.
Array = NDArray[Any]
Bytes = Annotated[Array, np.int8, CELLS]
Ints = Annotated[Array, np.int64, CELLS]
Floats = Annotated[Array, np.float64, CELLS]


def allocate(record: type[_R]) -> _R:
    """A record full of zeros."""
    dtype = _dtype(record)
    memory = mmap.mmap(-1, dtype.itemsize, access=mmap.ACCESS_COPY)
    return cast(_R, np.frombuffer(memory, dtype).view(np.recarray)[0])


def _dtype(hint: Any) -> np.dtype[Any]:
    if get_args(hint):
        _, element, shape = get_args(hint)
        return np.dtype((_dtype(element), shape))
    if fields := get_type_hints(hint, include_extras=True):
        return np.dtype([(name, _dtype(field)) for name, field in fields.items()], align=True)
    plain: np.dtype[Any] = np.dtype(np.int64 if hint is int else hint)
    return plain
