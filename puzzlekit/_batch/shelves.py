"""The files that `generate` fills: one for everything, or one for each kind and grade."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from puzzlekit._batch import resume
from puzzlekit._batch.printer import Printed, Printer
from puzzlekit._batch.production import Maker, Seen
from puzzlekit._drafting import GRADES
from puzzlekit._errors import Unreachable, UsageError
from puzzlekit._kind import Kind

UNGRADED = "ungraded"


class Shelves:
    """A path of None is standard output. `begun` holds the files of a run that is resumed."""

    def __init__(
        self,
        kinds: Sequence[Kind[Any]],
        printer: Printer,
        output: Path | None,
        split: Path | None,
        resuming: bool,
    ) -> None:
        self._format, self._split = printer.format, split
        self._paths: dict[tuple[str, str], Path | None] = {}
        for kind in kinds:
            for grade in (*GRADES, UNGRADED):
                name = f"{kind.name}-" * (len(kinds) > 1) + grade + printer.extension(kind)
                self._paths[kind.name, grade] = split / name if split else output
        self.paths = list(dict.fromkeys(self._paths.values()))
        if resuming and (None in self.paths or self._format not in resume.RESUMABLE):
            raise UsageError("--resume needs a line, csv or json file, from -o or --split")
        self.begun = [p for p in self.paths if resuming and p and p.is_file() and p.stat().st_size]

    def path(self, kind: str, grade: str | None) -> Path | None:
        return self._paths[kind, grade or UNGRADED]

    def prepare(self) -> None:
        """Make a split's folder, and leave no file of another run to pass for one of this."""
        if self._split:
            self._split.mkdir(parents=True, exist_ok=True)
            for path in filter(None, set(self.paths).difference(self.begun)):
                path.unlink(missing_ok=True)

    def seed(self) -> int | None:
        """The seed of the run that is resumed."""
        record = next(resume.finished(self.begun, self._format), {})
        if self.begun and "seed" not in record:
            raise UsageError("the file does not hold its seed; give the --seed that was printed")
        return record.get("seed")

    def take_up(self, maker: Maker[Printed], index: int, seen: Seen) -> int:
        """Check that what was begun is this run's, and count the puzzles that it holds."""
        if not self.begun:
            return 0
        if isinstance(first := maker(index), Unreachable):
            raise first
        path = self.path(maker.settings.kind.name, first.grade)
        start = first.output.head + first.output.body
        resume.check_start(path if path and path in self.begun else self.begun[0], start)
        done = sum(
            seen.add(record["puzzle"]) for record in resume.finished(self.begun, self._format)
        )
        for path in self.begun:
            resume.drop_torn_line(path)
        return done
