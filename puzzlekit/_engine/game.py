"""Puzzles with hidden information, where a move uncovers more clues."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from puzzlekit._clock import Deadline
from puzzlekit._engine.ladder import Ladder, take
from puzzlekit._engine.proof import Prover
from puzzlekit._engine.rule import Deduction
from puzzlekit._engine.trace import StepType, Trace
from puzzlekit._model.constraint import Constraint
from puzzlekit._model.position import Position
from puzzlekit._model.state import State

#: Chooses a move that may lose, from what is visible. It returns the move with its reason.
Policy = Callable[[Any], Deduction]


class Reveal(NamedTuple):
    """What a move showed: values that are now known, and new constraints."""

    values: Sequence[tuple[int, int]] = ()
    constraints: Sequence[Constraint] = ()


class Game(ABC):
    """Holds what is hidden. Rules and policies get a State, and never this."""

    outcome: Literal["won", "lost"] | None = None

    @abstractmethod
    def position(self) -> Position[Any]:
        """What a player can see."""

    @abstractmethod
    def moves(self) -> Position[Any]:
        """The whole puzzle, with the moves so far: the position that this game resumes from."""

    @abstractmethod
    def cleared(self) -> Position[Any]:
        """What a player sees when the game is won."""

    @abstractmethod
    def play(self, variable: int, value: int) -> Reveal:
        """Make a move that cannot be taken back."""


def play(
    game: Game,
    state: State,
    ladder: Ladder,
    trace: Trace,
    deadline: Deadline,
    search: bool,
    policy: Policy | None,
) -> None:
    """Play until the game ends, or until logic runs out and there is no policy to guess by."""
    prover = Prover(state, deadline, trace.stats) if search else None
    while game.outcome is None:
        deadline.check()
        type: StepType = "deduction"
        if found := next_deduction(state, ladder, prover):
            name, move = found
        elif policy:
            name, move, type = "guess", policy(state), "guess"
        else:
            return
        step = trace.note(state.model, name, move, type)
        for variable, values in move.remove:
            state.remove(variable, values)
        for variable, value in move.set:
            if game.outcome is None:
                state.learn(*game.play(variable, value))
        trace.tell(step)


def deduce(state: State, ladder: Ladder, trace: Trace, deadline: Deadline, search: bool) -> None:
    """Take every deduction in a position that has no game behind it to uncover more."""
    prover = Prover(state, deadline, trace.stats) if search else None
    while state.open_count and (found := next_deduction(state, ladder, prover)):
        deadline.check()
        take(state, trace, *found)


def next_deduction(
    state: State, ladder: Ladder, prover: Prover | None
) -> tuple[str, Deduction] | None:
    if found := ladder.easiest(state):
        return found[0].name, found[1]
    if prover and (proof := prover.prove()):
        proof.score = max((rule.score for rule in ladder.rules), default=0)
        return "backtracking", proof
    return None
