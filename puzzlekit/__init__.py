"""Solve, explain, rate and generate logic puzzles."""

from puzzlekit._api import check, read, solve
from puzzlekit._engine.trace import Stats, Step
from puzzlekit._errors import InvalidPuzzle, PluginError, PuzzlekitError, UsageError
from puzzlekit._formats.format import Entry
from puzzlekit._registry import kinds
from puzzlekit._tasks.catalogue import KindInfo, describe_kind
from puzzlekit._tasks.check import CheckResult
from puzzlekit._tasks.result import Result
from puzzlekit._tasks.solve import SolveResult

__all__ = [
    "CheckResult",
    "Entry",
    "InvalidPuzzle",
    "KindInfo",
    "PluginError",
    "PuzzlekitError",
    "Result",
    "SolveResult",
    "Stats",
    "Step",
    "UsageError",
    "check",
    "describe_kind",
    "kinds",
    "read",
    "solve",
]
