"""One task with its output format: the unit of work that goes to a worker."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from puzzlekit._batch.loss import dropped
from puzzlekit._batch.printer import Printer
from puzzlekit._errors import UsageError
from puzzlekit._formats.format import Entry
from puzzlekit._tasks.convert import Conversion
from puzzlekit._tasks.result import Result
from puzzlekit._tasks.settings import Settings

Task = Callable[[Settings, Entry], Result]


class Printed(NamedTuple):
    """A result, ready to write. `note` is what the format had no room to say."""

    head: bytes
    body: bytes
    status: str
    exit_code: int
    note: str | None = None


@dataclass(frozen=True)
class Job:
    task: Task
    settings: Settings
    printer: Printer

    def prepare(self) -> None:
        task = getattr(self.task, "__name__", "")
        self.settings.kind.prepare("explain" if self.settings.steps else task)

    def __call__(self, entry: Entry) -> Printed:
        result, printer = self.task(self.settings, entry), self.printer
        note = result.error
        if printer.format not in ("text", "json", "csv") and not printer.brief and result.message:
            note = f"{result.status}: {result.message}"
        try:
            body = printer.body(result)
        except UsageError as refusal:  # the format cannot hold this one puzzle
            return Printed(b"", b"", "invalid", refusal.exit_code, str(refusal))
        if isinstance(result, Conversion) and not note:
            note = dropped(self.settings, result, printer.format, body)
        if printer.format == "text" and result.error:
            body, note = (body, None) if printer.brief else (b"", note)
        return Printed(printer.head(result), body, result.status, result.exit_code, note)
