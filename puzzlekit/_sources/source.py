"""Where puzzles come from: a file, standard input, or the text itself."""

import errno
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, TypeVar, cast

from puzzlekit._errors import InvalidPuzzle, UsageError
from puzzlekit._formats.format import Entry, Format
from puzzlekit._formats.lines import MOST_TEXT
from puzzlekit._sources.pictures import MOST_BYTES, SIGNATURES, read_picture
from puzzlekit._sources.reader import Reader

T = TypeVar("T")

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

    def entries(self, reader: Reader) -> Iterator[Entry]:
        return self.items(reader, reader.entries)

    def items(
        self, reader: Reader, read_text: Callable[[TextIO, str], Iterator[T]]
    ) -> Iterator[Entry | T]:
        """The entry of a picture or a binary file, or else what `read_text` makes of the text."""
        with self._open() as file:
            is_picture, format = file.peek(4).startswith(SIGNATURES), self._binary_format(reader)
            if reader.corrections and not is_picture:
                raise UsageError("--set corrects the reading of a picture, and this is none")
            try:
                if is_picture:
                    data = file.read(MOST_BYTES)
                    yield read_picture(reader.kind, data, reader.options, reader.corrections)
                elif format and format.decode and self.text is None:
                    yield Entry(format.decode(file.read(MOST_TEXT), reader.options))
                else:
                    stream = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
                    try:
                        yield from read_text(stream, self.name)
                    finally:
                        stream.detach()
            except InvalidPuzzle as error:
                yield Entry(error=f"{self.name}: {error}" if self.name else str(error))

    def _open(self) -> AbstractContextManager[io.BufferedReader]:
        if self.text is not None or self.data is not None:
            data = self.data or (self.text or "").encode(errors="replace")
            return io.BufferedReader(io.BytesIO(data))
        stdin = cast(io.BufferedReader, sys.stdin and sys.stdin.buffer)
        return self.path.open("rb") if self.path else nullcontext(stdin)

    def _binary_format(self, reader: Reader) -> Format | None:
        suffix = self.path.suffix.lower() if self.path else None
        for format in reader.formats:
            if format.decode and (reader.only == format.name or suffix in format.extensions):
                return format
        return None
