"""`puzzlekit sudoku android`."""

import re
from pathlib import Path
from typing import Any

import click

from puzzlekit.plugin import UsageError, counted, quoted, sentence
from puzzlekit_sudoku._android.result import AndroidResult
from puzzlekit_sudoku._android.run import PLAN, android


@click.command("android")
@click.option("--serial", metavar="SERIAL", help="The phone to use, as `adb devices` lists it.")
@click.option("--dry-run", is_flag=True, help="Tap nothing, and draw the planned taps.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help=f"The dry run's picture.  [default: {PLAN}]",
)
@click.option("--force", is_flag=True, help="Overwrite the output file.")
@click.option(
    "--pad",
    metavar="X,Y:X,Y[:COLUMNS]",
    help="The centres of the keys 1 and 9 in a screenshot, or of all nine, for a pad that is not "
    "found. Without COLUMNS, the keys are one line or a 3x3 block.",
)
@click.option("--set", "cells", multiple=True, metavar="r3c4=7", help="Correct a misread cell.")
def android_command(cells: tuple[str, ...], **options: Any) -> int:
    """Solve the sudoku on a phone's screen, and tap it in through adb.

    Turn on USB debugging, connect the phone, and open the puzzle with pencil mode off.
    """
    result = android(corrections=_corrections(cells), **options)
    _show(result)
    return result.exit_code


def _corrections(texts: tuple[str, ...]) -> dict[str, int]:
    corrections = {}
    for word in " ".join(texts).replace(",", " ").split():
        if not (match := re.fullmatch(r"(r[1-9]c[1-9])=(?:(\d)|\.?)", word.lower())):
            raise UsageError(f"write a correction like r3c4=7, and not {quoted(word)}")
        corrections[match[1]] = int(match[2] or 0)
    return corrections


def _show(result: AndroidResult) -> None:
    click.echo(f"puzzle    {result.puzzle}")
    if result.solution:
        click.echo(f"solution  {result.solution}")
    if result.picture:
        click.echo(f"picture   {result.picture}")
    click.echo(f"status    {result.status}")
    if not result.exit_code:
        summary = sentence(result.message) + "."
    elif result.taps:
        summary = f"Stopped after {counted(result.entered, 'digit')}: {result.message}"
    else:
        summary = f"Tapped nothing: {result.message}"
    click.echo(summary, err=True)
