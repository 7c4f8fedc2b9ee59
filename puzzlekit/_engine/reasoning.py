"""Solving in steps: rules, then backtracking with rules at each node, then clause learning."""

import math
from collections.abc import Iterator

from puzzlekit._clock import Deadline
from puzzlekit._engine.backtracking import OverBudget, node_budget, search
from puzzlekit._engine.ladder import Ladder, take
from puzzlekit._engine.learning import Learner
from puzzlekit._engine.rule import Deduction, keep
from puzzlekit._engine.solutions import checked, learned
from puzzlekit._engine.trace import Trace
from puzzlekit._model.bits import lowest
from puzzlekit._model.constraint import Constraint, Contradiction, NoClauses
from puzzlekit._model.model import Model
from puzzlekit._model.state import OPEN, State
from puzzlekit._words import counted


def inspect(state: State) -> None:
    """Raise Contradiction if a constraint that changed can no longer hold."""
    state.read_by(inspect)
    for constraint in state.changed(Constraint):
        constraint.narrow(state.candidates)


def failure(model: Model, contradiction: Contradiction) -> str:
    """What went wrong, as a clause of a sentence."""
    if contradiction.constraint:
        return f"{contradiction.constraint.label} cannot be satisfied"
    if contradiction.variable is not None:
        return f"nothing is left for {model.name(contradiction.variable)}"
    return "the puzzle cannot be finished"


class _ReasoningWalker:
    """Searches as a person would, and writes each move into the trace."""

    def __init__(self, state: State, ladder: Ladder, trace: Trace, deadline: Deadline) -> None:
        self.candidates = state.candidates
        self.trace = trace
        self._state, self._ladder, self._deadline = state, ladder, deadline
        self._branches: list[tuple[int, int, int]] = []
        self._root = state.mark()

    def branch(self, variable: int, value: int) -> None:
        say = self._state.model.say
        self._branches.append((self._state.mark(), variable, value))
        self.trace.depth = len(self._branches)
        trial = Deduction(
            lambda: f"No rule applies. Suppose that {say(variable, 1 << value)}.",
            [(variable, value)],
        )
        take(self._state, self.trace, "branch", trial, "branch")
        self._settle()

    def backtrack(self, dead_end: Contradiction | None) -> None:
        model = self._state.model
        mark, variable, value = self._branches.pop()
        self._state.undo(mark)
        self.trace.depth = len(self._branches)

        def why() -> str:
            reason = failure(model, dead_end or Contradiction())
            return f"Now {reason}. Go back: {model.say(variable, 1 << value, 'is not')}."

        retreat = keep(self._state, [(variable, ~(1 << value))], why)
        retreat.remove = [(variable, 1 << value)]
        take(self._state, self.trace, "backtrack", retreat, "backtrack")
        self._settle()

    def give_up(self) -> None:
        """Drop every branch that still stands."""
        if self._branches:
            self._state.undo(self._branches[0][0])
            self._branches.clear()
            self.trace.depth = 0
            retreat = Deduction(lambda: "Trying values is slow here. Go back to what is certain.")
            take(self._state, self.trace, "backtrack", retreat, "backtrack")

    def _settle(self) -> None:
        self._ladder.climb(self._state, self.trace, self._deadline)
        inspect(self._state)


def finish(state: State, ladder: Ladder, trace: Trace, deadline: Deadline) -> Iterator[list[int]]:
    """Each solution of a state where the rules ran out. The trace ends at the first one."""
    model = state.model
    start = list(state.candidates)
    variables = range(len(start))
    walker = _ReasoningWalker(state, ladder.costing("low"), trace, deadline)
    found: set[tuple[int, ...]] = set()

    def by_backtracking(budget: float) -> Iterator[list[int]]:
        for _ in search(walker, variables, budget, deadline):
            values = [lowest(mask) for mask in state.candidates]
            if not found:
                _fill(state, trace, values)
                walker.trace = Trace()
            if tuple(values) not in found:
                found.add(tuple(values))
                yield checked(model, values)

    try:
        yield from by_backtracking(node_budget(len(start)))
    except OverBudget:
        walker.give_up()
        try:
            learner = Learner(model.constraints, start, variables, deadline)
        except NoClauses:
            yield from by_backtracking(math.inf)
            return
        trace.stats.searches += bool(found)
        for solution in learned(learner, sorted(found)):
            values = checked(model, [solution[variable] for variable in variables])
            if not found:
                _fill(state, trace, values, by_learning=True)
            found.add(tuple(values))
            yield values
        trace.stats.searches += not found


def _fill(state: State, trace: Trace, values: list[int], by_learning: bool = False) -> None:
    """Place whatever is still open, as one step."""
    rest = [(v, value) for v, value in enumerate(values) if state.values[v] == OPEN]
    if by_learning:
        text = f"Clause learning finds the remaining {counted(len(rest), 'value')}."
        take(state, trace, "search", Deduction(lambda: text, rest), "search")
    elif rest:
        names = state.model.names(variable for variable, _ in rest)
        last = Deduction(lambda: f"Only one choice is left for {names}.", rest)
        take(state, trace, "backtracking", last)
