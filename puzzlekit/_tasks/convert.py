"""A puzzle, unchanged, for writing in another format."""

from dataclasses import dataclass

from puzzlekit._formats.format import Entry
from puzzlekit._tasks.result import Result
from puzzlekit._tasks.settings import Settings


@dataclass(kw_only=True)
class Conversion(Result):
    def line(self) -> str:
        return self.position or self.puzzle or self.status

    def report(self) -> list[str]:
        return super().report() if self.error else [self.line()]


def convert(settings: Settings, entry: Entry) -> Conversion:
    return Conversion.of(settings.kind, entry)
