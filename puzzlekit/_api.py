"""The Python function behind each command."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from puzzlekit._engine.rule import Rule
from puzzlekit._errors import InvalidPuzzle, UsageError
from puzzlekit._formats.format import Entry
from puzzlekit._kind import Kind
from puzzlekit._registry import find, options_of
from puzzlekit._sources.reader import Reader
from puzzlekit._sources.source import Source
from puzzlekit._tasks import check as _check
from puzzlekit._tasks import solve as _solve
from puzzlekit._tasks.check import CheckResult
from puzzlekit._tasks.generate import make
from puzzlekit._tasks.request import Size, fresh_seed, request_for
from puzzlekit._tasks.settings import LIMIT, TIMEOUT, Settings
from puzzlekit._tasks.solve import SolveResult

#: A puzzle's text, the path of a file that holds one, or an entry from `read`.
Puzzle = str | os.PathLike[str] | Entry


def read(
    kind: str | Kind[Any], source: str | os.PathLike[str], format: str | None = None, **options: Any
) -> Iterator[Entry]:
    """Each puzzle in a text or a file. A bad one is an entry with an `error`."""
    plugin = find(kind)
    reader = Reader(plugin, options_of(plugin, options), format)
    return (Source(text=source) if isinstance(source, str) else Source(Path(source))).entries(
        reader
    )


def entry_of(settings: Settings, puzzle: Puzzle) -> Entry:
    if isinstance(puzzle, Entry):
        return puzzle
    entries = list(islice(read(settings.kind, puzzle, **settings.options), 2))
    for entry in entries:
        if entry.error:
            raise InvalidPuzzle(entry.error)
    if not entries:
        raise InvalidPuzzle("there is no puzzle in the input")
    if len(entries) > 1:
        raise UsageError("the input holds several puzzles; loop over puzzlekit.read() instead")
    return entries[0]


def solve(
    kind: str | Kind[Any],
    puzzle: Puzzle | None = None,
    *,
    steps: bool = False,
    rules: Sequence[str | Rule] | None = None,
    search: bool = True,
    all: bool = False,
    limit: int = LIMIT,
    timeout: float = TIMEOUT,
    size: Size = None,
    difficulty: str | float | None = None,
    seed: int | None = None,
    index: int = 0,
    **options: Any,
) -> SolveResult:
    """Solve a puzzle or play a board. With no puzzle, make one from the seed and options."""
    settings = Settings(find(kind), options, rules, search, steps, all, limit, timeout, seed or 0)
    if puzzle is not None:
        return _solve.solve(settings, entry_of(settings, puzzle))
    if seed is None:
        settings = replace(settings, seed=fresh_seed())
    return _solve.solve(settings, make(settings, request_for(settings, size, difficulty), index))


def check(
    kind: str | Kind[Any], puzzle: Puzzle, *, timeout: float = TIMEOUT, **options: Any
) -> CheckResult:
    """Say whether there is one solution, several or none."""
    settings = Settings(find(kind), options, timeout=timeout)
    return _check.check(settings, entry_of(settings, puzzle))
