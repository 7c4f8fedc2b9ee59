"""Where puzzles come from: a file, standard input, or the text itself."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TextIO

from puzzlekit._errors import InvalidPuzzle
from puzzlekit._formats.format import Entry, Format
from puzzlekit._formats.lines import MOST_TEXT
from puzzlekit._sources.reader import Reader

_FILE_NAME = re.compile(r"[^:?\n]*[^\W_]\.[a-z][a-z0-9]{1,9}|(\.{0,2}|~)/[^\n]+")


@dataclass(frozen=True)
class Source:
    """A file if it has a `path`, a puzzle if it has `text`, and otherwise standard input.

    With `data`, those are the file's bytes, and the path is only its name.
    """

    path: Path | None = None
    text: str | None = None
    data: bytes | None = None

    @classmethod
    def of(cls, argument: str) -> "Source":
        """What a command's argument stands for."""
        if argument == "-":
            return cls()
        if os.path.exists(argument):  # noqa: PTH110 (Path.exists raises for a long puzzle)
            return cls(Path(argument))
        if _FILE_NAME.fullmatch(argument) and not re.search(r"\.{3}|\d{9}", Path(argument).name):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), argument)
        return cls(text=argument)

    @property
    def name(self) -> str:
        return str(self.path or "")

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        if self.text is not None:
            yield io.StringIO(self.text.removeprefix("\ufeff"), newline=None)
            return
        with self._bytes() as file:
            stream = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
            try:
                yield stream
            finally:
                stream.detach()

    def _bytes(self) -> AbstractContextManager[BinaryIO]:
        if self.data is not None:
            return io.BytesIO(self.data)
        return self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer)

    def binary_format(self, reader: Reader) -> Format | None:
        suffix = self.path.suffix.lower() if self.path else None
        for format in reader.formats:
            if format.decode and (reader.only == format.name or suffix in format.extensions):
                return format
        return None

    def entries(self, reader: Reader) -> Iterator[Entry]:
        format = self.binary_format(reader)
        if not format or not format.decode or self.text is not None:
            with self.open() as stream:
                yield from reader.entries(stream, self.name)
            return
        with self._bytes() as file:
            data = file.read(MOST_TEXT)
        try:
            yield Entry(format.decode(data, reader.options))
        except InvalidPuzzle as error:
            yield Entry(error=f"{self.name or 'standard input'}: {error}")
