"""A Dask cluster, as a pool of workers."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError
from typing import Any, Generic, TypeVar

from puzzlekit._errors import PuzzlekitError, missing_extra

B = TypeVar("B")

_CONNECT_SECONDS, _POLL_SECONDS, _DESERTED_SECONDS = 10, 2, 30


class Cluster:
    """Dask hands a dead worker's tasks to another. It would wait for ever if none were left."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise missing_extra("cluster", "--scheduler") from error
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._address = address
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise PuzzlekitError(f"no Dask scheduler answers at {address}: {error}") from error
        self.count = max(self._threads(), 2)

    def submit(self, function: Callable[..., B], *arguments: Any) -> "_Remote[B]":
        # One opaque callable, or Dask would search the arguments for tasks of its own.
        return _Remote(self, self._client.submit(_Call(function, arguments), pure=False))

    def restart(self) -> None:
        """Nothing to do: Dask's nannies restart its workers."""

    def close(self) -> None:
        self._client.close()

    def wait(self, future: Any) -> Any:
        from distributed import KilledWorker

        deserted_since = time.monotonic()
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                if self._threads():
                    deserted_since = time.monotonic()
                elif time.monotonic() - deserted_since > _DESERTED_SECONDS:
                    raise PuzzlekitError(
                        f"the cluster has no workers; start one with `dask worker {self._address}`"
                    ) from None
            except KilledWorker as error:
                raise BrokenExecutor from error
            except CancelledError as error:
                raise PuzzlekitError(f"the scheduler at {self._address} is gone") from error

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())


class _Call(Generic[B]):
    def __init__(self, function: Callable[..., B], arguments: tuple[Any, ...]) -> None:
        self._function, self._arguments = function, arguments

    def __call__(self) -> B:
        return self._function(*self._arguments)


class _Remote(Generic[B]):
    def __init__(self, cluster: Cluster, future: Any) -> None:
        self._cluster, self._future = cluster, future

    def result(self) -> B:
        result: B = self._cluster.wait(self._future)
        return result
