"""Where results are written."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from puzzlekit._errors import UsageError


class Sink:
    """Standard output, or a file that is not touched until there is something to write."""

    def __init__(self, path: Path | None, force: bool, inputs: Sequence[Path] = ()) -> None:
        self.path, self._force = path, force
        self._file: BinaryIO | None = None
        self._whole = 0  # the bytes of whole results that are in the file
        if path and path.is_file():
            if any(path.samefile(source) for source in inputs):
                raise UsageError(f"{path} is also an input; write to another file")
            if not force:
                raise FileExistsError(errno.EEXIST, "It exists; --force overwrites it", str(path))

    @property
    def is_terminal(self) -> bool:
        return not self.path and sys.stdout.isatty()

    def write(self, data: bytes) -> None:
        """Write whole results. If the disk fills, the file still ends with a whole one."""
        if not self.path:
            sys.stdout.buffer.write(data)
            if self.is_terminal:
                sys.stdout.buffer.flush()
            return
        if not self._file:
            fresh = not self._force and not self.path.exists()
            self._file = self.path.open("xb" if fresh else "wb", buffering=0)
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
            self._whole += len(data)
        except BaseException as error:
            with suppress(OSError):
                self._file.truncate(self._whole)
            if isinstance(error, OSError):
                error.filename = str(self.path)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._file:
            self._file.close()
        elif not self.path:
            sys.stdout.buffer.flush()
