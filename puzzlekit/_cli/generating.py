"""The `generate` command."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from puzzlekit._batch import resume
from puzzlekit._batch.printer import Printed, Printer
from puzzlekit._batch.production import Made, Maker, Seen, produce
from puzzlekit._batch.sink import Sink
from puzzlekit._cli.options import (
    KindCommand,
    kind_argument,
    layout_options,
    output_options,
    request_options,
)
from puzzlekit._cli.progress import Progress
from puzzlekit._cli.run import Destination, note
from puzzlekit._cli.solving import take_settings
from puzzlekit._drafting import GRADES
from puzzlekit._errors import PluginError, Unreachable, UsageError
from puzzlekit._kind import Kind
from puzzlekit._registry import find, kinds
from puzzlekit._tasks.request import fresh_seed, request_for
from puzzlekit._words import counted, quoted

_UNGRADED = "ungraded"

#: The file for each kind and grade. All share one unless the output is split.
Paths = dict[tuple[str, str], Path | None]


@click.command("generate", cls=KindCommand, uses=("make",))
@kind_argument(required=False)
@request_options
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.")
@click.option("--require", metavar="RULE", help="Each puzzle needs this rule.")
@click.option(
    "--split",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write a file for each grade.",
)
@click.option("--resume", "resuming", is_flag=True, help="Complete a line, csv or json file.")
@output_options
@layout_options
def generate_command(
    kind: str | None,
    size: str | None,
    difficulty: str | None,
    index: int | None,
    count: int,
    require: str | None,
    split: Path | None,
    resuming: bool,
    **values: Any,
) -> None:
    """Make graded puzzles, one or many.

    With no KIND, it makes each kind that has the difficulty. `generate KIND --help` adds that
    kind's own options.
    """
    destination = Destination.take(values)
    chosen = [find(kind)] if kind else list(_kinds_with(difficulty))
    if split and destination.output:
        raise UsageError("give --split or -o, not both")
    if split and not destination.format:
        destination = replace(destination, format="line")
    printer = destination.printer(chosen, brief=count > 1)
    printer.check_room(chosen, count * len(chosen))
    paths = _paths(chosen, printer, destination.output, split)
    begun = _begun(paths, printer, destination) if resuming else []
    sinks = {path: destination.sink(printer, path, append=resuming) for path in paths.values()}
    if values["seed"] is None:
        values["seed"] = _seed(begun, printer.format)
    makers = []
    for each in chosen:
        settings = take_settings(each, dict(values))
        request = request_for(settings, size, difficulty, require)
        rated = printer.format != "line" or request.difficulty == "any" or bool(split)
        makers.append(Maker(settings, request, printer.printed, rated))
    seen, first = Seen(), index or 0
    done = _take_up(begun, makers[0], first, paths, printer.format, seen)
    tally = _Tally()
    with ExitStack() as stack:
        if count > 1:
            stack.callback(tally.report)
        for sink in sinks.values():
            stack.enter_context(sink)
        shown = not any(sink.is_terminal for sink in sinks.values())
        progress = stack.enter_context(Progress("Puzzles", count * len(chosen), shown))
        progress.advance(done)
        for maker in makers:
            name, had = maker.settings.kind.name, min(done, count)
            done -= had
            with closing(produce(maker, count, first, destination.workers, seen, had)) as stream:
                for made in stream:
                    if split and not tally.puzzles:
                        _clear(split, [] if resuming else list(sinks.values()))
                    sinks[paths[name, made.grade or _UNGRADED]].put(made.output)
                    tally.add(made)
                    progress.advance()


def _kinds_with(difficulty: str | None) -> Iterator[Kind[Any]]:
    is_common, found = (difficulty or "any").strip().lower() in (*GRADES, "any"), False
    for name in kinds():
        try:
            kind = find(name)
        except PluginError as error:
            note(f"warning: {error}")
            continue
        if type(kind).draft is not Kind.draft and (is_common or kind.levels):
            found = True
            yield kind
    if not found:
        raise UsageError(f"no kind has the difficulty {quoted(difficulty or 'any')}")


def _paths(
    chosen: Sequence[Kind[Any]], printer: Printer, output: Path | None, split: Path | None
) -> Paths:
    paths: Paths = {}
    for kind in chosen:
        for grade in (*GRADES, _UNGRADED):
            stem = f"{kind.name}-{grade}" if len(chosen) > 1 else grade
            paths[kind.name, grade] = split / (stem + printer.extension(kind)) if split else output
    return paths


def _clear(folder: Path, sinks: Sequence[Sink]) -> None:
    """Make the folder, and leave no file of an earlier run in it to pass for one of this."""
    folder.mkdir(parents=True, exist_ok=True)
    for sink in sinks:
        if sink.path:
            sink.path.unlink(missing_ok=True)


def _begun(paths: Paths, printer: Printer, destination: Destination) -> list[Path]:
    if None in paths.values() or printer.format not in resume.RESUMABLE or destination.force:
        raise UsageError("--resume needs a line, csv or json file from -o or --split; no --force")
    return [p for p in dict.fromkeys(paths.values()) if p and p.is_file() and p.stat().st_size]


def _seed(begun: Sequence[Path], format: str) -> int:
    record = next(resume.finished(begun, format), {})
    if begun and "seed" not in record:
        raise UsageError("the file does not hold its seed; give the --seed that the run printed")
    seed = int(record.get("seed", fresh_seed()))
    note(f"Seed {seed}")
    return seed


def _take_up(
    begun: Sequence[Path], maker: Maker[Printed], index: int, paths: Paths, format: str, seen: Seen
) -> int:
    """Check that the files are this run's, and count the puzzles that they hold."""
    if not begun:
        return 0
    if isinstance(first := maker(index), Unreachable):
        raise first
    path = paths[maker.settings.kind.name, first.grade or _UNGRADED]
    resume.check_start(
        path if path in begun and path else begun[0], first.output.head + first.output.body
    )
    done = sum(seen.add(record["puzzle"]) for record in resume.finished(begun, format))
    for path in begun:
        resume.drop_torn_line(path)
    note(f"Resuming after {counted(done, 'puzzle')}.")
    return done


class _Tally:
    """The closing table."""

    def __init__(self) -> None:
        self.puzzles: Counter[str] = Counter()
        self._steps: Counter[str] = Counter()
        self._start = time.monotonic()

    def add(self, made: Made[Printed]) -> None:
        self.puzzles[made.grade or _UNGRADED] += 1
        self._steps[made.grade or _UNGRADED] += made.steps

    def report(self) -> None:
        if not self.puzzles:
            return
        note(f"{'Grade':9} {'Puzzles':>10} {'Mean steps':>11}")
        for grade in (*GRADES, _UNGRADED):
            if count := self.puzzles[grade]:
                steps = f"{self._steps[grade] / count:,.1f}" if self._steps[grade] else "-"
                note(f"{grade:9} {count:10,} {steps:>11}")
        note(
            f"{counted(self.puzzles.total(), 'puzzle')} in {time.monotonic() - self._start:.1f} s."
        )
