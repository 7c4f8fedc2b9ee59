"""Making puzzles."""

from puzzlekit._formats.format import Entry
from puzzlekit._kind import Request
from puzzlekit._model.position import Position
from puzzlekit._random import Random
from puzzlekit._tasks.settings import Settings


def make(settings: Settings, request: Request, index: int) -> Entry:
    """Item `index` of the seed."""
    puzzle = settings.kind.draft(request, Random(settings.seed, index))
    return Entry(Position(puzzle), origin=(settings.seed, index))
