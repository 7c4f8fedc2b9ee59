"""The matrices here are small. Threads gain nothing on them, and stall on a busy machine."""

from contextlib import AbstractContextManager

import cv2  # noqa: F401 (it brings a BLAS of its own, which must be loaded to be found)
from threadpoolctl import ThreadpoolController

_POOLS = ThreadpoolController()


def one_thread() -> AbstractContextManager[object]:
    limit: AbstractContextManager[object] = _POOLS.limit(limits=1, user_api="blas")
    return limit
