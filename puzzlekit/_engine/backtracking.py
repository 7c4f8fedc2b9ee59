"""Depth-first search: try a value, and if that fails, rule it out."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from puzzlekit._clock import Deadline
from puzzlekit._model.bits import lowest
from puzzlekit._model.constraint import Contradiction

_ROOMY = 8  # candidates for each variable


class OverBudget(Exception):
    """Backtracking has used its nodes, and clause learning should take over."""


class Walker(Protocol):
    """Moves through the search tree. Both moves raise Contradiction at a dead end."""

    candidates: list[int]

    def branch(self, variable: int, value: int) -> None:
        """Try a value, and follow it up."""

    def backtrack(self, dead_end: Contradiction | None) -> None:
        """Undo the last branch that still stands, rule out its value, and follow that up."""


def node_budget(variables: int) -> int:
    """The branches that cost about as much as starting clause learning.

    A node's cost grows with the puzzle, and so does the chance that backtracking thrashes.
    """
    return max(2, min(6000 // max(variables, 1), 600_000 // max(variables, 1) ** 2))


def search(
    walker: Walker, variables: Sequence[int], budget: float, deadline: Deadline
) -> Iterator[None]:
    """Stop at each solution, which the walker then holds. Each one gets `budget` branches.

    Clause learning is slow on a large puzzle that is nearly empty, so there going deeper is free.
    """
    depth = branches = deepest = 0
    choices = sum(walker.candidates[variable].bit_count() for variable in variables)
    is_roomy = choices > _ROOMY * len(variables)
    dead_end: Contradiction | None = None
    stopped = False
    while True:
        deadline.check()
        try:
            if stopped:
                if not depth:
                    return
                depth -= 1
                walker.backtrack(dead_end)
                stopped = False
            elif (variable := _tightest(walker.candidates, variables)) is None:
                yield
                stopped, dead_end, branches = True, None, 0
            elif branches >= budget + (2 * deepest if is_roomy else 0):
                raise OverBudget
            else:
                depth, branches = depth + 1, branches + 1
                deepest = max(deepest, depth)
                walker.branch(variable, lowest(walker.candidates[variable]))
        except Contradiction as contradiction:
            stopped, dead_end = True, contradiction


def _tightest(candidates: Sequence[int], variables: Sequence[int]) -> int | None:
    best, fewest = None, 1 << 30
    for variable in variables:
        count = candidates[variable].bit_count()
        if count == 2:
            return variable
        if 1 < count < fewest:
            best, fewest = variable, count
    return best
