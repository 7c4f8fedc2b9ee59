"""Reading what a broken-off run of `generate` left."""

import csv
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from puzzlekit._errors import UsageError
from puzzlekit._sources.records import unguarded

RESUMABLE = ("line", "csv", "json")


def finished(paths: Sequence[Path], format: str) -> Iterator[dict[str, Any]]:
    """The record of each whole line. In the `line` format it has only a `puzzle`."""
    for path in paths:
        with path.open(encoding="utf-8", errors="replace", newline="\n") as file:
            lines = (line[:-1] for line in file if line.endswith("\n"))
            try:
                if format == "csv":
                    for row in csv.DictReader(lines):
                        yield {"puzzle": unguarded(row["puzzle"]), "seed": int(row["seed"])}
                elif format == "json":
                    for record in map(json.loads, lines):
                        yield {"puzzle": str(record["puzzle"]), "seed": int(record["seed"])}
                else:
                    yield from ({"puzzle": line} for line in lines)
            except (ValueError, LookupError, TypeError, csv.Error):
                raise UsageError(f"{path} was not written by generate as {format}") from None


def check_start(path: Path, expected: bytes) -> None:
    """Refuse a file that another request wrote, before anything in it is changed."""
    with path.open("rb") as file:
        if not expected.startswith(file.read(len(expected))):
            raise UsageError(
                f"{path} does not start as this run does; "
                "resume with the same --seed, options and version"
            )


def drop_torn_line(path: Path) -> None:
    with path.open("r+b") as file:
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))
