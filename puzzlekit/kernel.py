"""Decorators for Numba kernels. Importing this loads Numba, so import it late."""

import sys
import threading
import time
import warnings
from collections.abc import Callable
from typing import Any, TypeVar, cast

from puzzlekit import _clock
from puzzlekit._random import GAMMA, MIX_1, MIX_2

with _clock.paused():
    import numpy as np
    from numba import njit
    from numba.core import event
    from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros

__all__ = ["below", "inline", "kernel", "lowest_bit", "routine"]

_F = TypeVar("_F", bound=Callable[..., Any])

# Kernels work in arrays that their caller owns. Without Numba's runtime they cannot allocate, but
# they count no references either, which makes them smaller, faster and quicker to compile.
_BARE = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: _F) -> _F:
    """Compile a function that Python calls. It is cached on disk and runs without the GIL."""
    try:
        return cast(_F, njit(cache=True, nogil=True, **_BARE)(function))
    except RuntimeError:  # Numba found no folder that it may write to
        warnings.warn("kernels cannot be cached; set NUMBA_CACHE_DIR to a folder", stacklevel=1)
        return cast(_F, njit(nogil=True, **_BARE)(function))


def routine(function: _F) -> _F:
    """Compile a function that only compiled code may call."""
    return cast(_F, njit(no_cpython_wrapper=True, **_BARE)(function))


def inline(function: _F) -> _F:
    """Like `routine`, for a small function that should vanish into its callers."""
    return cast(_F, njit(no_cpython_wrapper=True, forceinline=True, **_BARE)(function))


#: The index of the lowest set bit of a non-zero integer. For compiled code only.
lowest_bit: Callable[[Any], int] = _trailing_zeros

_GAMMA, _MIX_1, _MIX_2 = np.uint64(GAMMA), np.uint64(MIX_1), np.uint64(MIX_2)


@routine
def below(stream: Any, limit: int) -> int:
    """`Random.below` for compiled code. Start a stream with `random.words(1)`."""
    stream[0] += _GAMMA
    z = stream[0]
    z = (z ^ (z >> np.uint64(30))) * _MIX_1
    z = (z ^ (z >> np.uint64(27))) * _MIX_2
    return np.int64((z ^ (z >> np.uint64(31))) % np.uint64(limit))  # type: ignore[return-value]


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Tells the user why nothing is happening, and keeps that time off every deadline."""

    def __init__(self) -> None:
        self._told = False
        self._local = threading.local()

    def on_start(self, compiling: Any) -> None:
        starts = vars(self._local).setdefault("starts", [])
        starts.append(time.monotonic())
        if not self._told and compiling.data["dispatcher"].targetoptions.get("_nrt") is False:
            self._told = True
            print("Compiling. This happens once; later runs start at once.", file=sys.stderr)

    def on_end(self, compiling: Any) -> None:
        start = self._local.starts.pop()
        if not self._local.starts:
            _clock.excuse(time.monotonic() - start)


event.register("numba:compile", _CompileNotice())
