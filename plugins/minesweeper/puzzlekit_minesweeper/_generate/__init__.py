"""Boards that logic alone clears from their first click.

Numba's cache notices changes only to the file that holds a kernel. After editing another that it
uses, here or in `_kernels`, delete `__pycache__`.
"""

from puzzlekit.plugin import GRADES, Judge, Random, Request, Unreachable, counted
from puzzlekit_minesweeper._deal import Deal
from puzzlekit_minesweeper._generate.workshop import HARD, MEDIUM, Draft, Workshop
from puzzlekit_minesweeper._puzzle import Board, Puzzle
from puzzlekit_minesweeper._rules import LADDER
from puzzlekit_minesweeper._rules.local import mine_total

__all__ = ["draft_no_guess", "load_generator"]

_GAMES = 500  # on one deal; a few never come right
_PATIENCE = 70_000  # steps


def draft_no_guess(
    deal: Deal, request: Request, random: Random, judge: Judge[Puzzle]
) -> Board | None:
    """A board that needs no guess, or None if it plainly lacks the grade or the rule asked for."""
    levels = _levels(request)
    draft = _cleared(deal, max(levels, default=MEDIUM), random, judge)
    if request.require == mine_total.name and not draft.ends_by_total:
        return None
    return draft.board if levels <= draft.levels else None


def load_generator() -> None:
    """Compile every kernel that drafts use, by playing a board that is stuck for good."""
    Workshop(Board(2, 3, bytes([0, 0, 0, 0, 0, 1]), 0), HARD, Random(0)).play()


def _levels(request: Request) -> set[int]:
    """The grade and that of the required rule, counted from 0."""
    levels = {int(rule.score) - 1 for rule in LADDER if rule.name == request.require}
    return levels | {GRADES.index(request.grade)} if request.grade else levels


def _cleared(deal: Deal, level: int, random: Random, judge: Judge[Puzzle]) -> Draft:
    steps = 0
    while True:
        workshop = Workshop(deal.board(random), level, random)
        for _ in range(_GAMES):
            draft = workshop.play()
            judge.spend(workshop.steps)
            if draft:
                return draft
            if (steps := steps + workshop.steps) > _PATIENCE:
                raise Unreachable(_excuse(deal))


def _excuse(deal: Deal) -> str:
    is_narrow = min(deal.width, deal.height) <= 2
    return (
        f"no {deal.width}x{deal.height} board with {counted(deal.total, 'mine')} turned up that "
        f"needs no guess. Try {'sides of 3 or more' if is_narrow else 'fewer mines'}"
        "; or another size; or another start"
    )
