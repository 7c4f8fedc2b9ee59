"""The `generate` command."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from puzzlekit._batch.production import Maker, Seen, produce
from puzzlekit._batch.shelves import Shelves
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
from puzzlekit._cli.tally import Tally
from puzzlekit._drafting import GRADES
from puzzlekit._errors import PluginError, UsageError
from puzzlekit._kind import Kind
from puzzlekit._registry import find, kinds
from puzzlekit._tasks.request import fresh_seed, request_for
from puzzlekit._words import counted, quoted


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
    if resuming and destination.force:
        raise UsageError("give --resume or --force, not both")
    shelves = Shelves(chosen, printer, destination.output, split, resuming)
    sinks = {path: destination.sink(printer, path, append=resuming) for path in shelves.paths}
    if is_unseeded := values["seed"] is None:
        values["seed"] = fresh_seed() if (stored := shelves.seed()) is None else stored
    makers = []
    for each in chosen:
        settings = take_settings(each, dict(values))
        request = request_for(settings, size, difficulty, require)
        rated = printer.format != "line" or request.difficulty == "any" or bool(split)
        makers.append(Maker(settings, request, printer.printed, rated))
    seen, first = Seen(), index or 0
    if is_unseeded:
        note(f"Seed {values['seed']}")
    if done := shelves.take_up(makers[0], first, seen):
        note(f"Resuming after {counted(done, 'puzzle')}.")
    tally = Tally()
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
                    if not tally.puzzles:
                        shelves.prepare()
                    sinks[shelves.path(name, made.grade)].put(made.output)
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
