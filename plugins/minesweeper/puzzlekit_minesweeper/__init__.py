"""Minesweeper."""

import os
from typing import Any

from puzzlekit.plugin import Entry
from puzzlekit_minesweeper._analysis import ANALYZE, Analysis
from puzzlekit_minesweeper._kind import Minesweeper

__all__ = ["Analysis", "Minesweeper", "analyze"]


def analyze(position: str | os.PathLike[str] | Entry, **options: Any) -> Analysis:
    """Safe cells, mines, exact odds and the best move."""
    return ANALYZE(Minesweeper(), position, **options)
