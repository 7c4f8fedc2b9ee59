"""Decorators for Numba kernels. Importing this loads Numba, so import it late."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar, cast

from puzzlekit import _clock

with _clock.paused():
    from numba import njit
    from numba.core import event
    from numba.cpython.unsafe.numbers import trailing_zeros as _trailing_zeros

__all__ = ["inline", "kernel", "lowest_bit", "routine"]

_F = TypeVar("_F", bound=Callable[..., Any])

# Kernels work in arrays that their caller owns. Without Numba's runtime they cannot allocate, but
# they count no references either, which makes them smaller, faster and quicker to compile.
_BARE = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: _F) -> _F:
    """Compile a function that Python calls. It is cached on disk and runs without the GIL."""
    return cast(_F, njit(cache=True, nogil=True, **_BARE)(function))


def routine(function: _F) -> _F:
    """Compile a function that only compiled code may call."""
    return cast(_F, njit(no_cpython_wrapper=True, **_BARE)(function))


def inline(function: _F) -> _F:
    """Like `routine`, for a small function that should vanish into its callers."""
    return cast(_F, njit(no_cpython_wrapper=True, forceinline=True, **_BARE)(function))


#: The index of the lowest set bit of a non-zero integer. For compiled code only.
lowest_bit: Callable[[Any], int] = _trailing_zeros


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
