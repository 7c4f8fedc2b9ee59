"""The `generate` command."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from puzzlekit._batch.production import Maker, Seen, plan, produce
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
from puzzlekit._cli.tally import Tally
from puzzlekit._errors import UsageError
from puzzlekit._tasks.request import fresh_seed
from puzzlekit._words import counted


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
    seed: int | None,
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
    if split and destination.output:
        raise UsageError("give --split or -o, not both")
    if resuming and destination.force:
        raise UsageError("give --resume or --force, not both")
    if split and not destination.format:
        destination = replace(destination, format="line")
    plans = plan(kind, values, fresh_seed() if seed is None else seed, size, difficulty, require)
    chosen = [settings.kind for settings, _ in plans]
    printer = destination.printer(chosen, brief=count > 1)
    printer.check_room(chosen, count * len(chosen))
    shelves = Shelves(chosen, printer, destination.output, split, resuming)
    sinks = {path: destination.sink(printer, path, append=resuming) for path in shelves.paths}
    if seed is None:
        seed = plans[0][0].seed if (stored := shelves.seed()) is None else stored
        note(f"Seed {seed}")
    rated = printer.format != "line" or plans[0][1].difficulty == "any" or bool(split)
    makers = [Maker(replace(s, seed=seed), request, printer.printed, rated) for s, request in plans]
    seen, first = Seen(), index or 0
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
