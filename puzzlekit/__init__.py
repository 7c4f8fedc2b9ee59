"""Solve, explain, rate and generate logic puzzles."""

from puzzlekit._api import check, convert, hint, rate, read, simulate, solve, verify
from puzzlekit._batch.simulate import Simulation
from puzzlekit._engine.trace import Stats, Step
from puzzlekit._errors import InvalidPuzzle, PluginError, PuzzlekitError, UsageError
from puzzlekit._formats.format import Entry
from puzzlekit._registry import kinds
from puzzlekit._tasks.catalogue import KindInfo, describe_kind
from puzzlekit._tasks.check import CheckResult
from puzzlekit._tasks.hint import HintResult
from puzzlekit._tasks.rate import Rating
from puzzlekit._tasks.result import Result
from puzzlekit._tasks.solve import SolveResult
from puzzlekit._tasks.verify import Verdict

__all__ = [
    "CheckResult",
    "Entry",
    "HintResult",
    "InvalidPuzzle",
    "KindInfo",
    "PluginError",
    "PuzzlekitError",
    "Rating",
    "Result",
    "Simulation",
    "SolveResult",
    "Stats",
    "Step",
    "UsageError",
    "Verdict",
    "check",
    "convert",
    "describe_kind",
    "hint",
    "kinds",
    "rate",
    "read",
    "simulate",
    "solve",
    "verify",
]
