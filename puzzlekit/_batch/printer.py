"""A result as the bytes of one output format."""

import csv
import io
import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from puzzlekit._engine.trace import Stats, Step
from puzzlekit._errors import UsageError
from puzzlekit._formats.format import Format
from puzzlekit._kind import Kind
from puzzlekit._render.terminal import to_terminal
from puzzlekit._sources.records import FORMULA
from puzzlekit._tasks.result import Result
from puzzlekit._words import listing, quoted

COMMON = {"text": (), "line": (".txt",), "json": (".json", ".jsonl"), "csv": (".csv",)}


def choose_format(kinds: Iterable[Kind[Any]], name: str | None, output: Path | None) -> str:
    """The format that was named, or else the one that the output file's extension stands for."""
    known: dict[str, tuple[str, ...]] = {}
    for kind in kinds:
        known |= {f.name: f.extensions for f in kind.formats if f.write or f.encode}
    known = COMMON | known
    if name:
        if name.lower() not in known:
            raise UsageError(f"there is no format {quoted(name)}; try {listing(known, 'or', 30)}")
        return name.lower()
    if not output or not output.suffix:
        return "text"
    for name, extensions in known.items():
        if output.suffix.lower() in extensions:
            return name
    raise UsageError(f"no format has the extension {quoted(output.suffix)}; name one with --format")


@dataclass(frozen=True)
class Printer:
    """`brief` asks for a line for each puzzle in the `text` format, because there are many."""

    format: str
    brief: bool = False
    colour: bool = False
    unicode: bool = True

    def head(self, result: Result) -> bytes:
        """What stands before the first result."""
        return _csv_row(_columns(result)).encode() if self.format == "csv" else b""

    def body(self, result: Result) -> bytes:
        if own := self._own_format(result):
            if not result._shown or result.exit_code:
                return b""
            if own.encode:
                return own.encode(result._shown)
        return f"{self._text(result, own)}\n".encode(errors="backslashreplace")

    def _own_format(self, result: Result) -> Format | None:
        formats = () if self.format in COMMON else result._plugin.formats
        return next((f for f in formats if f.name == self.format and (f.write or f.encode)), None)

    def _text(self, result: Result, own: Format | None) -> str:
        if own and own.write and result._shown:
            text = own.write(result._shown)
            return text + "\n" * ("\n" in text and self.brief)
        if self.format == "json":
            return json.dumps(result.record())
        if self.format == "csv":
            record = result.record()
            record["measures"] = getattr(result, "measures", None) or None
            record |= {f"stats.{name}": n for name, n in (record.get("stats") or {}).items()}
            return _csv_row(_cell(record.get(name), name) for name in _columns(result))[:-1]
        return result.line() if self.format == "line" else self._for_people(result)

    def _for_people(self, result: Result) -> str:
        steps = [step_line(n, step) for n, step in enumerate(result.narration(), 1)]
        if self.brief:
            return "\n".join([*steps, result.brief()])
        picture = [self.picture(result)] if result._shown else []
        return "\n\n".join(filter(None, ["\n".join(steps), *picture, "\n".join(result.report())]))

    def picture(self, result: Result) -> str:
        scene = result.scene()
        return to_terminal(scene, self.colour, self.unicode) if scene else ""


def step_line(number: int, step: Step) -> str:
    return f"{number:4}. {'  ' * min(step.depth, 12)}[{step.rule}] {step.text}"


def _columns(result: Result) -> list[str]:
    names = [column.name for column in fields(result) if not column.name.startswith("_")]
    first = [
        name for name in names if name not in ("stats", "error", "message", "conflict", "meta")
    ]
    stats = [f"stats.{column.name}" for column in fields(Stats)] if "stats" in names else []
    return [*first, *stats, "error", "message", "conflict", "meta"]


def _cell(value: Any, column: str) -> str:
    if value is None:
        return ""
    if isinstance(value, str) and column != "meta":
        return f"'{value}" if FORMULA.match(value) else value
    return json.dumps(value)


def _csv_row(cells: Iterable[str]) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)  # with its own line end, so that it quotes both of them
    return text.getvalue()[:-2] + "\n"
