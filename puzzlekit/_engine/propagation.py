"""Narrowing by constraints until nothing changes, with no named rules and no words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from puzzlekit._model.constraint import Constraint, Contradiction

WIDE = 40  # a constraint on more variables than this is slow, so it waits for the others


class Change(NamedTuple):
    variable: int
    before: int
    after: int
    reason: Constraint | None


class Propagator:
    """Narrows a list of candidates in place. Every change keeps its reason, and can be undone."""

    def __init__(self, constraints: Sequence[Constraint], candidates: list[int]) -> None:
        self.candidates = candidates
        self.trail: list[Change] = []
        self._constraints = constraints
        self._watchers: dict[int, list[Constraint]] = defaultdict(list)
        for constraint in constraints:
            for variable in constraint.variables:
                self._watchers[variable].append(constraint)

    def start(self) -> None:
        self._settle(self._constraints)

    def assume(self, variable: int, kept: int) -> None:
        """Keep only these candidates, and follow it up. It may raise Contradiction."""
        self._change(variable, kept, None)
        self._settle(self._watchers[variable])

    def undo(self, length: int) -> None:
        """Go back to when the trail had this length."""
        while len(self.trail) > length:
            change = self.trail.pop()
            self.candidates[change.variable] = change.before

    def _change(self, variable: int, kept: int, reason: Constraint | None) -> None:
        before = self.candidates[variable]
        if not before & kept:
            raise Contradiction(reason, variable)
        self.trail.append(Change(variable, before, before & kept, reason))
        self.candidates[variable] = before & kept

    def _settle(self, constraints: Iterable[Constraint]) -> None:
        # Breadth first, so that the chain of reasons to a contradiction is short.
        wave = dict.fromkeys(constraints)
        wide: dict[Constraint, None] = {}
        while wave or wide:
            ready = [c for c in wave if len(c.variables) <= WIDE] if wave else [wide.popitem()[0]]
            wide.update((c, None) for c in wave if len(c.variables) > WIDE)
            wave = {}
            for constraint in ready:
                for variable, kept in constraint.narrow(self.candidates):
                    self._change(variable, kept, constraint)
                    for watcher in self._watchers[variable]:
                        wave[watcher] = None
