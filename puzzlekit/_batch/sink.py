"""Where results are written."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from puzzlekit._batch.printer import MOST_IN_BOOKLET, Printed
from puzzlekit._errors import UsageError
from puzzlekit._render.flat import Card
from puzzlekit._render.layout import Layout


class Sink:
    """Standard output, or a file that is not touched until there is something to write."""

    def __init__(
        self, path: Path | None, force: bool, inputs: Sequence[Path] = (), append: bool = False
    ) -> None:
        self.path, self._force, self._append = path, force, append
        self._file: BinaryIO | None = None
        self._whole = 0  # the bytes of whole results that are in the file
        if path and path.is_file():
            if any(path.samefile(source) for source in inputs):
                raise UsageError(f"{path} is also an input; write to another file")
            if not force and not append:
                raise FileExistsError(errno.EEXIST, "It exists; --force overwrites it", str(path))

    @property
    def is_terminal(self) -> bool:
        return not self.path and sys.stdout.isatty()

    def put(self, printed: Printed) -> None:
        if printed.body:
            self._open()
            self.write(printed.body if self._whole else printed.head + printed.body)

    def _open(self) -> None:
        if self.path and not self._file:
            fresh = not self._force and not self.path.exists()
            self._file = self.path.open("ab" if self._append else "xb" if fresh else "wb", 0)
            self._whole = self._file.tell() if self._append else 0

    def write(self, data: bytes) -> None:
        """Write whole results. If the disk fills, the file still ends with a whole one."""
        self._open()
        if not self._file:
            self._whole += sys.stdout.buffer.write(data)
            if self.is_terminal:
                sys.stdout.buffer.flush()
            return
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


class Booklet(Sink):
    """A PDF. Solutions go at the back, so it is written at the end, however the run ends."""

    def __init__(
        self, path: Path | None, force: bool, inputs: Sequence[Path], layout: Layout
    ) -> None:
        super().__init__(path, force, inputs)
        self._layout = layout
        self._cards: list[Card] = []

    def put(self, printed: Printed) -> None:
        if len(self._cards) == MOST_IN_BOOKLET:
            raise UsageError(f"a booklet holds at most {MOST_IN_BOOKLET:,} puzzles")
        self._cards += filter(None, [printed.card])

    def __exit__(self, *error: object) -> None:
        from puzzlekit._render.pdf import to_pdf

        try:
            if self._cards:
                self.write(to_pdf(self._cards, self._layout))
        finally:
            super().__exit__(*error)
