"""From a position to the state that the engine works on."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import Any

from puzzlekit._clock import Deadline
from puzzlekit._engine.conflict import Fact
from puzzlekit._engine.game import next_deduction
from puzzlekit._engine.ladder import Ladder, take
from puzzlekit._engine.proof import Prover
from puzzlekit._engine.solutions import solutions
from puzzlekit._engine.trace import Trace
from puzzlekit._kind import Kind
from puzzlekit._model.model import Model
from puzzlekit._model.position import Position
from puzzlekit._model.state import OPEN, State
from puzzlekit._registry import rules_of


def start(kind: Kind[Any], position: Position[Any], deadline: Deadline) -> State:
    """The state with the givens and moves in it. It may raise Contradiction."""
    model = kind.model(position.puzzle)
    state = kind.view(model, position.puzzle)
    state.deadline = deadline
    for variable, value in (*model.givens.items(), *position.placed.items()):
        state.place(variable, value)
    for variable, values in position.removed.items():
        state.remove(variable, values)
    return state


def resume(kind: Kind[Any], position: Position[Any], deadline: Deadline) -> State:
    """Like `start`, with only the moves that may be built on."""
    trusted = _proved_moves(kind, position, deadline) if kind.hidden else position
    return start(kind, trusted, deadline)


def _proved_moves(kind: Kind[Any], position: Position[Any], deadline: Deadline) -> Position[Any]:
    """The position with only the moves that its clues prove.

    Where clues are hidden, a move that fits may still be wrong, so nothing may be built on it.
    """
    if not position.placed:
        return Position(position.puzzle)
    state, trace = start(kind, Position(position.puzzle), deadline), Trace()
    ladder, prover = Ladder(rules_of(kind)), Prover(state, deadline, trace.stats)
    waiting = list(position.placed)
    while waiting:
        deadline.check()
        if state.values[waiting[-1]] != OPEN:
            waiting.pop()
        elif found := next_deduction(state, ladder, prover):
            take(state, trace, *found)
        else:
            break
    proved = {v: value for v, value in position.placed.items() if state.values[v] == value}
    return Position(position.puzzle, proved)


def givens(model: Model) -> list[Fact]:
    return [Fact(variable, 1 << value) for variable, value in model.givens.items()]


def moves(model: Model, position: Position[Any]) -> list[Fact]:
    placed = [Fact(variable, 1 << value) for variable, value in position.placed.items()]
    return placed + [Fact(v, model.candidates[v] & ~gone) for v, gone in position.removed.items()]


def narrowed(model: Model, facts: Iterable[Fact]) -> list[int]:
    candidates = list(model.candidates)
    for fact in facts:
        candidates[fact.variable] &= fact.values
    return candidates


def some_solutions(
    model: Model, facts: Iterable[Fact], most: int, deadline: Deadline
) -> list[list[int]]:
    candidates = narrowed(model, facts)
    return list(islice(solutions(model, candidates, deadline), most)) if all(candidates) else []


def uniqueness(
    kind: Kind[Any], puzzle: Any, deadline: Deadline, state: State | None = None
) -> Callable[[], bool]:
    """A test of whether the clues have one solution, which searches once, when first asked.

    It is quicker from a `state` that rules have reached from the clues alone.
    """

    @cache
    def is_unique() -> bool:
        if state:
            return len(list(islice(solutions(state.model, state.candidates, deadline), 2))) == 1
        model = kind.model(puzzle)
        return len(some_solutions(model, givens(model), 2, deadline)) == 1

    return is_unique
